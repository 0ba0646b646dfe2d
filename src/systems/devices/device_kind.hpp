#pragma once

#include "model/form.hpp"
#include "world/site.hpp"

// A device is a block with inputs, outputs and settings. Its system declares them in a `DeviceKind`.
namespace unmoor {

class Device;

/// An input or an output, which carries one number. A number above 0 counts as on, and a switch gives 1.
struct Port {
    /// As scripts and saved wires name it.
    std::string_view name;
    /// What players read.
    std::string_view title;
};

/// One thing that a device's panel and `volume:configure` set.
struct DeviceSetting {
    enum class Type : u8 { number, toggle, choice, words };

    std::string_view name;
    /// What players read, with the unit, as in "Speed (m/s)".
    std::string_view title;
    Type type = Type::number;
    /// A toggle's is 0 or 1, and a choice's is a place in `choices`, from 0.
    double standard = 0.0;
    double least = 0.0;
    /// For words, this is the most bytes.
    double most = 1.0;
    /// The stride of a number's slider. With 0 it has none. Any number in the range can be typed.
    double step = 0.0;
    std::vector<Port> choices;
    std::string_view tooltip;
    /// The panel leaves it to the kind's own `describe` and `answer`.
    bool is_hidden = false;
    /// With these the block's state holds the setting, as a lever's does. A choice is by its place.
    double (*read)(const Site&) = nullptr;
    void (*write)(Site&, double) = nullptr;
};

struct DeviceKind {
    /// The first of each is the main one. The main input also takes the power of the blocks beside the device.
    std::vector<Port> inputs;
    std::vector<Port> outputs;
    std::vector<DeviceSetting> settings;
    /// Runs once in a tick in which an input has changed or the device has asked for a turn, and in the tick after it
    /// was placed, set or wired. It does not run for being loaded or moved. It may change the world, and an edit may
    /// move the device itself to another volume.
    void (*update)(Device&) = nullptr;
    /// Adds to the open panel in each tick: readings, buttons or slots. The ids of its widgets must have no colon.
    void (*describe)(const Device&, Form&) = nullptr;
    /// A player who may use the block has worked a widget that `describe` added.
    void (*answer)(Device&, Actor& player, const Widget&, bool is_press) = nullptr;
    /// The main output powers the blocks beside it.
    bool powers_neighbours = false;
    /// Its blocks work without being devices, as doors do. One gets its first update, and its data, only when
    /// `Device::at` asks for it.
    bool is_enrolled_lazily = false;
};

/// A component of the registry.
struct DeviceKinds {
    std::map<Behaviour, DeviceKind> all;
};

/// Makes devices of the blocks that have a behaviour. Call it after filling that row of `registry.behaviours`. Unless
/// the row has a `use`, a right click opens the panel; sneaking with an empty hand always does.
void add_device_kind(Registry& registry, Behaviour behaviour, DeviceKind kind);

/// That of the first of its behaviours that has one, or null.
const DeviceKind* device_kind_of(const World& world, const BlockType& type);

/// The place of that name in a list of ports or settings.
template <class Named>
std::optional<size_t> place_of_name(const std::vector<Named>& list, std::string_view name) {
    const auto found = std::ranges::find(list, name, &Named::name);
    return found == list.end() ? std::nullopt : std::optional(static_cast<size_t>(found - list.begin()));
}

/// The end of an error that says which names there are, as in `; it has on, speed`.
template <class Named>
std::string list_of_names(const std::vector<Named>& list) {
    std::string all;
    for (const Named& each : list) (all += all.empty() ? "; it has " : ", ") += each.name;
    return all;
}

}  // namespace unmoor

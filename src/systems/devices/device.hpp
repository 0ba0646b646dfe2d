#pragma once

#include "systems/devices/device_kind.hpp"

// Signals run in lockstep: in each tick all devices read their inputs, and only then does any of them act. So a signal
// takes one tick through a device, and nothing depends on the order, the direction or the place.
namespace unmoor {

struct DeviceNode;

/// No signal is further from 0.
constexpr double max_signal = 1e15;

/// A choice takes its name, and a toggle 0 or 1.
using SettingChange = std::variant<double, std::string>;

/// A handle on one device, which is good until the end of the call that it was made in. The name of a port or a setting
/// must be one that its kind declares. All that it holds is saved, and goes wherever its block does.
class Device {
public:
    /// None unless the block is a device. `by` is ignored.
    static std::optional<Device> at(const Site& block);
    /// None also if nothing has ever set, wired or woken it. It changes nothing.
    static std::optional<Device> find(const Site& block);
    Device(World& owner, DeviceNode& node) : world(owner), node_(&node) {}

    const DeviceKind& kind() const;
    /// Where it is now. What is done through the site is the doing of the player who answers for the device.
    Site site() const;
    VolumeId volume() const;
    Cell cell() const;
    /// A number that the block's data gives, which one of its behaviours must declare. The block must still be there.
    double figure(std::string_view name) const { return site().type().figures.find(name)->second; }

    /// Of several wires, the highest number above 0 and the lowest below 0 are added.
    double input(std::string_view name) const;
    bool is_on(std::string_view name) const { return input(name) > 0.0; }
    /// During `update`: whether the input has just turned on, or off.
    bool rose(std::string_view name) const;
    bool fell(std::string_view name) const;
    /// Whether a wire ends on that input or begins at that output.
    bool is_wired(std::string_view name) const;

    double setting(std::string_view name) const;
    /// A setting of words, or the name of a choice.
    std::string_view words(std::string_view name) const;
    /// For an input and a setting of one name: the input while it is wired or powered, and otherwise the setting.
    double value(std::string_view name) const;
    /// Fails unless there is such a setting and the value fits it.
    Result<> check_setting(std::string_view name, const SettingChange& value) const;
    /// Changes nothing if that check fails.
    Result<> configure(std::string_view name, const SettingChange& value);

    double output(std::string_view name) const;
    /// Those that are wired to it hear of a change in the next tick. What is not a number becomes 0.
    void set_output(std::string_view name, double value);
    /// The power from the blocks beside it, from 0 to 1, which its main input hears of in the next tick.
    void set_power_beside(double value);
    /// The same for power that is to count as having been there all along, so that the input does not rise.
    void assume_power_beside(double value);

    /// A few numbers that the kind keeps between updates. Each is 0 at first. For more, use `Site::put`.
    double memory(size_t place) const;
    void remember(size_t place, double value);

    /// Asks for an update in so many ticks, or with 0 in the next step of signals. Only the earliest that is asked for
    /// stands, so an `update` that waits for a tick asks again if it is called before that.
    void wake_in(int ticks);
    /// Asks for one update after the next tick in which its group moves. Ashore that is after it has been assembled.
    void wake_on_motion();
    /// Counts work against the player who answers for it, in nominal microseconds. Past that player's allowance, it
    /// waits with all that is connected to it until the work is made up.
    void spend(double microseconds);
    /// From now on that player answers for it. An agent who is no player changes nothing.
    void adopt(const Agent& by);

    DeviceNode& node() const { return *node_; }

    World& world;

private:
    DeviceNode* node_;
};

/// Has the block updated in the next step of signals, if it is a device. It is safe in the middle of an edit.
void wake_device(const Site& block);

/// An event: a device's main output has changed.
struct MainOutputChanged {
    Device& device;
};

/// What is the main signal of a block whose state holds it? Listeners may answer.
struct SignalQuery {
    static constexpr bool is_query = true;

    VolumeId volume{};
    Cell cell;
    std::optional<double> value;
};

/// An output or an input by name. With an empty name it is the main output, or else the main input.
Result<double> read_signal(const Site& block, std::string_view name);

void install_devices(Registry& registry);

}  // namespace unmoor

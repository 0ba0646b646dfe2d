#pragma once

#include <unordered_map>

#include "systems/devices/device.hpp"

// What the devices that are in memory are, and where. The blocks' own data is the truth, and this is its index. Other
// systems use `Device`.
namespace unmoor {

/// Ids count up from 1, and are never reused in a world.
enum class DeviceId : u64 {};

/// One end of a wire, as the device at that end keeps it.
struct WireEnd {
    std::string own_port;
    DeviceId other{};
    std::string other_port;

    bool operator==(const WireEnd&) const = default;
    UNMOOR_FIELDS(own_port, other, other_port)
};

struct SettingValue {
    std::string name;
    double number = 0.0;
    std::string words;

    UNMOOR_FIELDS(name, number, words)
};

/// A component of a block: what players have made of a device.
struct DeviceSetup {
    static constexpr std::string_view component_name = "device";

    DeviceId id{};
    /// The player who last placed, set or wired it.
    std::string builder;
    /// Those that have been set.
    std::vector<SettingValue> settings;
    std::vector<WireEnd> incoming;
    std::vector<WireEnd> outgoing;

    UNMOOR_TAGGED(1, id, 2, builder, 3, settings, 4, incoming, 5, outgoing)
};

/// A component of a block: what a device is doing. Ports are by their place, so a kind adds new ones at the end.
struct DeviceState {
    static constexpr std::string_view component_name = "device_state";

    /// As its last update saw them.
    std::vector<double> inputs;
    std::vector<double> outputs;
    /// By incoming wire: its last number, which stands while the other end is not in memory.
    std::vector<double> heard;
    double power_beside = 0.0;
    std::vector<double> memory;
    /// The tick of its next update, or 0.
    u64 due = 0;
    bool awaits_motion = false;

    UNMOOR_TAGGED(1, inputs, 2, outputs, 3, heard, 4, power_beside, 5, memory, 6, due, 7, awaits_motion)
};

struct DeviceNode {
    const DeviceKind* kind = nullptr;
    VolumeId volume{};
    Cell cell;
    DeviceSetup setup;
    DeviceState state;
    /// During an update, the inputs of the one before.
    std::vector<double> earlier_inputs;
    bool is_setup_unsaved = false;
    bool is_state_unsaved = false;
};

/// A component of the world.
struct DeviceBooks {
    static constexpr std::string_view component_name = "devices";

    struct Debt {
        std::string player;
        double microseconds = 0.0;

        UNMOOR_FIELDS(player, microseconds)
    };
    /// A device was destroyed while one that it was wired to was not in memory.
    struct LooseWire {
        DeviceId left{};
        DeviceId gone{};

        UNMOOR_FIELDS(left, gone)
    };

    u64 last_id = 0;
    std::vector<Debt> debts;
    std::vector<LooseWire> loose_wires;

    UNMOOR_TAGGED(1, last_id, 2, debts, 3, loose_wires)
};

/// A component of the world.
struct DeviceNetwork {
    using Place = std::pair<VolumeId, Cell>;

    std::unordered_map<DeviceId, std::shared_ptr<DeviceNode>> nodes;
    std::map<std::pair<VolumeId, SectionPos>, std::map<Cell, DeviceId>> places;

    /// What `sync_devices` has still to look at: blocks that have arrived or have been woken, and devices whose cells
    /// have changed.
    std::vector<Place> arrivals;
    std::vector<Place> woken;
    std::vector<DeviceId> suspects;

    /// An entry may be out of date in any of these.
    std::set<std::pair<u64, DeviceId>> schedule;
    std::set<DeviceId> with_new_inputs;
    std::set<std::pair<VolumeId, DeviceId>> awaiting_motion;
    /// Those with a wire from another volume.
    std::set<DeviceId> with_spanning_wires;

    std::vector<DeviceId> unsaved;
    bool is_stepping = false;

    /// Null unless it is in memory.
    DeviceNode* find(DeviceId id) const;
    std::optional<DeviceId> id_at(VolumeId volume, Cell cell) const;
};

/// Brings the index up to date with the edits since the last call. No blocks may be in the middle of a move.
DeviceNetwork& sync_devices(World& world);
/// Gives the block, which is a device and has no id, one.
DeviceId enroll_device(World& world, VolumeId volume, Cell cell);
/// Has what has changed written to the block: at once, or during a step at its end.
void mark_unsaved(World& world, DeviceNode& node, bool DeviceNode::* part);
void write_unsaved_devices(World& world);
/// Takes the wires to another device off this one.
void forget_wires_to(World& world, DeviceNode& node, DeviceId other);
/// Notes which devices have wires between two volumes.
void note_spanning_wires(DeviceNetwork& network, const DeviceNode& node);

void step_devices(World& world);
void install_device_index(Registry& registry);

}  // namespace unmoor

#pragma once

#include <unordered_map>

#include "systems/devices/device.hpp"
#include "systems/devices/pacing.hpp"

// What the devices that are in memory are, and where. A block's data has its device's setup at once, and its state as
// of the last `FlushRequest`. Other systems use `Device`.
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

/// A `WireEnd`, looked up. A port that its kind lacks has a place past the last.
struct ResolvedWire {
    /// Null unless it is in memory.
    DeviceNode* other = nullptr;
    size_t own_port = 0;
    size_t other_port = 0;
};

/// A step reads only what comes before `setup.builder`.
struct DeviceNode : std::enable_shared_from_this<DeviceNode> {
    const DeviceKind* kind = nullptr;
    VolumeId volume{};
    DeviceState state;
    /// By place in its kind's settings: what `Device::setting` gives. It is empty until that is asked.
    std::vector<double> setting_numbers;
    /// During an update, the inputs of the one before.
    std::vector<double> earlier_inputs;
    /// The incoming and the outgoing wires.
    std::vector<ResolvedWire> sources;
    std::vector<ResolvedWire> targets;
    /// The last `DeviceNetwork::layout` for which those two hold, and in which the terrain around it was loaded.
    u64 resolved_in_layout = 0;
    u64 ready_in_layout = 0;
    PaceRef pace;
    bool is_setup_unsaved = false;
    bool is_state_unsaved = false;
    bool is_candidate = false;
    /// It has read its inputs, and its update has had to wait.
    bool is_owed = false;
    /// It has been destroyed, or has left memory.
    bool is_gone = false;
    Cell cell;
    DeviceSetup setup;
};

/// A component of the world.
struct DeviceBooks {
    static constexpr std::string_view component_name = "devices";

    /// A device was destroyed while one that it was wired to was not in memory.
    struct LooseWire {
        DeviceId left{};
        DeviceId gone{};

        UNMOOR_FIELDS(left, gone)
    };

    u64 last_id = 0;
    std::vector<LooseWire> loose_wires;

    UNMOOR_TAGGED(1, last_id, 3, loose_wires)
};

/// A component of the world.
struct DeviceNetwork {
    using Place = std::pair<VolumeId, Cell>;
    struct Candidate {
        DeviceId id{};
        DeviceNode* node = nullptr;
    };

    std::unordered_map<DeviceId, std::shared_ptr<DeviceNode>> nodes;
    /// Those that have gone since the last step began, which candidates and handles may still point to.
    std::vector<std::shared_ptr<DeviceNode>> departed;
    std::map<std::pair<VolumeId, SectionPos>, std::map<Cell, DeviceId>> places;

    /// What `sync_devices` has still to look at: blocks that have arrived or have been woken, and devices whose cells
    /// have changed.
    std::vector<Place> arrivals;
    std::vector<Place> woken;
    std::vector<DeviceId> suspects;
    /// All that have been woken since the last step, and where a move that may still be under way takes them.
    std::vector<Place> lately_woken;
    std::vector<Place> moved_wakes;
    /// Blocks that have the id of a device which is still at its place, as in the middle of a move.
    std::vector<Place> twins;
    /// Counts the times that devices or wires have come, gone or moved, or that terrain has left memory.
    u64 layout = 1;
    /// Those that the next step looks at: their inputs may have changed, or their turn is near.
    std::vector<Candidate> candidates;
    /// Those that are owed an update.
    std::vector<Candidate> owed;

    /// An entry may be out of date in any of these.
    std::set<std::pair<u64, DeviceId>> schedule;
    std::set<std::pair<VolumeId, DeviceId>> awaiting_motion;
    /// Those with a wire from another volume.
    std::set<DeviceId> with_spanning_wires;

    std::vector<DeviceId> unsaved_setups;
    std::vector<DeviceId> unsaved_states;
    bool is_stepping = false;
    /// Room that each step uses again.
    std::vector<Candidate> acting;
    std::vector<double> lowest_heard;

    void nominate(DeviceNode& node) {
        if (!std::exchange(node.is_candidate, true)) candidates.push_back({node.setup.id, &node});
    }

    /// Null unless it is in memory.
    DeviceNode* find(DeviceId id) const;
    std::optional<DeviceId> id_at(VolumeId volume, Cell cell) const;
};

/// An event: a wire of that device has been made or cut.
struct DeviceRewired {
    DeviceNode& node;
};

/// What is not a number becomes 0, and the rest is kept within `max_signal`.
double tame_signal(double value);
/// Its `pace`, which has a player to pay for it if the device has one.
PaceRef& billed_pace_of(DeviceNode& node);

/// Brings the index up to date with the edits since the last call. With `is_between_edits` no move can be under way, so
/// a block with another's id is a copy, and gets an id of its own.
DeviceNetwork& sync_devices(World& world, bool is_between_edits = false);
/// Gives the block, which is a device and has no id, one.
DeviceId enroll_device(World& world, VolumeId volume, Cell cell);
/// Has a part written to the block. A setup is written at once, or during a step at its end.
void mark_unsaved(World& world, DeviceNode& node, bool DeviceNode::* part);
void write_device_setups(World& world);
/// Brings its `sources` and `targets` up to date.
void resolve_wires(const DeviceNetwork& network, DeviceNode& node);
/// Works out the inputs as the wires and the neighbours have them now.
void listen_to_wires(World& world, DeviceNode& node, std::vector<double>& inputs);
/// Makes one circuit of it and those that it is wired to.
void join_wired_circuits(DeviceNetwork& network, DeviceNode& node);
/// Takes the wires to another device off this one.
void forget_wires_to(World& world, DeviceNode& node, DeviceId other);
/// Notes which devices have wires between two volumes.
void note_spanning_wires(DeviceNetwork& network, const DeviceNode& node);

void step_devices(World& world);
void install_device_index(Registry& registry);

}  // namespace unmoor

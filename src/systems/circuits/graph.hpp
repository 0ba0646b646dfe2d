#pragma once

#include <bitset>

#include "systems/circuits/signal_blocks.hpp"
#include "systems/devices/network.hpp"

// The signal blocks that are in memory, and which powers which. At rest it all follows from the cells, so only what is
// under way is saved. An edit links the blocks near it afresh.
namespace unmoor {

/// No block's links depend on a cell that is further off along any axis.
constexpr int link_reach = 2;

/// Why a circuit is at work. It decides what may go off.
enum class Stir : u8 {
    /// It has been loaded, and its blocks take the states that they lack. Nothing goes off.
    opened,
    /// It has been pasted or spawned. Nothing goes off in its first step, and machines are woken.
    arrived,
    /// It runs on after that, as a clock does. All but explosives go off.
    running,
    /// Something has changed it.
    changed
};

struct SignalNode;

struct SignalLink {
    enum class Kind : u8 {
        main,
        /// From dust to dust, which loses a level.
        along,
        /// Into the side of a repeater or a comparator.
        side,
        /// To an observer, from the block that it faces.
        sight
    };

    SignalNode* node = nullptr;
    Kind kind = Kind::main;

    bool operator==(const SignalLink&) const = default;
};

/// The parts of a step, in their order. A step that is too large for one tick stops in one, and goes on in the next.
enum class StepStage : u8 { counting, giving, pulling, settling, looking, ending, done };

/// Blocks that are linked, or once were. They take their steps together. One that is `joined` to another has ended.
struct SignalLane {
    std::shared_ptr<SignalLane> joined;
    u32 members = 1;
    Stir stir = Stir::opened;
    bool is_active = false;
    bool has_dead_nodes = false;
    /// Those that count ticks, those to look at in the next step, and those that may be beside unloaded terrain.
    std::vector<SignalNode*> timed;
    std::vector<SignalNode*> dirty;
    std::vector<SignalNode*> blind;
    StepStage stage = StepStage::done;
    /// How far the stage has come in its list.
    size_t progress = 0;
    /// Those that have been stirred in the middle of a step.
    std::vector<std::pair<SignalNode*, Stir>> late;
    PaceRef pace;
};

struct SignalBrick;

struct SignalNode {
    StateId state{};
    SignalRole role = SignalRole::none;
    /// The level that it gives, and those that it last saw at its main input and its sides. An observer's `heard` says
    /// that it has noticed a change.
    u8 out = 0;
    u8 heard = 0;
    u8 side = 0;
    /// The level that comes from elsewhere: a wire, a container behind a comparator, or a machine's own output.
    u8 extra = 0;
    /// The ticks until it acts, and until a torch has cooled.
    u8 wait = 0;
    u8 heat = 0;
    /// As in `SignalBlock`, by what is around it now.
    u8 arms = 0;
    u8 climbs = 0;
    bool is_timed = false;
    bool is_dirty = false;
    bool is_blind = false;
    bool is_touched = false;
    bool is_unwritten = false;
    bool is_watched = false;
    bool is_attached = false;
    /// It has yet to take a step.
    bool is_new = true;
    /// It is dirty for a reason that loading it would not give again.
    bool is_worth_saving = false;
    std::vector<SignalLink> inputs;
    std::vector<SignalLink> outputs;
    /// Null unless the block has been enrolled as a device.
    std::shared_ptr<DeviceNode> device;

    /// What its cell holds, and what an observer last saw.
    StateId written{};
    StateId seen{};
    /// While edits are followed: why it is to be linked afresh, and whether it has just been made.
    std::optional<Stir> relinking;
    bool is_unlinked = true;
    VolumeId volume{};
    Cell cell;
    SignalBrick* brick = nullptr;
    /// Null until it is linked to another, or has something to do.
    std::shared_ptr<SignalLane> lane;
};

struct SignalBrick {
    std::array<std::unique_ptr<SignalNode>, Bricks::cell_count> nodes;
    int count = 0;
    int sensors = 0;
    /// While states are written: the list of its section's cells that have been, and where they lie.
    std::vector<u16>* swapped = nullptr;
    Section* section = nullptr;
    Grid* grid = nullptr;
};

struct SignalVolume {
    std::unordered_map<BrickPos, SignalBrick, GridPointHash> bricks;
    /// The plates and tripwires.
    int sensors = 0;
    int comparators = 0;

    SignalNode* find(Cell cell) const {
        const auto brick = bricks.find(containing<Bricks>(cell));
        return brick == bricks.end() ? nullptr : brick->second.nodes[index_in<Bricks>(cell)].get();
    }
    /// The bricks that a box touches, in a fixed order.
    std::vector<std::pair<BrickPos, const SignalBrick*>> bricks_in(const CellBox& box) const;
    /// In a fixed order.
    std::vector<SignalNode*> nodes_in(const CellBox& box) const;
};

/// What a block has under way.
struct SignalMemory {
    VolumeId volume{};
    Cell cell;
    u8 heard = 0;
    u8 side = 0;
    u8 wait = 0;
    u8 heat = 0;
    Stir stir = Stir::opened;

    UNMOOR_FIELDS(volume, cell, heard, side, wait, heat, stir)
};

/// A component of the world.
struct SignalsUnderWay {
    static constexpr std::string_view component_name = "signals_under_way";

    /// In order of place, as of the last `FlushRequest`.
    std::vector<SignalMemory> blocks;

    UNMOOR_TAGGED(1, blocks)
};

/// Cells whose blocks may differ from the graph's.
struct SignalNote {
    VolumeId volume{};
    CellBox box;
    /// `opened` for loading and unloading, `arrived` for a whole build, and `changed` for an edit.
    Stir cause = Stir::changed;
};

/// The cells of a section whose lamps have changed, and whose light has yet to follow.
struct OwedLight {
    std::bitset<Sections::cell_count> is_listed;
    std::vector<u16> cells;
    /// The tick in which its light last followed, if it has lately.
    u64 followed_at = 0;
    u64 owed_since = 0;
};

/// A component of the world.
struct SignalGraph {
    using Place = std::pair<VolumeId, Cell>;

    std::vector<SignalBlock> blocks;
    std::map<VolumeId, SignalVolume> volumes;
    int sensors = 0;
    i64 blocks_in_memory = 0;
    /// The buttons that feel arrows.
    int targets = 0;

    /// What `follow_signal_edits` has still to look at. Moves go before all edits, which only repeat them.
    std::vector<SignalNote> notes;
    std::vector<SignalNote> moves;
    /// The cells that blocks have been pushed into, and the boxes of the world whose borders have changed.
    std::vector<Place> pushed;
    std::vector<CellBox> borders;
    std::vector<Place> containers;
    std::vector<std::shared_ptr<DeviceNode>> reports;
    /// For blocks that are not in memory, and for those that are on their way to another volume.
    std::map<Place, SignalMemory> parked;
    std::map<Place, SignalMemory> carried;

    /// An entry may have ended.
    std::vector<std::shared_ptr<SignalLane>> active;
    /// Those whose states are to be written at the end of this step.
    std::vector<SignalNode*> unwritten;
    std::map<SectionPos, OwedLight> owed_light;
    double light_credit = 0.0;

    const SignalBlock& operator[](StateId state) const { return blocks[raw(state)]; }
    SignalNode* find(VolumeId volume, Cell cell) const {
        const auto found = volumes.find(volume);
        return found == volumes.end() ? nullptr : found->second.find(cell);
    }
};

/// With its `blocks` listed.
SignalGraph& signal_graph(World& world);

/// Has `node.lane` point to the lane that it is in, which is made if need be.
SignalLane& lane_of(SignalNode& node);
void join_lanes(SignalGraph& graph, SignalNode& a, SignalNode& b);
/// Has it looked at in the next step.
void stir_node(SignalGraph& graph, SignalNode& node, Stir why);
/// Ends the step that it is in the middle of. What that has not come to is left to the next.
void end_lane_step(SignalGraph& graph, SignalLane& lane);
void attach_device(SignalNode& node, std::shared_ptr<DeviceNode> device);
/// Makes a lane of each set of blocks that is linked now.
void regroup_lanes(SignalGraph& graph);

SignalMemory memory_of(SignalNode& node);
void restore_memory(SignalGraph& graph, SignalNode& node, const SignalMemory& memory);
inline bool is_under_way(const SignalNode& node) {
    return node.wait > 0 || node.heat > 0 || node.is_worth_saving;
}

}  // namespace unmoor

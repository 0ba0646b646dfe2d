#pragma once

#include "world/world.hpp"

// The events that the core puts on the world's stream, besides those of `model/events.hpp` that clients hear of too. A
// listener runs at once, in the middle of whatever caused the event, so it must not remove the group or actor in
// question. Listeners write their answers into a request or a query. Systems declare further events in their own
// headers.
namespace unmoor {

class ChangedCells;
class GridPlacement;
struct AssembleOptions;
struct BuildCopy;
struct GroupDef;
struct Harm;

/// The saved components are loaded, and nothing else is yet.
struct WorldOpened {};

struct SectionLoaded {
    SectionPos pos;
};

struct SectionUnloaded {
    SectionPos pos;
};

/// May an agent do that to a box of a volume? Every edit asks before it changes anything.
struct AccessQuery {
    static constexpr bool is_query = true;

    const Agent& by;
    VolumeId volume{};
    CellBox box;
    Access access{};
    /// A listener refuses by putting an error here, which says why.
    Result<> answer;
};

/// Must what happens in one cell of the world leave another as it is?
struct BorderQuery {
    static constexpr bool is_query = true;

    const Agent& by;
    Cell from;
    Cell to;
    bool is_closed = false;
};

/// Which player answers for what comes from a cell, such as its fire?
struct KeeperQuery {
    static constexpr bool is_query = true;

    VolumeId volume{};
    Cell cell;
    /// Empty for nobody.
    std::string keeper;
};

/// Cells of a group are about to be written.
struct CellsOverwritten {
    Group& group;
    CellBox box;
};

/// Cells have been emptied, and the blocks around them have reacted.
struct BlocksRemoved {
    VolumeId volume{};
    std::span<const Cell> holes;
};

/// Blocks have been put into a volume together with their data, as by assembling, mooring or pasting.
struct BlockDataArrived {
    VolumeId volume{};
    std::span<const Cell> cells;
};

/// An actor has placed the block that is there.
struct BlockPlaced {
    const Site& block;
};

/// The block that is there is about to be broken, by `block.by`.
struct BlockBroken {
    const Site& block;
};

/// A tick that was scheduled for a cell has come. If no listener takes it, it goes to the block's behaviours.
struct ScheduledTickRequest {
    Site& site;
    u64 due = 0;
    bool is_taken = false;
};

/// A group's record and blocks are in memory, and it has no body yet.
struct GroupRestoring {
    Group& group;
    /// An error leaves the group out.
    Result<> outcome;
};

/// The solid blocks in those boxes have changed, or only the group's mass has.
struct GroupReshaped {
    Group& group;
    std::span<const CellBox> boxes;
};

/// An edit of a group has ended, and all that it cut off has gone.
struct GroupEdited {
    Group& group;
    /// It lost blocks or bonds.
    bool is_weakened = false;
    /// How many blocks it had before its pieces left.
    i64 blocks_before_split = 0;
};

/// A group has been put at another pose, and has a new body.
struct GroupTeleported {
    Group& group;
};

/// A group has fallen asleep or been disturbed, or is no longer debris or a stray.
struct GroupRestChanged {
    Group& group;
    bool fell_asleep = false;
};

/// An awake group is about to be moved by one tick. Listeners add their forces.
struct ForceRequest {
    Group& group;
    physics::Load load;
};

/// A group has just been moved by one tick.
struct GroupStepped {
    Group& group;
};

/// What systems know about a group that the core and other systems go by.
struct GroupFacts {
    static constexpr bool is_query = true;

    const Group& group;
    /// Fluid touches it, and fluid bears nearly all of its weight.
    bool is_wet = false;
    bool floats = false;
    bool is_vehicle = false;
    bool has_helm = false;
    bool has_seat = false;
    /// It has wheels, wings or balloons.
    bool bears_itself = false;
    /// Metres by which it stands clear of what it rests on.
    double clearance = 0.0;
    /// It is blocks on their way down, which become part of whatever they land on.
    bool lands_as_blocks = false;
};

/// An edit has cut those cells off from their volume. Listeners decide what becomes of them.
struct PartCutOff {
    enum class Fate : u8 { comes_loose, stays, breaks };

    VolumeId volume{};
    /// Listeners may add what hangs on a part of the world, and take cells away.
    std::vector<Cell> cells;
    /// The holes in the world that cut it off. Empty on a group.
    std::span<const Cell> holes;
    const Cause& cause;
    /// Of the group that it is to become.
    GroupDef& def;
    /// Some block of it collides.
    bool has_body = true;
    Fate fate = Fate::comes_loose;
};

/// A part has become a group. A parent group still has the same blocks.
struct PartSetLoose {
    Group& piece;
    /// Null for the world.
    Group* parent = nullptr;
    const Cause& cause;
};

/// Holes have been made in the world, and the parts that they plainly cut off are loose.
struct WorldCut {
    std::span<const Cell> holes;
    const Cause& cause;
};

/// Blocks of the world are about to become a group. Listeners may change the copy and the definition.
struct AssemblyPlanned {
    BuildCopy& build;
    GroupDef& def;
    const AssembleOptions& options;
};

/// The blocks have left the world. A listener adds the cells that it changes there to `changed`.
struct AssemblyLifted {
    Group& group;
    BuildCopy& build;
    ChangedCells& changed;
};

/// The world has been told of the cells that the blocks have left, and their neighbours are about to react.
struct AssemblyDone {
    Group& group;
    /// From the world to the group.
    Relocation move;
    const Agent& by;
};

/// Which cells of the world does mooring a group there need loaded?
struct BerthRequest {
    Group& group;
    const GridPlacement& ashore;
    std::vector<CellBox> boxes;
};

/// May an agent moor a group into a box that they have access to?
struct MooringQuery {
    static constexpr bool is_query = true;

    const Group& group;
    CellBox box;
    const Agent& by;
    Result<> answer;
};

/// A group's blocks have been written into the world, and it is about to end. A listener adds the cells that it changes
/// to `changed`.
struct MooringBegun {
    Group& group;
    const GridPlacement& ashore;
    CellBox box;
    ChangedCells& changed;
};

/// The group that had those blocks has ended, and the world has been told of them.
struct MooringDone {
    const Grid& grid;
    const GridPlacement& ashore;
    const Agent& by;
};

/// Blocks pass from one volume to another, or a group ends and leaves what was on it in the world. The blocks are still
/// in `move.from`.
struct BlocksRelocated {
    const Relocation& move;
    /// Which cells go; if it is empty, all do.
    const std::function<bool(Cell)>& takes;
    /// The blocks themselves go nowhere.
    bool is_abandoned = false;
};

/// An entity has passed to another frame with the blocks under it.
struct EntityRelocated {
    Actor& entity;
};

/// An entity has left the world, or the terrain around it is not loaded and will not be.
struct EntityStranded {
    Actor& entity;
};

/// May an actor on foot push a group that way?
struct PushRequest {
    const Actor& pusher;
    Group& group;
    Vec3 direction{0.0};
    bool is_refused = false;
};

/// Harm comes to an actor. The system that keeps such actors alive applies it.
struct HarmRequest {
    Actor& victim;
    const Harm& harm;
    bool has_landed = false;
};

/// An actor's health has run out. A player still has their belongings.
struct ActorDied {
    Actor& actor;
    const Harm& harm;
};

/// A player is about to go offline.
struct PlayerLeaving {
    Actor& player;
};

}  // namespace unmoor

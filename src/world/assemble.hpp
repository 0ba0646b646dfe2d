#pragma once

#include <span>
#include "world/groups.hpp"
#include "world/world.hpp"

namespace unmoor {

struct AssembleOptions {
    std::string kind = "build";
    /// It is to be made seaworthy.
    bool trim = false;
    GroupFlags flags;
    /// Its agent comes to own the group.
    Cause cause;
};

/// Takes the blocks in a box out of the world and makes a group of them, whose grid has its origin at the box's
/// lowest corner. Unbreakable blocks and open fluid stay behind, and the sea closes where a hull was. A refusal changes
/// nothing.
Result<VolumeId> assemble(World& world, const CellBox& box, const AssembleOptions& options);
/// The same for chosen cells, which are loaded. The grid's origin is the lowest corner of the box around them.
Result<VolumeId> assemble(World& world, std::span<const Cell> cells, const AssembleOptions& options);

/// Blocks of the world, counted from the lowest corner of `box`.
struct BuildCopy {
    Grid grid;
    CellBox box;
    /// As in `GroupDef`.
    bool is_tied = false;
    /// What systems have worked out about the blocks beforehand, such as the survey of a hull.
    Components notes;
};
/// The two halves of that. The world must not change between them.
Result<BuildCopy> copy_build(World& world, std::span<const Cell> cells);
Result<VolumeId> assemble(World& world, BuildCopy build, const AssembleOptions& options);
/// The second half for a group that is defined in full, but for its pose.
Result<VolumeId> assemble_as(World& world, BuildCopy build, GroupDef def, const AssembleOptions& options);

/// A group can be put back where it was assembled for this many ticks.
constexpr u64 undo_ticks = 2400;
bool can_undo(const World& world, const Group& group);
/// Moors it exactly where it came from, as it is now.
Result<> undo_assembly(World& world, VolumeId id, const Agent& by);

/// As in "25 blocks, 15.0 t".
std::string describe_size(i64 blocks, double mass);

}  // namespace unmoor

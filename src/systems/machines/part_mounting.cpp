#include "systems/machines/part_mounting.hpp"

#include "model/turning.hpp"
#include "systems/claims/claiming.hpp"
#include "world/assemble.hpp"
#include "world/block_ticks.hpp"
#include "world/cut_off.hpp"
#include "world/edit.hpp"
#include "world/grid_placement.hpp"
#include "world/joints.hpp"
#include "world/moor.hpp"
#include "world/relocation.hpp"

namespace unmoor {
namespace {

Result<LoosePart> cut_part_from_group(const Site& block, std::span<const Cell> cells) {
    World& world = block.world;
    UNMOOR_TRY(check_access(world, block.by, block.volume, block.cell, Access::dig));
    const Grid& grid = world.groups.at(block.volume).grid;
    const Cell root = block.beside(facing_of(block.content(), block.state())).cell;
    const std::set<Cell> taken(cells.begin(), cells.end());
    const auto is_solid = [&](Cell cell) {
        return grid.block(cell) != StateId::air && grid.kind(cell) == CellKind::solid;
    };
    std::vector<Crack> cracks;
    for (const Cell cell : cells) {
        if (!is_solid(cell)) continue;
        for (const Cell other : CellBox::at(cell).grown(1)) {
            if (is_solid(other) && !taken.contains(other)) cracks.emplace_back(cell, other);
        }
    }
    LoosePart loose{block.volume, block.volume};
    for (const VolumeId piece : crack_bonds(world, block.volume, cracks, {block.by}).pieces) {
        if (world.groups.at(piece).grid.block(block.cell) != StateId::air) loose.base = piece;
        if (world.groups.at(piece).grid.block(root) != StateId::air) loose.part = piece;
    }
    if (loose.base == loose.part) return fail("What is on its face is tied to the rest");
    return loose;
}

/// Where the part's grid lies in that of its base when their two anchors agree.
Result<Pose> home_of_part(const JointRecord& joint) {
    const auto axes_of = [](const physics::Anchor& anchor) {
        return Mat3(anchor.axis, anchor.normal, glm::cross(anchor.axis, anchor.normal));
    };
    const auto& [own, base] = joint.ends;
    const Quat turn = glm::quat_cast(axes_of(base.anchor) * glm::transpose(axes_of(own.anchor)));
    const Quat square = glm::angleAxis(GridPlacement::quarter_turns(turn) * std::numbers::pi / 2.0, Vec3(0, 1, 0));
    if (std::abs(glm::dot(turn, square)) < 0.999) return fail("it does not lie square to its base");
    return Pose{WorldPos(glm::round(base.anchor.point.xyz - square * own.anchor.point.xyz)), square};
}

Result<> merge_part_aboard(World& world, const Relocation& move, const Agent& by) {
    const Content& content = *world.content;
    const Grid blocks = world.groups.at(move.from).grid;
    const int quarters_left = GridPlacement::quarter_turns(move.pose.rotation);
    CellEdits edits;
    blocks.for_each_block([&](Cell cell, StateId state) {
        edits.push_back({move.apply(cell), {turned(content, state, -quarters_left)}});
    });
    CellBox box;
    for (const CellEdit& edit : edits) {
        box = box.joined(CellBox::at(edit.cell));
        if (const StateId there = world.find_volume(move.to)->block(edit.cell); there != StateId::air) {
            return fail("the {} is in the way", content[there].type->name);
        }
    }
    UNMOOR_TRY(check_access(world, by, move.to, box, Access::build));
    UNMOOR_TRY(write_edits(world, move.to, edits, by));
    for (const Cell cell : blocks.cells_with_data(blocks.bounds())) {
        world.groups.at(move.to).grid.set_data(move.apply(cell), *blocks.data(cell));
    }
    relocate(world, move);
    remove_group(world, move.from);
    resume_scheduled_ticks(world, move.to, box);
    cells_changed(world, move.to, box, false);
    settle_edits(world, move.to, {by}, true);
    return {};
}

}  // namespace

Result<std::string> owner_of_new_part(const Site& block, const Agent& by) {
    const World& world = block.world;
    const std::string keeper = keeper_of(world, block.volume, block.cell);
    const Actor* player = world.find_player(by.player);
    if (player) UNMOOR_TRY(check_room_to_assemble(world, *player));
    if (player && !keeper.empty() && is_at_limit(world, by, keeper)) {
        return fail("that would be one build more than {} may have", keeper);
    }
    return keeper.empty() ? by.player : keeper;
}

void give_part_to(Group& part, const std::string& owner, bool is_ashore) {
    Ownership& ownership = part.record.ownership;
    if (!owner.empty()) ownership = {owner, is_ashore || ownership.claimed, true};
    if (!is_ashore) ownership.counts = true;
}

Result<LoosePart> cut_part_loose(const Site& block, std::span<const Cell> cells) {
    World& world = block.world;
    UNMOOR_LET(owner, owner_of_new_part(block, block.by));
    if (block.volume != VolumeId::world) {
        UNMOOR_LET(loose, cut_part_from_group(block, cells));
        give_part_to(world.groups.at(loose.part), owner, false);
        return loose;
    }
    const Access access = block.by.is_nobody() ? Access::rule : Access::move;
    UNMOOR_LET(part, assemble(world, cells, {.cause = {block.by, Reason::edit, access}}));
    give_part_to(world.groups.at(part), owner, true);
    return LoosePart{VolumeId::world, part};
}

Result<> put_part_back(World& world, const JointRecord& joint, const Agent& by) {
    const VolumeId part = joint.ends[0].volume;
    if (part == VolumeId::world) return fail("it has been moored");
    UNMOOR_TRY(check_access(world, by, part, world.groups.at(part).grid.bounds(), Access::dig));
    UNMOOR_LET(home, home_of_part(joint));
    if (joint.ends[1].volume != VolumeId::world) {
        return merge_part_aboard(world, {part, joint.ends[1].volume, home}, by);
    }
    // It goes back into its building, and does not become a moored ship with a claim of its own.
    const bool was_claimed = std::exchange(world.groups.at(part).record.ownership.claimed, false);
    Result<> moored = moor(world, part, by, home);
    if (Group* left = world.find_group(part)) left->record.ownership.claimed = was_claimed;
    return moored;
}

}  // namespace unmoor

#include "sim/players/actions.hpp"

#include "motion/obstacles.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/players/players.hpp"

namespace unmoor {
namespace {

bool would_enclose(const World& world, const Player& player, const Volume& volume, const CellEdit& placement) {
    Grid lone(*world.content);
    lone.set({}, placement.value);
    lone.place({volume.pose().to_world(corner_of(placement.cell)), volume.pose().rotation});
    const NamedVolume named{VolumeId::world, &lone};
    const WorldBounds body = player_bounds(position_of(world, player));
    const double heading = heading_of(world.find_volume(player.record.footing.frame)->pose().rotation);
    // A little smaller, since the player stood on a slightly older pose.
    return Obstacles({&named, 1}, body.half_size() - 0.01, heading, {body.center(), body.center()})
        .overlaps(body.center());
}

}  // namespace

Result<> break_block(World& world, Player& player, VolumeId volume, Cell cell) {
    UNMOOR_LET(target, readable(world, volume, CellBox::at(cell)));
    const CellValue value = target->value(cell);
    const BlockType& type = *(*world.content)[value.state].type;
    const bool creative = player.record.mode == GameMode::creative;
    if (value.state == StateId::air) return fail("there is no block there");
    if (type.digging.hardness < 0.0F && !creative) return fail("{} cannot be broken", type.name);
    UNMOOR_TRY(apply_edits(world, volume, {{cell, {StateId::air, value.fluid}}}));
    if (!creative && type.digging.min == Tier::none) {
        player.record.inventory.add(*world.content, type.item, 1);
        world.unsaved.players.insert(player.record.name);
    }
    return {};
}

Result<> use_block(World& world, Player& player, VolumeId volume, const Click& click, bool sneaking) {
    UNMOOR_LET(target, readable(world, volume, CellBox::at(click.cell).grown(2)));
    if (target->block(click.cell) == StateId::air) return fail("there is no block there");
    if (const CellEdits used = on_use(*target, click.cell); !used.empty() && !sneaking) {
        return apply_edits(world, volume, used);
    }

    const ItemType& item = (*world.content)[player.record.inventory.held().item];
    if (item.use != ItemUse::place_block) return fail("no block is held");
    const CellEdits placed = plan_placement(*target, item.block, click);
    if (placed.empty()) return fail("there is no room");
    for (const auto& [name, other] : world.players) {
        const auto encloses = [&](const CellEdit& part) { return would_enclose(world, other, *target, part); };
        if (other.online() && std::ranges::any_of(placed, encloses)) return fail("{} is in the way", name);
    }
    UNMOOR_TRY(apply_edits(world, volume, placed));
    if (player.record.mode != GameMode::creative) {
        player.record.inventory.use_up_held();
        world.unsaved.players.insert(player.record.name);
    }
    return {};
}

void pick_item(World& world, Player& player, ItemId item) {
    Inventory& inventory = player.record.inventory;
    if (!inventory.hold(item) && player.record.mode == GameMode::creative) {
        // What was in the hand stays in the inventory, if there is room.
        if (inventory.add(*world.content, item, 1) > 0) inventory.slots[inventory.selected] = {item, 1};
        inventory.hold(item);
    }
    world.unsaved.players.insert(player.record.name);
}

}  // namespace unmoor

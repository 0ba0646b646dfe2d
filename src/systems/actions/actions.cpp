#include "systems/actions/actions.hpp"

#include "model/dig.hpp"
#include "systems/actions/buckets.hpp"
#include "systems/actions/placing.hpp"
#include "systems/actions/shooting.hpp"
#include "systems/devices/panel.hpp"
#include "systems/fire/burning.hpp"
#include "systems/machines/link_tool.hpp"
#include "systems/survival/survival.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/behaviours.hpp"
#include "world/belongings.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/harm.hpp"
#include "world/item_behaviours.hpp"
#include "world/players.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

/// A tool wears twice as fast at the work of another.
int wear_for(const ItemType& tool, bool as_weapon) {
    return (tool.tool == Tool::sword) == as_weapon ? 1 : 2;
}

/// Strips, scrapes, waxes, tills or flattens a block.
bool work_block(Site& site, Actor& player, const ItemType& item) {
    const Group* group = site.world.find_group(site.volume);
    const bool may_strip = !group || group->kind->can_strip(site.content()[site.state()]);
    const bool open_above = site.beside(Face::up).value() == CellValue();
    const bool changed = item.use == ItemUse::wax    ? site.become(Change::wax)
                         : item.tool == Tool::axe    ? may_strip && site.become(Change::axe)
                         : item.tool == Tool::hoe    ? open_above && site.become(Change::hoe)
                         : item.tool == Tool::shovel ? open_above && site.become(Change::shovel)
                                                     : item.use == ItemUse::fertilise && on_fertilise(site);
    if (changed) item.tool == Tool::none ? use_up_held(site.world, player) : wear_held(site.world, player, 1);
    return changed;
}

const ItemBehaviour& behaviour_of_item(const World& world, const ItemType& item) {
    return world.registry.get<ItemBehaviours>()[item.behaviour];
}

/// Sneaking with an empty hand opens the panel of any device.
bool asks_for_panel(const Site& site, const Actor& player, bool sneaking) {
    return sneaking && !player.record.inventory.held() && device_kind_of(site.world, site.type());
}

/// Whether a right click could change a block or be taken by it, as against placing something beside it.
bool could_use(const Site& site, const Actor& player, const ItemType& item, bool sneaking) {
    const auto becomes = [&](Change change) { return site.type().becomes[raw(change)] != BlockId::air; };
    const bool works =
        (item.use == ItemUse::wax && becomes(Change::wax)) || (item.tool == Tool::axe && becomes(Change::axe)) ||
        (item.tool == Tool::hoe && becomes(Change::hoe)) || (item.tool == Tool::shovel && becomes(Change::shovel));
    return works || item.use == ItemUse::fertilise || item.use == ItemUse::light || item.use == ItemUse::link ||
           player.get<LinkState>().on || behaviour_of_item(site.world, item).use_on_block ||
           asks_for_panel(site, player, sneaking) ||
           (!sneaking && (has_any(site.world, site.type(), &BlockBehaviour::use) ||
                          !on_use(*site.find_volume(), site.cell).empty()));
}

}  // namespace

Result<> break_block(World& world, Actor& player, VolumeId volume, Cell cell) {
    UNMOOR_TRY(readable(world, volume, CellBox::at(cell)));
    Site site(world, volume, cell, player.agent());
    const BlockType& type = site.type();
    const ItemType& held = (*world.content)[player.record.inventory.held().item];
    const bool creative = player.record.mode == GameMode::creative;
    if (site.state() == StateId::air) return fail("there is no block there");
    if (type.digging.hardness < 0.0F && !creative) return fail("{} cannot be broken", type.name);
    UNMOOR_TRY(check_access(world, site.by, volume, cell, Access::dig));
    const BeforeDig asked = world.emit(BeforeDig{player, site, !creative && can_harvest(type, held)});
    UNMOOR_TRY(asked.answer);
    UNMOOR_TRY(destroy_block(site, {held.tool, asked.harvests, !creative, Reason::mining, Access::dig, false,
                                    asked.drops ? &*asked.drops : nullptr}));
    if (held.tool != Tool::none && (type.digging.hardness > 0.0F || held.tool == Tool::shears)) {
        wear_held(world, player, wear_for(held, false));
    }
    exhaust(player, vital_rules.digging_exhaustion);
    player.record.statistics.add(Statistic::blocks_mined);
    return {};
}

Result<> use_block(World& world, Actor& player, VolumeId volume, const Click& click, bool sneaking) {
    UNMOOR_LET(target, readable(world, volume, CellBox::at(click.cell).grown(behaviour_reach)));
    Site site(world, volume, click.cell, player.agent());
    if (site.state() == StateId::air) return fail("there is no block there");
    const ItemType& item = (*world.content)[player.record.inventory.held().item];
    if (could_use(site, player, item, sneaking)) {
        const BeforeUseBlock asked = world.emit(BeforeUseBlock{player, site, sneaking});
        UNMOOR_TRY(asked.answer);
        sneaking = asked.sneaking;
    }
    if (site.allows(Access::build) && work_block(site, player, item)) return {};
    if (item.use == ItemUse::light && ignite(site, click.face, true)) {
        use_lighter(world, player);
        return {};
    }
    if (item.use == ItemUse::link || player.get<LinkState>().on) return pick_for_link(site, player, click.face);
    if (const auto use = behaviour_of_item(world, item).use_on_block) return use(site, player, click, sneaking);
    if (asks_for_panel(site, player, sneaking) && open_panel(site, player)) return {};
    if (!sneaking) {
        if (const CellEdits used = on_use(*target, click.cell); !used.empty()) {
            return apply_edits(world, volume, used, {site.by, Reason::edit, Access::use});
        }
        if (on_used(site, player)) return {};
    }
    if (item.block != BlockId::air) return place_held(world, player, volume, click);
    if (item.use == ItemUse::bucket && item.fluid != FluidId::none) return empty_bucket(site, player, click.face);
    if (item.use == ItemUse::light) return fail("that does not catch fire");
    return use_held(world, player);
}

Result<> use_held(World& world, Actor& player) {
    Inventory& inventory = player.record.inventory;
    const ItemType& item = (*world.content)[inventory.held().item];
    if (item.use == ItemUse::bucket && item.fluid == FluidId::none) return fill_bucket(world, player);
    if (item.use == ItemUse::light && item.projectile) return shoot_held(world, player, 0);
    const auto use = behaviour_of_item(world, item).use;
    if (item.use == ItemUse::link || item.use == ItemUse::scripted || item.armour || use) {
        UNMOOR_TRY(world.emit(BeforeUseItem{player}).answer);
    }
    if (use) return use(world, player);
    if (item.use == ItemUse::link && player.sneaking) {
        open_link_modes(world, player);
        return {};
    }
    if (item.use == ItemUse::link) {
        tell(world, player, set_link_mode(world, player, player.get<LinkState>().mode + 1));
        return {};
    }
    if (item.use == ItemUse::scripted) {
        world.emit(ItemUsed{player, inventory.held().item});
        return {};
    }
    if (!item.armour) return fail("what is held has no use here");
    std::swap(inventory.held(), inventory.armour[raw(item.armour->slot)]);
    return {};
}

Result<> attack(World& world, Actor& player, Actor& victim) {
    const ItemType& held = (*world.content)[player.record.inventory.held().item];
    if (!hurt(world, victim, {held.damage, HarmKind::melee, player.record.name, player.agent()})) {
        return fail("the blow does not land");
    }
    knock_away(world, victim, knockback(position_of(world, player), position_of(world, victim)));
    if (held.tool != Tool::none) wear_held(world, player, wear_for(held, true));
    exhaust(player, vital_rules.fighting_exhaustion);
    return {};
}

}  // namespace unmoor

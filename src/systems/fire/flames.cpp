#include "systems/fire/flames.hpp"

#include "systems/fire/burning.hpp"
#include "systems/fire/heat.hpp"
#include "systems/fire/state.hpp"
#include "world/edit.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/sea_query.hpp"

namespace unmoor {
namespace {

constexpr float fizz_loudness = 0.2F;

void layer_changed(World& world, const Group& group, Cell cell) {
    world.emit(FlameChanged{group.record.id, cell});
}

/// Fire stops nothing and holds nothing up, so no neighbour need hear of it.
void write_fire_block(World& world, Cell cell, StateId state) {
    world.terrain.set_block(cell, state);
    cells_changed(world, VolumeId::world, CellBox::at(cell), false);
}

bool is_open(const Site& spot) {
    if (!spot.knows(1) || spot.state() != StateId::air || spot.flame() || is_wet(spot)) return false;
    if (spot.volume == VolumeId::world ? !world_limits.contains(spot.cell) || spot.value().fluid
                                       : !Grid::limits.contains(spot.cell)) {
        return false;
    }
    const WorldPos at = spot.center();
    return std::ranges::none_of(volumes_near(spot.world, {at, at}), [&](const NamedVolume& other) {
        return is_solid_at(*other.volume, other.volume->pose().to_grid(at));
    });
}

}  // namespace

Fuel fuel_in(const Site& site) {
    const BlockState& block = site.content()[site.state()];
    if (block.block == BlockId::air || is_fire(block)) return {};
    const Fuel own{block.type->ignite_odds, block.type->burn_odds};
    const Group* group = site.world.find_group(site.volume);
    if (!group) return own ? own : Fuel();
    if (!group->kind->burns || !group->kind->flammable(block)) return {};
    return own ? own : Fuel{fire_rules.usual_ignite_odds, fire_rules.usual_burn_odds};
}

bool has_fuel_beside(const Site& spot) {
    return std::ranges::any_of(all_faces, [&](Face face) { return static_cast<bool>(fuel_in(spot.beside(face))); });
}

bool has_hearth(const Site& spot) {
    return spot.content()[spot.beside(opposite(spot.up())).state()].collides();
}

bool is_wet(const Site& site) {
    const WorldPos at = site.center();
    const FluidType* fluid = sample_fluid_at(site.world, at).fluid;
    const Fluid own = site.volume == VolumeId::world ? site.value().fluid : Fluid();
    if (!fluid && own) fluid = &site.content()[own.id()];
    return fluid && fluid->touch == FluidTouch::quench;
}

bool kindle(const Site& spot, int age) {
    World& world = spot.world;
    Group* group = world.find_group(spot.volume);
    if (spot.content().fire() == StateId::air || (group && !group->kind->burns) || !is_open(spot) ||
        !spot.allows(Access::harm) || !world.registry.has_system("fire")) {
        return false;
    }
    if (group) {
        group->grid.flames[spot.cell] = {};
        world.get<HeatLists>().warm.insert(spot.volume);
        layer_changed(world, *group, spot.cell);
    } else {
        write_fire_block(world, spot.cell, spot.content().fire());
    }
    store_flame(spot, {static_cast<u8>(std::min(age, Flame::max_age)), next_turn(spot)});
    return true;
}

u64 next_turn(const Site& spot) {
    Random random(keyed(keyed(~spot.world.random_key(), raw(spot.volume)), spot.cell));
    return spot.world.record.tick + random.between(fire_rules.least_turn_ticks, fire_rules.most_turn_ticks);
}

void store_flame(Site spot, Flame flame) {
    warm_groups_near(spot.world, WorldBounds{spot.center(), spot.center()}.grown(1.0));
    if (spot.state() != StateId::air) return spot.store({.timers = {flame.age}, .due = flame.due});
    spot.world.groups.at(spot.volume).grid.flames.at(spot.cell) = flame;
    spot.world.ticks.scheduled.insert({flame.due, spot.volume, spot.cell});
}

void tend_flame(Site& spot) {
    if (const std::optional<Flame> flame = spot.flame(); flame && flame->due == 0) {
        store_flame(spot, {flame->age, next_turn(spot)});
    }
}

void put_out(const Site& spot) {
    if (!spot.flame()) return;
    Group* group = spot.world.find_group(spot.volume);
    if (!group) {
        write_fire_block(spot.world, spot.cell, StateId::air);
    } else if (spot.state() == StateId::air) {
        smother_flames(spot.world, *group, CellBox::at(spot.cell));
    } else {
        Site(spot).set(StateId::air);
    }
}

void douse(const Site& spot) {
    if (!spot.flame()) return;
    make_effect(spot.world, spot.center(), {.what = Sound::What::fizz, .loudness = fizz_loudness}, EffectVisual::smoke);
    put_out(spot);
}

void starve(const Site& spot) {
    // A block of fire that hangs on a group is left to its turn, since removing it would be an edit within an edit.
    if (spot.volume != VolumeId::world && spot.state() != StateId::air) return;
    if (spot.flame() && !has_hearth(spot) && !has_fuel_beside(spot)) put_out(spot);
}

void starve_flames_around(World& world, VolumeId id, std::span<const Cell> holes) {
    if (const Group* group = world.find_group(id); id != VolumeId::world && (!group || group->grid.flames.empty())) {
        return;
    }
    for (const Cell hole : holes) {
        for (const Face face : all_faces) starve({world, id, hole + offset_of(face)});
        starve({world, id, hole});
    }
}

void smother_flames(World& world, Group& group, const CellBox& box) {
    std::map<Cell, Flame>& flames = group.grid.flames;
    for (auto each = flames.lower_bound(box.min); each != flames.end() && each->first <= box.max;) {
        const bool inside = box.contains(each->first);
        if (inside) layer_changed(world, group, each->first);
        each = inside ? flames.erase(each) : std::next(each);
    }
}

void pass_on_flames(World& world, const Relocation& move, const CellBox& box, const Agent& by) {
    const Volume& source = *world.find_volume(move.from);
    for (const Cell cell : source.flames_in(box.grown(1))) {
        const Site spot(world, move.to, move.apply(cell), by);
        if (has_hearth(spot) || has_fuel_beside(spot)) kindle(spot, source.flame(cell).value_or(Flame()).age);
    }
}

}  // namespace unmoor

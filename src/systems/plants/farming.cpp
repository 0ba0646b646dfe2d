#include "model/behaviours.hpp"
#include "systems/plants/callbacks.hpp"
#include "systems/weather/settling.hpp"
#include "systems/weather/weather.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

/// Chances are for each random tick.
struct FarmingRules {
    double moist_growth = 1.0 / 2;
    double dry_growth = 1.0 / 5;
    double stalk_growth = 1.0 / 8;
    int stalk_height = 3;
    int submerged_stalk_height = 12;
    /// How far to the side water moistens farmland.
    int water_reach = 4;
    int full_moisture = 7;
};
constexpr FarmingRules farming_rules;

/// Water, or a cauldron of it, which is how a field on a ship is watered.
bool has_water_near(const Site& site) {
    const Int3 reach(farming_rules.water_reach, 0, farming_rules.water_reach);
    const CellBlock cells = site.find_volume()->copy({site.cell - reach, site.cell + reach + offset_of(Face::up)},
                                                     CellBlock::Layers::blocks_and_fluids);
    const Content& content = site.content();
    return std::ranges::any_of(cells.fluids, [&](Fluid fluid) { return fluid && content[fluid.id()].damage == 0; }) ||
           std::ranges::any_of(cells.states, [&](StateId state) {
               return content[state].type->has(behaviour::cauldron) && number_of(content, state, "level") > 0;
           });
}

}  // namespace

bool is_unripe(const Site& site) {
    return site.content().with(site.state(), "age", text("{}", site.number("age") + 1)).has_value();
}

bool grow_crop(Site& site) {
    const bool moist = site.beside(Face::down).number("moisture") > 0;
    if (site.random().chance(moist ? farming_rules.moist_growth : farming_rules.dry_growth) && is_bright(site)) {
        site.set("age", site.number("age") + 1);
    }
    return true;
}

bool hasten_crop(Site& site) {
    if (!is_unripe(site)) return false;
    for (int stages = site.random().between(2, 4); stages > 0; --stages) site.set("age", site.number("age") + 1);
    return true;
}

bool can_grow_taller(const Site& site) {
    const Fluid fluid = site.value().fluid;
    if (site.beside(Face::up).value() != CellValue{StateId::air, fluid}) return false;
    const int limit = fluid ? farming_rules.submerged_stalk_height : farming_rules.stalk_height;
    Site root = site;
    while (site.cell.y - root.cell.y < limit && &root.type() == &site.type()) --root.cell.y;
    return site.cell.y - root.cell.y < limit;
}

bool grow_stalk(Site& site) {
    // What grows on a wild plant is wild too.
    site.by.is_nature = site.volume == VolumeId::world && !site.world.terrain.is_built(site.cell);
    return !site.random().chance(farming_rules.stalk_growth) || !site.beside(Face::up).set(site.type().first_state);
}

bool soak_farmland(Site& site) {
    const Site above = site.beside(Face::up);
    if (is_smothered(site)) return !site.become(Change::revert);
    if (has_water_near(site) || is_raining_at(site.world, above.center())) {
        site.set("moisture", farming_rules.full_moisture);
    } else if (site.number("moisture") > 0) {
        site.set("moisture", site.number("moisture") - 1);
    } else if (above.type().soil.empty()) {
        site.become(Change::revert);
    }
    return true;
}

}  // namespace unmoor

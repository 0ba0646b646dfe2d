#include "systems/weather/settling.hpp"

#include "model/cover.hpp"
#include "systems/weather/weather.hpp"
#include "world/behaviours.hpp"
#include "world/groups.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

struct SettlingRules {
    u64 interval = 4;
    /// That a cauldron gains a level.
    double filling = 0.5;
    /// Nothing settles in this much light from blocks.
    int warm_light = 10;
};
constexpr SettlingRules settling_rules;

/// Whether a group reaches into a cell of the world, or nearly.
bool is_crowded(const Site& site) {
    return volumes_near(site.world, in_world(bounds_of(CellBox::at(site.cell))).grown(0.5)).size() > 1;
}

/// Water freezes from its banks outward.
void freeze(Site& water, StateId ice) {
    const Fluid source = water.content().sea();
    const auto is_open_water = [&](Face face) { return water.beside(face).value().fluid == source; };
    if (water.value() == CellValue{StateId::air, source} && !std::ranges::all_of(horizontal_faces, is_open_water)) {
        water.set(ice);
    }
}

void snow_on(Site& ground) {
    const Content& content = ground.content();
    Site above = ground.beside(Face::up);
    if (above.value() != CellValue() || !world_limits.contains(above.cell) ||
        above.light().block() >= settling_rules.warm_light || is_crowded(above)) {
        return;
    }
    const Result<CellValue> snow = content.role_block("settled_snow");
    const Result<CellValue> ice = content.role_block("frozen_water");
    if (ground.value().fluid) {
        if (ice) freeze(ground, ice->state);
    } else if (snow && content[ground.state()].geometry->collision_is_cube && !ground.type().has(behaviour::melts)) {
        above.set(snow->state);
    }
}

}  // namespace

void settle_precipitation(World& world) {
    if (world.record.tick % settling_rules.interval != 0) return;
    for (const ColumnPos pos : world.columns.positions()) {
        Random random(keyed(keyed(world.random_key(), fnv1a("settling")), cells_of(pos).min));
        Cell line = cell_at(pos, random.between(0, Column::line_count - 1));
        line.y = world_limits.min.y;
        const WorldPos bottom = in_world(center_of(line));
        const Precipitation falls = skies_at(world, bottom).precipitation;
        const std::optional<Cover> cover = falls == Precipitation::none ? std::nullopt : cover_over(world, bottom);
        if (!cover) continue;
        Site site(world, cover->volume, cover->cell, Agent::nature());
        if (!site.knows(behaviour_reach)) continue;
        if (site.type().has(behaviour::cauldron)) {
            if (site.up() == Face::up && random.chance(settling_rules.filling)) {
                site.set("level", site.number("level") + 1);
            }
        } else if (falls == Precipitation::snow && cover->volume == VolumeId::world) {
            snow_on(site);
        }
    }
}

}  // namespace unmoor

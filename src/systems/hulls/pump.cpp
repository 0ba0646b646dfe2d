#include "systems/hulls/pump.hpp"

#include "systems/hulls/pouring.hpp"

namespace unmoor {

std::optional<Site> find_pump_intake(const Site& pump) {
    const Volume& volume = *pump.find_volume();
    const auto has_fluid = [&](Cell cell) {
        if (pump.is_kept_from(cell)) return false;
        const Pool* pool = volume.pool_at(cell);
        return pool ? static_cast<bool>(*pool) : volume.content()[volume.fluid(cell).id()].is_source();
    };
    for (int depth = pump_pipe_length; depth >= 0; --depth) {
        const Cell cell = pump.cell - offset_of(volume.up()) * depth;
        if (has_fluid(cell)) return Site(pump.world, pump.volume, cell);
    }
    for (const Face face : all_faces) {
        if (has_fluid(pump.cell + offset_of(face))) return pump.beside(face);
    }
    return std::nullopt;
}

std::pair<FluidId, double> lift_pump_stroke(const Site& pump) {
    constexpr double spout_force = 0.25;
    const std::optional<Site> intake = find_pump_intake(pump);
    if (!intake) return {};
    const Pool* pool = pump.find_volume()->pool_at(intake->cell);
    const FluidId fluid = pool ? pool->fluid : intake->value().fluid.id();
    const Result<double> lifted = draw_fluid(*intake);
    if (!lifted || *lifted <= 0.0) return {};
    const GridPos spout = center_of(pump.cell) + Vec3(0.0, 0.4, 0.0);
    pump.world.emit(EffectMade{splash_effect(pump.content(), fluid, pump.volume, spout, spout_force), pump.center()});
    return {fluid, *lifted};
}

bool switch_pump(Site& site, Actor& /*player*/) {
    const bool starts = site.property("running") != "true";
    site.set("running", starts ? "true" : "false");
    if (starts) site.schedule(pump_stroke_ticks);
    return true;
}

void run_pump(Site& site) {
    if (site.property("running") != "true") return;
    if (lift_pump_stroke(site).second > 0.0) {
        site.schedule(pump_stroke_ticks);
    } else {
        site.set("running", "false");
    }
}

}  // namespace unmoor

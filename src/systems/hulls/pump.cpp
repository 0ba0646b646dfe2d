#include "systems/hulls/pump.hpp"

#include "systems/hulls/pouring.hpp"

namespace unmoor {
namespace {

/// It lifts 1 m³ with each stroke, from as far (blocks) under it as its pipe reaches.
constexpr int stroke_ticks = 10;
constexpr int pipe_length = 16;
constexpr double spout_force = 0.25;

/// The lowest place that it can draw from: under it, or beside it.
std::optional<Site> find_intake(const Site& pump) {
    const Volume& volume = *pump.find_volume();
    const auto has_fluid = [&](Cell cell) {
        if (pump.is_kept_from(cell)) return false;
        const Pool* pool = volume.pool_at(cell);
        return pool ? static_cast<bool>(*pool) : volume.content()[volume.fluid(cell).id()].is_source();
    };
    for (int depth = pipe_length; depth >= 0; --depth) {
        const Cell cell = pump.cell - offset_of(volume.up()) * depth;
        if (has_fluid(cell)) return Site(pump.world, pump.volume, cell);
    }
    for (const Face face : all_faces) {
        if (has_fluid(pump.cell + offset_of(face))) return pump.beside(face);
    }
    return std::nullopt;
}

}  // namespace

bool switch_pump(Site& site, Actor& /*player*/) {
    const bool starts = site.property("running") != "true";
    site.set("running", starts ? "true" : "false");
    if (starts) site.schedule(stroke_ticks);
    return true;
}

void run_pump(Site& site) {
    if (site.property("running") != "true") return;
    const std::optional<Site> intake = find_intake(site);
    const Pool* pool = intake ? site.find_volume()->pool_at(intake->cell) : nullptr;
    const FluidId fluid = pool ? pool->fluid : intake ? intake->value().fluid.id() : FluidId::none;
    if (!intake || !draw_fluid(*intake)) {
        site.set("running", "false");
        return;
    }
    const GridPos spout = center_of(site.cell) + Vec3(0.0, 0.4, 0.0);
    site.world.emit(EffectMade{splash_effect(site.content(), fluid, site.volume, spout, spout_force), site.center()});
    site.schedule(stroke_ticks);
}

}  // namespace unmoor

#include "systems/hulls/pouring.hpp"
#include "systems/plants/callbacks.hpp"
#include "world/edit.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

/// Chances are for each random tick.
struct GroundRules {
    double turf_spread = 0.5;
    double oxidation = 0.06;
    /// Ice and snow go in this much light from blocks, which no lamp gives from further than `heat_reach`.
    int melting_light = 12;
    int heat_reach = 3;
};
constexpr GroundRules ground_rules;

/// The state of a neighbour that this soil would become, so that it takes on the same shade.
std::optional<StateId> turf_beside(const Site& site) {
    const BlockId turf = site.type().becomes[raw(Change::age)];
    const Volume& volume = *site.find_volume();
    for (const Cell cell : CellBox::at(site.cell).grown(1)) {
        const StateId state = volume.block(cell);
        if (turf != BlockId::air && site.content()[state].block == turf && !site.is_shielded_from(cell)) return state;
    }
    return std::nullopt;
}

bool is_heated(const Site& site) {
    const CellBlock cells = site.find_volume()->copy(CellBox::at(site.cell).grown(ground_rules.heat_reach),
                                                     CellBlock::Layers::blocks_and_fluids);
    bool lamp = false;
    for (const Cell cell : cells.box) {
        const int index = cells.index(cell);
        const Optics optics = site.content().optics(CellValue{cells.states[index], cells.fluids[index]});
        lamp |= optics.emission.block() > ground_rules.melting_light && !site.is_shielded_from(cell);
    }
    return lamp && std::ranges::any_of(all_faces, [&](Face face) {
               return site.beside(face).light().block() > ground_rules.melting_light;
           });
}

}  // namespace

bool is_smothered(const Site& site) {
    const CellValue above = site.beside(Face::up).value();
    return above.fluid || site.content().optics(above.state).hides_all;
}

bool can_green(const Site& site) {
    return !is_smothered(site) && turf_beside(site);
}

bool spread_turf(Site& site) {
    const std::optional<StateId> turf = turf_beside(site);
    return !(turf && site.random().chance(ground_rules.turf_spread) && is_bright(site.beside(Face::up)) &&
             site.set(*turf));
}

bool smother_turf(Site& site) {
    return !site.become(Change::revert);
}

bool melt_ice(Site& site) {
    if (!is_heated(site)) return false;
    if (!apply_edits(site.world, site.volume, {{site.cell, {}}}, {site.by})) return true;
    // Aboard, where nothing holds the water, it runs off.
    if (site.find_volume()) std::ignore = pour_fluid(site, site.content().sea().id());
    return false;
}

bool thaw_snow(Site& site) {
    return is_heated(site) && (site.set("layers", site.number("layers") - 1) || site.set(StateId::air));
}

bool oxidise(Site& site) {
    if (site.type().becomes[raw(Change::age)] == BlockId::air) return false;
    if (site.random().chance(ground_rules.oxidation)) site.become(Change::age);
    return true;
}

}  // namespace unmoor

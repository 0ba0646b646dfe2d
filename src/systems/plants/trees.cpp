#include "base/log.hpp"
#include "model/behaviours.hpp"
#include "systems/plants/callbacks.hpp"
#include "systems/structure/state.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

struct TreeRules {
    /// For each random tick, and for each dose of bone meal.
    double growth = 1.0 / 7;
    double hastened_growth = 0.45;
    /// Leaves live within this many steps of a trunk, through other leaves.
    int leaf_reach = 6;
    int min_decay_ticks = 20;
    int max_decay_ticks = 400;
};
constexpr TreeRules tree_rules;

/// The leaves within `steps` of a leaf, itself first. With `until_trunk`, none if a trunk is that near.
std::vector<Cell> crown_around(const Site& site, int steps, bool until_trunk) {
    const Volume& volume = *site.find_volume();
    const CellBlock cells = volume.copy(CellBox::at(site.cell).grown(steps), CellBlock::Layers::blocks);
    std::vector<bool> seen(cells.states.size());
    std::vector<Cell> crown{site.cell};
    seen[cells.index(site.cell)] = true;
    for (size_t next = 0; steps > 0; --steps) {
        for (const size_t end = crown.size(); next < end; ++next) {
            for (const Face face : all_faces) {
                const Cell cell = crown[next] + offset_of(face);
                const int index = cells.index(cell);
                if (seen[index]) continue;
                seen[index] = true;
                const BlockType& type = *site.content()[cells.states[index]].type;
                if (until_trunk && type.has(behaviour::trunk)) return {};
                if (type.has(behaviour::leaves)) crown.push_back(cell);
            }
        }
    }
    return crown;
}

}  // namespace

bool grow_tree(Site& site, const std::string& kind) {
    const Content& content = site.content();
    const Volume& volume = *site.find_volume();
    CellEdits edits;
    for (const Feature& part : site.world.generator->grow_tree(kind, site.random().next())) {
        const Cell cell = site.cell + (part.cell - Cell{});
        const BlockType& there = *content[volume.block(cell)].type;
        const bool trunk = content[part.state].type->has(behaviour::trunk);
        const bool yields = (there.replaceable || cell == site.cell ||
                             (trunk && (there.has(behaviour::leaves) || there.has(behaviour::sapling)))) &&
                            !site.is_kept_from(cell);
        const bool taken = std::ranges::find(edits, cell, &CellEdit::cell) != edits.end();
        // A root that reaches into the ground is left out; anything in the way of the trunk stops the tree.
        if (trunk && !yields && part.cell.y >= 0) return false;
        if (yields && !taken) edits.push_back({cell, {part.state}});
    }
    const Result<> grown = apply_edits(site.world, site.volume, edits, {site.by});
    if (!grown) log::debug("a tree could not grow: {}", grown.error().message);
    return grown && !edits.empty();
}

bool grow_sapling(Site& site) {
    if (site.random().chance(tree_rules.growth) && is_bright(site)) grow_tree(site, site.type().tree);
    return true;
}

bool hasten_sapling(Site& site) {
    if (site.random().chance(tree_rules.hastened_growth)) grow_tree(site, site.type().tree);
    return true;
}

void loosen_leaves(Site& site, Face side) {
    const BlockType& neighbour = site.beside(side).type();
    if (neighbour.has(behaviour::leaves) || neighbour.has(behaviour::trunk)) return;
    // Any of these may have lived through the cell that changed.
    for (const Cell cell : crown_around(site, tree_rules.leaf_reach - 1, false)) {
        Site leaf = site.at(cell);
        if (leaf.property("persistent") == "true" || leaf.is_shielded_from(site.beside(side).cell)) continue;
        leaf.schedule(leaf.random().between(tree_rules.min_decay_ticks, tree_rules.max_decay_ticks));
    }
}

void decay_leaves(Site& site) {
    if (site.property("persistent") == "true" || crown_around(site, tree_rules.leaf_reach, true).empty()) return;
    if (const Result<> gone = destroy_block(site); !gone) {
        log::debug("leaves could not decay: {}", gone.error().message);
    }
}

}  // namespace unmoor

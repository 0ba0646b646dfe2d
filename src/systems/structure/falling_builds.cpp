#include "systems/structure/falling_builds.hpp"

#include <unordered_set>

#include "base/log.hpp"
#include "systems/structure/felling.hpp"
#include "systems/structure/state.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/cut_off.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// A tree is tipped by this many rad/s, over the root of its height. It falls away from a player this near (m).
constexpr double tipping = 1.7;
constexpr double feller_range = 8.0;

/// Adds the blocks that stand or hang on a part, such as torches, doors and vines.
void add_hangers(const Volume& terrain, std::vector<Cell>& part) {
    const Content& content = terrain.content();
    std::unordered_set<Cell, GridPointHash> taken(part.begin(), part.end());
    for (size_t next = 0; next < part.size(); ++next) {
        for (const Face face : all_faces) {
            const Cell cell = part[next] + offset_of(face);
            const StateId state = terrain.block(cell);
            const BlockState& block = content[state];
            if (state == StateId::air || is_fire(block) || block.type->has(behaviour::leaves) ||
                is_structural(content, state)) {
                continue;
            }
            const std::optional<Face> support =
                block.type->has(behaviour::tall) || !block.type->soil.empty() ? Face::down : block.geometry->support;
            const auto is_held = [&](Face side) {
                return !taken.contains(cell + offset_of(side)) &&
                       is_structural(content, terrain.block(cell + offset_of(side)));
            };
            const bool hangs = support ? *support == opposite(face) : std::ranges::none_of(all_faces, is_held);
            if (hangs && taken.insert(cell).second) part.push_back(cell);
        }
    }
}

/// The middle of the underside of the lowest layer of a tree's logs.
WorldPos foot_of(const Grid& tree) {
    std::vector<Cell> logs;
    tree.for_each_block([&](Cell cell, StateId state) {
        if (is_structural(tree.content(), state)) logs.push_back(cell);
    });
    if (logs.empty()) return tree.world_bounds().center();
    const int lowest = std::ranges::min(logs, {}, &Cell::y).y;
    std::erase_if(logs, [&](Cell log) { return log.y != lowest; });
    Vec3 foot(0.0);
    for (const Cell log : logs) {
        foot += (tree.pose().to_world(center_of(log)).xyz - Vec3(0, 0.5, 0)) / static_cast<double>(logs.size());
    }
    return WorldPos(foot);
}

}  // namespace

void complete_world_part(World& world, PartCutOff& part) {
    if (part.volume != VolumeId::world || part.fate != PartCutOff::Fate::comes_loose) return;
    std::vector<Cell>& cells = part.cells;
    const auto is_kept = [&](Cell cell) {
        return std::ranges::all_of(part.holes,
                                   [&](Cell hole) { return is_across_border(world, part.cause.by, hole, cell); });
    };
    const auto count = [&](Behaviour wanted) {
        return std::ranges::count_if(
            cells, [&](Cell cell) { return (*world.content)[world.terrain.block(cell)].type->has(wanted); });
    };
    // A claim holds up whatever reaches into it, against all that is done outside. Sand falls by itself.
    if (std::ranges::any_of(cells, is_kept) || count(behaviour::falls) == std::ssize(cells)) {
        part.fate = PartCutOff::Fate::stays;
        return;
    }
    const bool is_timber = 2 * count(behaviour::trunk) > std::ssize(cells);
    const std::vector<Cell> crown = crown_of(world.terrain, cells);
    cells.insert(cells.end(), crown.begin(), crown.end());
    add_hangers(world.terrain, cells);
    std::erase_if(cells, is_kept);
    if (!is_timber || crown.empty()) return;
    part.def.kind = tree_kind;
    part.def.slippery = false;
}

void topple_felled_tree(World& world, const PartSetLoose& event) {
    Group& tree = event.piece;
    if (event.parent || tree.record.kind != tree_kind) return;
    const WorldPos foot = foot_of(tree.grid);
    const Vec3 height = tree.center() - foot;
    if (height.y < 1.0) return;
    Random random(keyed(world.random_key(), raw(tree.record.id)));
    Vec3 way = height + Vec3{random.within(-1, 1), 0, random.within(-1, 1)} * 0.2;
    double nearest = feller_range;
    for (const Actor& player : world.online_players()) {
        if (event.cause.reason != Reason::mining || !player.active()) continue;
        const Vec3 away = foot - position_of(world, player);
        if (glm::length(away) < nearest && std::hypot(away.x, away.z) > 0.5) {
            std::tie(way, nearest) = std::pair(away, glm::length(away));
        }
    }
    const Vec3 axis = glm::cross(Vec3(0, 1, 0), way);
    const Vec3 spin = axis * (tipping / std::sqrt(height.y) / std::max(glm::length(axis), 1e-6));
    set_velocity(world, tree, {glm::cross(spin, height), spin});
}

void fell_leaning_trees(World& world, const WorldCut& event) {
    const auto limit = static_cast<size_t>(world.record.rules[rule::max_falling_build]);
    std::optional<std::vector<BlockId>> natural;
    for (const Cell hole : event.holes) {
        for (const Cell above : CellBox{hole + Int3(-1, 1, -1), hole + Int3(1)}) {
            if (!(*world.content)[world.terrain.block(above)].type->has(behaviour::trunk)) continue;
            if (!natural) natural = world.generator->natural_blocks();
            std::vector<Cell> logs = logs_above_cut(world.terrain, above, *natural, limit);
            if (!logs.empty()) set_loose(world, VolumeId::world, std::move(logs), event.cause, event.holes);
        }
    }
}

}  // namespace unmoor

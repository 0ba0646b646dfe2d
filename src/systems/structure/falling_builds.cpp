#include "sim/structure/cut_off.hpp"

#include <unordered_set>

#include "base/log.hpp"
#include "sim/behaviours/table.hpp"
#include "sim/blocks/drops.hpp"
#include "sim/claims/claiming.hpp"
#include "sim/groups/assemble.hpp"
#include "sim/groups/debris.hpp"
#include "sim/groups/groups.hpp"
#include "sim/players/players.hpp"
#include "sim/structure/felling.hpp"
#include "sim/structure/loose_parts.hpp"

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
            if (state == StateId::air || is_fire(block) || block.type->has(Behaviour::leaves) ||
                is_structural(content, state)) {
                continue;
            }
            const std::optional<Face> support =
                block.type->has(Behaviour::tall) || !block.type->soil.empty() ? Face::down : block.geometry->support;
            const auto is_held = [&](Face side) {
                return !taken.contains(cell + offset_of(side)) &&
                       is_structural(content, terrain.block(cell + offset_of(side)));
            };
            const bool hangs = support ? *support == opposite(face) : std::ranges::none_of(all_faces, is_held);
            if (hangs && taken.insert(cell).second) part.push_back(cell);
        }
    }
}

/// Sets a tree turning about its foot: away from whoever felled it, or else the way that it leans.
void topple(World& world, Group& tree, WorldPos foot, RemovalCause cause) {
    const Vec3 height = tree.center() - foot;
    if (height.y < 1.0) return;
    Random random(keyed(world.random_key(), raw(tree.record.id)));
    Vec3 way = height + Vec3{random.within(-1, 1), 0, random.within(-1, 1)} * 0.2;
    double nearest = feller_range;
    for (const auto& [name, player] : world.players) {
        if (cause != RemovalCause::mining || !player.active()) continue;
        const Vec3 away = foot - position_of(world, player);
        if (glm::length(away) < nearest && std::hypot(away.x, away.z) > 0.5) {
            std::tie(way, nearest) = std::pair(away, glm::length(away));
        }
    }
    const Vec3 axis = glm::cross(Vec3(0, 1, 0), way);
    const Vec3 spin = axis * (tipping / std::sqrt(height.y) / std::max(glm::length(axis), 1e-6));
    set_velocity(world, tree, {glm::cross(spin, height), spin});
}

void set_loose(World& world, std::vector<Cell> part, std::span<const Cell> holes, RemovalCause cause) {
    const auto is_kept = [&](Cell cell) {
        return std::ranges::all_of(holes, [&](Cell hole) { return is_across_border(world, hole, cell); });
    };
    // A claim holds up whatever reaches into it, against all that is done outside.
    if (std::ranges::any_of(part, is_kept)) return;
    const Content& content = *world.content;
    const auto count = [&](Behaviour behaviour) {
        return std::ranges::count_if(
            part, [&](Cell cell) { return content[world.terrain.block(cell)].type->has(behaviour); });
    };
    // Sand falls by itself.
    if (count(Behaviour::falls) == std::ssize(part)) return;
    const bool is_timber = 2 * count(Behaviour::trunk) > std::ssize(part);
    const int lowest = std::ranges::min(part, {}, &Cell::y).y;
    Vec3 foot(0.0);
    const auto feet = static_cast<double>(std::ranges::count(part, lowest, &Cell::y));
    for (const Cell cell : part) foot += cell.y == lowest ? (center_of(cell).xyz - Vec3(0, 0.5, 0)) / feet : Vec3(0.0);

    const std::vector<Cell> crown = crown_of(world.terrain, part);
    part.insert(part.end(), crown.begin(), crown.end());
    add_hangers(world.terrain, part);
    std::erase_if(part, is_kept);
    const bool is_tree = is_timber && !crown.empty();
    const bool debris = cause != RemovalCause::mining && cause != RemovalCause::fire &&
                        std::ssize(part) <= world.record.rules[Rule::debris_blocks];
    if (debris && !has_room_for_debris(world)) return shatter(world, VolumeId::world, part, RemovalCause::edit);

    // One with a helm or a container may never go back into the world, so it counts as a player's own group.
    const bool counts = !world.acting_for.empty() && std::ranges::any_of(part, [&](Cell cell) {
        const BlockType& type = *content[world.terrain.block(cell)].type;
        return type.has(Behaviour::helm) || slot_count(type) > 0;
    });
    if (counts && is_at_limit(world, world.acting_for)) return;

    const Result<VolumeId> made =
        assemble(world, part, {.kind = is_tree ? "tree" : "build", .broken_off = !is_tree, .debris = debris});
    if (!made) return log::debug("a part of the world could not fall: {}", made.error().message);
    Group& group = world.groups.at(*made);
    for (const Cell cell : part) {
        const std::string* keeper = keeper_at(world, cell);
        if (!keeper) continue;
        group.record.ownership = {*keeper, true};
        break;
    }
    group.home.reset();
    group.record.ownership.counts = counts;
    group.record.stray = !debris;
    if (is_tree) topple(world, group, WorldPos(foot), cause);
}

}  // namespace

void drop_what_is_cut_off(World& world, std::span<const Cell> holes, RemovalCause cause) {
    if (holes.empty() || world.record.rules[Rule::falling_builds] == 0) return;
    const auto limit = static_cast<size_t>(world.record.rules[Rule::max_falling_build]);
    for (std::vector<Cell>& part : loose_parts(world.terrain, holes, limit)) {
        set_loose(world, std::move(part), holes, cause);
    }

    std::optional<std::vector<BlockId>> natural;
    for (const Cell hole : holes) {
        for (const Cell above : CellBox{hole + Int3(-1, 1, -1), hole + Int3(1)}) {
            if (!(*world.content)[world.terrain.block(above)].type->has(Behaviour::trunk)) continue;
            if (!natural) natural = world.generator->natural_blocks();
            std::vector<Cell> logs = logs_above_cut(world.terrain, above, *natural, limit);
            if (!logs.empty()) set_loose(world, std::move(logs), holes, cause);
        }
    }
}

}  // namespace unmoor

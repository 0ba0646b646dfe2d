#include "systems/structure/toppling.hpp"

#include "systems/structure/state.hpp"
#include "world/cut_off.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

struct TopplingRules {
    /// It is helped for this many ticks after the cut, if its centre of mass is this high (m) over its foot.
    u64 ticks = 240;
    double least_height = 1.5;
    /// The sines of the leans (3° and 62°) between which it is.
    double least_lean = 0.05;
    double lying_lean = 0.88;
    /// It turns no slower than this (rad/s), if its own weight at an arm of its whole height can make it.
    double least_spin = 0.4;
    /// Seconds in which it makes up what it lacks.
    double response = 0.06;
    /// Every so many ticks, it counts as stuck if it turns slower than this (rad/s).
    u64 snapping_ticks = 6;
    double stuck_spin = 0.1;
};
constexpr TopplingRules toppling_rules;

double height_of(const Group& tree) {
    return tree.mass.center.xyz.y - tree.grid.bounds().min.y;
}

/// The level axis about which a group is going over. None unless it is a tree that has yet to come down.
std::optional<Vec3> toppling_axis(const World& world, const Group& group) {
    const GroupRecord& record = group.record;
    if (world.record.tick - record.born > toppling_rules.ticks || record.kind != tree_kind || record.driven ||
        group.held || group.record.parent != VolumeId::world || facts_of(world, group).is_wet ||
        height_of(group) < toppling_rules.least_height) {
        return std::nullopt;
    }
    const Vec3 stem = record.pose.rotation * Vec3(0, 1, 0);
    const double lean = std::hypot(stem.x, stem.z);
    if (stem.y < 0.0 || lean < toppling_rules.least_lean || lean > toppling_rules.lying_lean) return std::nullopt;
    return glm::cross(Vec3(0, 1, 0), stem) / lean;
}

/// The solid blocks that touch the ground and do not stand over the tree's foot.
std::vector<CellId> props_of(const World& world, const Grid& grid) {
    std::vector<Cell> logs;
    grid.for_each_block([&](Cell cell, StateId /*state*/) {
        if (grid.kind(cell) == CellKind::solid) logs.push_back(cell);
    });
    if (logs.empty()) return {};
    const int lowest = std::ranges::min(logs, {}, &Cell::y).y;
    CellBox trunk;
    for (const Cell log : logs) trunk = log.y == lowest ? trunk.joined(CellBox::at(log)) : trunk;
    trunk.max.y = grid.bounds().max.y;
    std::vector<CellId> props;
    for (const Cell log : logs) {
        if (trunk.contains(log)) continue;
        for (const Cell cell : cells_of(grid.pose().to_world(bounds_of(CellBox::at(log))).grown(0.05))) {
            const BlockState& there = grid.content()[world.terrain.block(cell)];
            if (there.collides() && !there.type->has(behaviour::leaves)) props.push_back(*grid.id_at(log));
        }
    }
    return props;
}

}  // namespace

void snap_propping_branches(World& world) {
    if (world.record.tick % toppling_rules.snapping_ticks != 0) return;
    for (const VolumeId id : world.moved) {
        const Group* tree = world.find_group(id);
        const std::optional<Vec3> axis = tree ? toppling_axis(world, *tree) : std::nullopt;
        if (!axis || glm::dot(tree->record.velocity.spin, *axis) > toppling_rules.stuck_spin) continue;
        const std::vector<CellId> props = props_of(world, tree->grid);
        if (!props.empty()) remove_cells(world, id, props, {.reason = Reason::collapse}, true);
    }
}

physics::Load toppling_of(const World& world, const Group& group) {
    const std::optional<Vec3> found = toppling_axis(world, group);
    if (!found) return {};
    const GroupRecord& record = group.record;
    const Vec3 axis = *found;
    const Vec3 stem = record.pose.rotation * Vec3(0, 1, 0);
    const double height = height_of(group);
    const double lacking = toppling_rules.least_spin - glm::dot(record.velocity.spin, axis);
    // It turns about a point on the ground, and not about its centre.
    const double inertia = glm::dot(axis, group.world_inertia() * axis) + group.mass.mass * height * height;
    const double most = group.mass.mass * world.gravity() * group.grid.bounds().size().y;
    const double torque = std::clamp(inertia * lacking / toppling_rules.response, 0.0, most);
    const double pushed = group.mass.mass * height * height / inertia;
    return {glm::cross(axis, stem) * (torque * pushed / height), axis * (torque * (1.0 - pushed))};
}

}  // namespace unmoor

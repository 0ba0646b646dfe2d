#include "systems/structure/cushion.hpp"

namespace unmoor {
namespace {

/// A buried block bears this many times its weight, and loses this share of its speed in a second.
constexpr double cushion_lift = 2.0;
constexpr double cushion_drag = 5.0;
/// Once it is past lying down, a crown that is on the ground takes this share of its group's spin in a second, and
/// turns it back at up to this many rad/s².
constexpr double spin_drag = 12.0;
constexpr double righting = 5.0;

}  // namespace

physics::Load cushion_of(const World& world, const Group& group) {
    const Grid& grid = group.grid;
    physics::Load load;
    if (!grid.has_soft_blocks()) return load;
    const WorldPos center = group.center();
    const Vec3 lift(0.0, cushion_lift * world.gravity() * group.kind->body.gravity_factor, 0.0);
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        brick.weighing().without(brick.collides).for_each([&](int spot) {
            const WorldPos at = grid.pose().to_world(center_of(cell_at(brick.pos, spot)));
            const auto is_ground = [&](double rise) {
                const BlockState& there = grid.content()[world.terrain.block(cell_of(at + Vec3(0, rise, 0)))];
                return there.geometry->collision_is_cube && !there.type->has(behaviour::leaves);
            };
            // The share of its height that is in the ground, which changes smoothly as it sinks.
            const double upper = glm::fract(at.xyz.y + 0.5);
            const double buried = (is_ground(0.5) ? upper : 0.0) + (is_ground(-0.5) ? 1.0 - upper : 0.0);
            const StateId state = brick.block(spot);
            const double mass = double{grid.traits_of(state).density} * grid.content()[state].geometry->volume *
                                group.record.trim.density_scale;
            const Vec3 force = (lift - group.velocity_at(at) * cushion_drag) * (mass * buried);
            load.force += force;
            load.torque += glm::cross(at - center, force);
        });
    }
    if (load.force == Vec3(0.0)) return load;
    const Vec3 stem = group.record.pose.rotation * Vec3(0, 1, 0);
    const double overturned = std::clamp(-2.5 * stem.y, 0.0, 1.0);
    const Vec3 axis = glm::cross(stem, Vec3(0, 1, 0));
    const Vec3 turn = axis * (righting * overturned / std::max(glm::length(axis), 1e-3)) -
                      group.record.velocity.spin * (spin_drag * std::clamp(1.0 - 3.0 * stem.y, 0.0, 1.0));
    load.torque += group.world_inertia() * turn;
    return load;
}

}  // namespace unmoor

#include "sim/groups/cushion.hpp"

namespace unmoor {
namespace {

/// A buried block bears this many times its weight, and loses this share of its speed in a second.
constexpr double cushion_lift = 2.0;
constexpr double cushion_drag = 9.0;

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
                return there.geometry->collision_is_cube && !there.type->has(Behaviour::leaves);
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
    return load;
}

}  // namespace unmoor

#include "systems/vehicles/handling.hpp"

#include "systems/hulls/state.hpp"
#include "systems/hulls/swell.hpp"

namespace unmoor {
namespace {

/// rad/s² for each rad/s that a turn is off.
constexpr double turn_gain = 3.0;
/// It floats once it displaces this share of its mass.
constexpr double floating_share = 0.5;

}  // namespace

Handling::Handling(const World& in, const Group& body, const Craft& parts)
    : world(in),
      group(body),
      craft(parts),
      controls(body.get<Steering>().controls),
      manned(parts.orders.has_value()),
      ahead(body.record.pose.rotation * Vec3(offset_of(parts.ahead))),
      up(body.record.pose.rotation * Vec3(0, 1, 0)),
      right(glm::cross(ahead, up)),
      velocity(body.record.velocity.linear),
      speed(glm::dot(velocity, ahead)),
      mass(body.mass.mass),
      weight(mass * in.gravity() * body.kind->body.gravity_factor),
      inertia(body.world_inertia()),
      length(body.grid.bounds().size()[axis_of(parts.ahead)]),
      wheels(in.space.wheels(body.body)),
      afloat(body.get<HullState>().afloat && body.get<HullState>().afloat->displaced > floating_share * mass) {
    on_wheels = std::ranges::any_of(wheels, &physics::WheelState::grounded);
    const double lift = lift_of(in, parts, body.get<Steering>().under_way).total;
    hovers = lift > 0.0 && lift >= weight;
}

void Handling::push(Vec3 force, GridPos at) {
    push_at_arm(force, arm_to(at));
}

double Handling::torque_to_turn(double rate) const {
    return glm::dot(up, inertia * up) * turn_gain * (rate - glm::dot(group.record.velocity.spin, up)) -
           glm::dot(load.torque, up);
}

double Handling::spread_of(const Moments& parts, Vec3 along) const {
    const Vec3 axis = glm::conjugate(group.record.pose.rotation) * along;
    return std::sqrt(std::max(0.0, 3.0 * glm::dot(axis, parts.spread() * axis) / parts.total)) + 0.5;
}

bool Handling::is_wet(Cell cell) const {
    return is_in_sea(world, group, group.record.pose.to_world(center_of(cell) - Vec3(0, 0.3, 0)));
}

}  // namespace unmoor

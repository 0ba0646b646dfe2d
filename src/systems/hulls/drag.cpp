#include "systems/hulls/drag.hpp"

#include <numbers>
#include <numeric>

namespace unmoor {
namespace {

struct ShapeDragRules {
    /// The drag coefficient of a body that is square at both ends, and the share of it that is due to the front one.
    double blunt = 0.8;
    double front_share = 0.75;
    /// The coefficient of skin friction, as of a rough hull.
    double friction = 0.005;
    /// Drag that goes by the square of the speed would never stop anything. So each wet m² also resists in proportion
    /// to the speed, by up to `creep` newtons, of which it gives half at `creep_speed` (m/s).
    double creep = 15.0;
    double creep_speed = 0.02;
    /// A hull's lift, as a multiple of that of a smooth foil with its outline: the edges of blocks shed vortices.
    double keel = 2.0;
    /// The `drag` of water. What a thicker fluid has beyond it is viscous, and goes by the mass of the blocks.
    double thin_fluid = 0.5;
};
constexpr ShapeDragRules shape_drag_rules;

/// The matrix that multiplies as `cross(v, ...)` does.
Mat3 cross_matrix(Vec3 v) {
    return {0.0, v.z, -v.y, -v.z, 0.0, v.x, v.y, -v.x, 0.0};
}

/// The rigid motion of the fluid that would give the force and the torque which its real motion does.
Velocity motion_of_fluid(const Moments& points, const Immersion& wet) {
    if (wet.force == Vec3(0.0) && wet.torque == Vec3(0.0)) return {};
    const Vec3 middle = points.center();
    Moments about_middle = points;
    about_middle.add_point(-points.total, middle);
    // Each point stands for a cube, so even a row of them has an inertia about its length.
    const Vec3 spin =
        glm::inverse(about_middle.inertia() + Mat3(points.total / 6.0)) * (wet.torque - glm::cross(middle, wet.force));
    return {wet.force / points.total - glm::cross(spin, middle), spin};
}

/// The mean speed of some points along a direction, and the root of its mean square.
std::pair<double, double> speeds_along(Vec3 direction, const Moments& points, const Velocity& motion) {
    const double mean = glm::dot(direction, motion.linear + glm::cross(motion.spin, points.center()));
    const Vec3 gradient = glm::cross(direction, motion.spin);
    const double variance = std::max(0.0, glm::dot(gradient, points.spread() * gradient) / points.total);
    return {mean, std::sqrt(mean * mean + variance)};
}

/// A hull that slips sideways while it moves ahead is a foil. Returns its lift coefficient for each radian of leeway,
/// times its speed ahead.
double keel_lift(const Moments& side, Vec3 normal, const Velocity& motion) {
    // Level, along the side. It shrinks to nothing as the side turns to face up or down.
    const Vec3 along = glm::cross(normal, Vec3(0, 1, 0));
    const double upright = glm::dot(along, along);
    if (upright < 0.01) return 0.0;
    const double length_squared = std::max(1.0, 12.0 * glm::dot(along, side.spread() * along) / (upright * side.total));
    // The surface of the water mirrors the side, which doubles its aspect ratio.
    const double aspect = 2.0 * side.total / length_squared;
    const double slope = 2.0 * std::numbers::pi * aspect / (aspect + 4.0);
    return shape_drag_rules.keel * slope * upright * std::abs(glm::dot(motion.linear, along));
}

/// The pressure on the faces that look along each axis of the grid, for a motion through the fluid.
void add_pressure(Resistance& resistance, const Group& group, const Skin& skin, double density,
                  const Velocity& motion) {
    const ShapeDragRules& rules = shape_drag_rules;
    const Mat3 turn = glm::mat3_cast(group.record.pose.rotation);
    for (const Face face : all_faces) {
        if (!is_positive(face)) continue;
        const Vec3 normal = turn[axis_of(face)];
        const Moments leading = skin.blunt[raw(face)].seen_from(group.mass.center.xyz, turn);
        const Moments trailing = skin.blunt[raw(opposite(face))].seen_from(group.mass.center.xyz, turn);
        Moments outline;
        outline.add(leading, 0.5);
        outline.add(trailing, 0.5);
        if (outline.total < 1e-9) continue;
        const auto [mean, speed] = speeds_along(normal, outline, motion);
        const double leading_share = 0.5 + (speed > 0.0 ? (rules.front_share - 0.5) * mean / speed : 0.0);
        Moments points;
        points.add(leading, density / 2.0 * rules.blunt * leading_share * speed);
        points.add(trailing, density / 2.0 * rules.blunt * (1.0 - leading_share) * speed);
        points.add(outline, density / 2.0 * keel_lift(outline, normal, motion));
        resistance.add_along(normal, points);
    }
}

/// Friction is spread over the hull as its wet blocks are.
void add_friction(Resistance& resistance, Moments blocks, const Skin& skin, double density, const Velocity& motion) {
    const ShapeDragRules& rules = shape_drag_rules;
    blocks.second += Mat3(blocks.total / 12.0);
    const double squares = glm::dot(motion.linear, motion.linear) +
                           2.0 * glm::dot(motion.linear, glm::cross(motion.spin, blocks.center())) +
                           glm::dot(motion.spin, blocks.inertia() * motion.spin) / blocks.total;
    const double speed = std::sqrt(std::max(0.0, squares));
    const double area = std::accumulate(skin.area.begin(), skin.area.end(), 0.0);
    Moments points;
    points.add(blocks, area * (density / 2.0 * rules.friction * speed + rules.creep / (speed + rules.creep_speed)) /
                           blocks.total);
    resistance.add(points);
}

}  // namespace

void Resistance::add(const Moments& points) {
    linear += Mat3(points.total);
    coupling -= cross_matrix(points.first);
    angular += points.inertia();
}

void Resistance::add_along(Vec3 direction, const Moments& points) {
    const Mat3 lever = cross_matrix(direction);
    linear += glm::outerProduct(direction, direction) * points.total;
    coupling += glm::outerProduct(direction, glm::cross(points.first, direction));
    angular += lever * points.second * glm::transpose(lever);
}

physics::Load Resistance::load_in(const Velocity& flow) const {
    return {linear * flow.linear + coupling * flow.spin, glm::transpose(coupling) * flow.linear + angular * flow.spin};
}

Velocity flow_around(const Group& group, const Immersion& wet) {
    if (wet.drag.total <= 0.0) return {};
    return motion_of_fluid(wet.drag.seen_from(group.mass.center.xyz, glm::mat3_cast(group.record.pose.rotation)), wet);
}

Drag drag_on(const Group& group, const Immersion& wet) {
    if (wet.drag.total <= 0.0) return {};
    const Moments blocks = wet.drag.seen_from(group.mass.center.xyz, glm::mat3_cast(group.record.pose.rotation));
    Drag drag{.at_rest = {wet.force, wet.torque}, .current = wet.force / blocks.total};
    Resistance& resistance = drag.resistance;
    if (!group.kind->drags_by_shape) {
        resistance.add(blocks);
        return drag;
    }
    const FluidType& fluid = group.grid.content()[wet.fluid];
    const Velocity flow = motion_of_fluid(blocks, wet);
    const Velocity motion{group.record.velocity.linear - flow.linear, group.record.velocity.spin - flow.spin};
    add_pressure(resistance, group, wet.skin, fluid.density, motion);
    add_friction(resistance, blocks, wet.skin, fluid.density, motion);
    if (fluid.drag > shape_drag_rules.thin_fluid) {
        Moments viscous;
        viscous.add(blocks, 1.0 - shape_drag_rules.thin_fluid / fluid.drag);
        resistance.add(viscous);
    }
    drag.at_rest = resistance.load_in(flow);
    return drag;
}

}  // namespace unmoor

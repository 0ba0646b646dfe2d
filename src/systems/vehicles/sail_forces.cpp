#include "systems/vehicles/sail_forces.hpp"

#include <numbers>
#include "systems/hulls/state.hpp"

namespace unmoor {
namespace {

struct SailRules {
    /// Cloth gives its strength in this wind (m/s).
    double standard_wind = 10.0;
    /// A sail is full when the wind meets it at this angle, which is 12°.
    double full_attack = 0.21;
    /// Cloth that is edge on to the wind flaps, with this share of the force that it has when square to it.
    double flapping = 0.25;
    /// The share of its force that a sheet loses just behind another, and the widths of that one after which it is
    /// half.
    double shelter = 0.85;
    double wake_widths = 4.0;
    /// Only so many of the largest sheets give shelter, so that the cost does not go with the square of their number.
    size_t most_sheltering = 32;
    /// However much sail there is, it is eased to what would heel the hull by this angle, or pitch it by that.
    double most_heel = 0.33;
    double most_pitch = 0.08;
    /// Between these angles of actual heel, 13° and 23°, the rest is spilled too. The crew sees it coming by some
    /// seconds.
    double spilling_from = 0.22;
    double spilled_at = 0.4;
    double foresight = 0.4;
    /// Out of the water, a group's righting arm is taken as this share of its width. Its edge is at 0.5.
    double dry_arm = 0.15;
    /// Metres. A hull that is unstable upright still carries a little sail.
    double least_metacentric_height = 0.1;
};
constexpr SailRules sail_rules;

/// The length that two stretches share, whose middles are `apart`.
double shared_length(double one, double other, double apart) {
    return std::clamp((one + other) / 2.0 - std::abs(apart), 0.0, std::min(one, other));
}

/// The share of the wind's force that reaches a sheet. The layers of one sheet shelter each other wholly.
double exposure_of(const ClothSheet& sheet, std::span<const ClothSheet> sheets, Vec3 flow) {
    double exposure = std::min(1.0, 1.0 / sheet.fullness);
    const double level = std::hypot(flow.x, flow.z);
    if (level < 1e-6) return exposure;
    for (const ClothSheet& other : sheets.first(std::min(sheets.size(), sail_rules.most_sheltering))) {
        const Vec3 off = sheet.center - other.center;
        const double behind = (off.x * flow.x + off.z * flow.z) / level;
        if (behind <= 0.0) continue;
        const double aside = (off.x * flow.z - off.z * flow.x) / level;
        const double covered = shared_length(sheet.width, other.width, aside) *
                               shared_length(sheet.height, other.height, off.y) / (sheet.width * sheet.height);
        const double in_line = behind * behind / (behind * behind + aside * aside);
        const double wakes = behind / (sail_rules.wake_widths * std::min(other.width, other.height));
        exposure *=
            1.0 - sail_rules.shelter * std::min(1.0, other.fullness) * covered * in_line / (1.0 + wakes * wakes);
    }
    return exposure;
}

}  // namespace

Vec3 trimmed_draw(Vec3 flow, Vec3 ahead, const Sheeting& sheeting) {
    const double along = glm::dot(flow, ahead);
    const Vec3 across = flow - ahead * along;
    const double sideways = glm::length(across);
    const double off_the_bow = std::atan2(sideways, -along);
    const double boom = std::clamp(off_the_bow - sail_rules.full_attack * sheeting.attack_share, sheeting.closest,
                                   std::numbers::pi / 2.0);
    const double fill =
        std::clamp((off_the_bow - sheeting.closest) / sail_rules.full_attack, sheeting.luffs ? 0.0 : -1.0, 1.0);
    return (ahead * std::sin(boom) + across * (std::cos(boom) / std::max(sideways, 1e-9))) * fill;
}

Vec3 fixed_draw(Vec3 flow, const ClothPatch& patch) {
    return glm::mix(flow * Vec3(patch.facing_x, 0.0, 1.0 - patch.facing_x), flow, sail_rules.flapping);
}

physics::Load wind_load(const World& world, const Group& group, Vec3 wind, double share, const DrawRule& rule) {
    const std::vector<ClothSheet>& sheets = group.get<Cloth>().sheets(group.grid);
    const Pose& pose = group.record.pose;
    const Quat to_grid = glm::conjugate(pose.rotation);
    const Vec3 passing = to_grid * (wind - group.record.velocity.linear);
    const Vec3 spin = to_grid * group.record.velocity.spin;
    const Mat3 turning = glm::inverse(group.mass.inertia);
    physics::Load load;
    // How fast (1/s) the forces would bring the cloth to the speed of the air.
    double stiffness = 0.0;
    for (const ClothSheet& sheet : sheets) {
        const double exposure = share * exposure_of(sheet, sheets, passing);
        for (const ClothPatch& patch : sheet.patches) {
            const Vec3 arm = patch.center - group.mass.center;
            const Vec3 apparent = passing - glm::cross(spin, arm);
            const Vec3 force = rule(patch, apparent / sail_rules.standard_wind) * (patch.strength * exposure);
            if (force == Vec3(0.0) || world.terrain.fluid(cell_of(pose.to_world(patch.center)))) continue;
            const Vec3 torque = glm::cross(arm, force);
            load.force += force;
            load.torque += torque;
            stiffness += (glm::dot(force, force) / group.mass.mass + glm::dot(torque, turning * torque)) /
                         std::max(glm::length(force) * glm::length(apparent), 1e-9);
        }
    }
    // A tick is long for light cloth. Taken at the velocity that the tick ends with, the force cannot overshoot.
    const double implicit = 1.0 / (1.0 + stiffness * tick_seconds);
    return {pose.rotation * load.force * implicit, pose.rotation * load.torque * implicit};
}

double unspilled_share(const World& world, const Group& group, const physics::Load& load) {
    const SailRules& rules = sail_rules;
    const Quat& rotation = group.record.pose.rotation;
    const Vec3 up = rotation * Vec3(0, 1, 0);
    const GridBounds box = bounds_of(group.grid.bounds());
    const std::optional<FloatMemory>& afloat = group.get<HullState>().afloat;
    const bool floats = afloat && afloat->displaced > 0.5 * group.mass.mass;
    // The ground holds it at its foot, and water about half way from there to its centre of mass.
    const double pivot = (group.mass.center.xyz.y - box.min.xyz.y) * (floats ? 0.5 : 1.0);
    const Vec3 tipping = (load.torque + glm::cross(up * pivot, load.force)) * Vec3(1, 0, 1);
    if (glm::length(tipping) < 1e-9) return 1.0;

    // The righting arms (m) against turning about the grid's x and z. A hull's metacentric height is that about its
    // length, and about its beam it is near to its length.
    const Vec3 size = box.half_size() * 2.0;
    Vec3 arms = Vec3(size.z, 1.0, size.x) * rules.dry_arm;
    if (floats) {
        const double heeling = rules.most_heel * std::max(afloat->metacentric_height, rules.least_metacentric_height);
        const Vec3 extent(group.mass.inertia[2][2], 0.0, group.mass.inertia[0][0]);
        const int along = extent.x > extent.z ? 0 : 2;
        arms[along] = heeling;
        arms[2 - along] = std::max(heeling, rules.most_pitch * size[along]);
    }
    const double weight = group.mass.mass * std::max(world.gravity(), 1e-3);
    const double pressed = glm::length(glm::conjugate(rotation) * tipping / arms) / weight;

    const Vec3 axis = glm::normalize(tipping);
    const double heel = std::atan2(glm::dot(glm::cross(Vec3(0, 1, 0), up), axis), up.y) +
                        rules.foresight * glm::dot(group.record.velocity.spin, axis);
    // The limit is a soft one, so that more sail always gives a little more.
    return std::clamp((rules.spilled_at - heel) / (rules.spilled_at - rules.spilling_from), 0.0, 1.0) /
           std::cbrt(1.0 + pressed * pressed * pressed);
}

}  // namespace unmoor

#include "systems/vehicles/hauling.hpp"

#include "systems/fluids/fluid_probe.hpp"
#include "systems/hulls/ballasting.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/state.hpp"
#include "systems/hulls/swell.hpp"
#include "systems/hulls/trim.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/slipway.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Metres, seconds and ticks.
struct HaulRules {
    double speed = 2.0;
    double spin = 0.5;
    /// The speed that it aims for, for each metre or radian that is left.
    double gain = 4.0;
    /// It makes up a difference of speed in this time, by no more than this acceleration.
    double response = 0.1;
    double max_acceleration = 4.0;
    double max_cargo_lift = 30.0;
    /// A waypoint is reached from this near.
    double tolerance = 0.1;
    /// What is left of a leg may take a little over its time, and this much more.
    u64 spare_ticks = 80;
};
constexpr HaulRules haul_rules;

Vec3 no_longer_than(Vec3 v, double limit) {
    return v * (limit / std::max(limit, glm::length(v)));
}

u64 deadline_for(const World& world, const Group& group, WorldPos waypoint) {
    const double seconds = glm::length(waypoint - group.center()) / haul_rules.speed;
    return world.record.tick + static_cast<u64>(1.2 * seconds * ticks_per_second) + haul_rules.spare_ticks;
}

void end_haul(World& world, Group& group, std::string news) {
    group.find<Craft>()->haul.reset();
    if (const Actor* player = world.find_player(group.holder)) tell(world, *player, std::move(news));
}

}  // namespace

bool is_aground(const World& world, const Group& group) {
    const auto* craft = group.find<Craft>();
    if (!craft || !craft->has(vehicle_part::helm) || craft->bears_itself() || craft->haul) return false;
    if (group.record.driven || group.held || glm::length(group.record.velocity.linear) > 0.5) return false;
    if (!is_in_fluid(group)) return true;
    const std::optional<Waterline> sea = sea_around(world, group);
    const bool is_submerged = sea && sea->height >= group.grid.world_bounds().max.xyz.y;
    // A ship is light on a crest.
    const double least_borne = 0.9 - 0.3 * group.get<Seaway>().reach;
    return !is_submerged && group.record.load.force.y < least_borne * group.mass.mass * world.gravity();
}

Result<> start_haul(World& world, Group& group, const Actor& player) {
    if (!is_aground(world, group)) return fail("it is not aground");
    for (const JointId id : joints_of(world, group.record.id)) {
        const JointRecord& joint = world.joints.all.at(id).record;
        if (joint.ends[0].volume != VolumeId::world && joint.ends[1].volume != VolumeId::world) continue;
        return joint.role == JointRole::anchor ? fail("the anchor is down") : fail("it is joined to the ground");
    }
    survey_now(world, group);
    double mass = group.mass.mass;
    for (const Pool& pool : group.grid.hold.pools) mass += pool.volume * (*world.content)[pool.fluid].density;
    const std::optional<double> waterline =
        floating_waterline(group.grid, *group.get<HullState>().hull, mass / TrimRules().water_density);
    if (!waterline) {
        const Vessel vessel{group.grid, *group.get<HullState>().hull};
        const auto floats = [&](double kg) { return vessel.waterline_for(kg / TrimRules().water_density).has_value(); };
        if (floats(group.mass.mass)) return fail("it would sink: bail it first");
        const double blocks = group.sums.blocks().total * std::min(group.record.trim.density_scale, 1.0);
        if (player.record.mode != GameMode::survival || floats(blocks)) return fail("it would sink: Trim it first");
        return fail("it is better off ashore. {}", why_it_sinks(vessel, blocks));
    }

    const Quat upright = glm::angleAxis(heading_of(group.record.pose.rotation), Vec3(0, 1, 0));
    UNMOOR_LET(waypoints, find_slipway(world, group, upright, *waterline, player.agent()));
    std::ranges::reverse(waypoints);
    const u64 deadline = deadline_for(world, group, waypoints.back());
    group.find<Craft>()->haul = Haul{.waypoints = std::move(waypoints), .rotation = upright, .deadline = deadline};
    group.holder = player.record.name;
    world.space.wake(group.body);
    return {};
}

physics::Load run_haul(World& world, Group& group) {
    Haul& haul = *group.find<Craft>()->haul;
    if (group.held || group.record.driven || world.record.tick > haul.deadline) {
        end_haul(world, group, "The launch has stopped: something is in the way");
        return {};
    }
    if (glm::length(haul.waypoints.back() - group.center()) < haul_rules.tolerance) {
        haul.waypoints.pop_back();
        if (haul.waypoints.empty()) {
            end_haul(world, group, "It is afloat");
            return {};
        }
        haul.deadline = deadline_for(world, group, haul.waypoints.back());
    }
    group.record.calm_ticks = 0;
    group.held_at = world.record.tick;

    const Velocity& now = group.record.velocity;
    const Vec3 lacking =
        no_longer_than((haul.waypoints.back() - group.center()) * haul_rules.gain, haul_rules.speed) - now.linear;
    const Vec3 acceleration = no_longer_than(lacking / haul_rules.response, haul_rules.max_acceleration);
    haul.cargo_lift = std::clamp(haul.cargo_lift + acceleration.y * 0.1, 0.0, haul_rules.max_cargo_lift);
    const double lift = world.gravity() * group.kind->body.gravity_factor + haul.cargo_lift;

    const Quat turn = haul.rotation * glm::conjugate(group.record.pose.rotation);
    const Vec3 angle = Vec3(turn.x, turn.y, turn.z) * std::copysign(2.0, turn.w);
    const Vec3 spin = no_longer_than(angle * haul_rules.gain, haul_rules.spin);
    // The water's own load is taken out, so that the boat goes in as steadily as it came.
    return {(acceleration + Vec3(0.0, lift, 0.0)) * group.mass.mass - group.record.load.force,
            group.world_inertia() * (spin - now.spin) / haul_rules.response - group.record.load.torque};
}

}  // namespace unmoor

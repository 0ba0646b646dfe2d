#include "systems/hulls/buoyancy.hpp"

#include "systems/fluids/sea_chart.hpp"
#include "systems/hulls/dive.hpp"
#include "systems/hulls/drag.hpp"
#include "systems/hulls/flooding.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/immersion.hpp"
#include "systems/hulls/riders.hpp"
#include "systems/hulls/soaking.hpp"
#include "systems/hulls/splash_ring.hpp"
#include "systems/hulls/state.hpp"
#include "systems/hulls/swell.hpp"
#include "world/moments.hpp"

namespace unmoor {
namespace {

constexpr Vec3 skyward(0, 1, 0);
/// Slows a sample's rise and fall, per second and per kg that it displaces.
constexpr double heave_damping = 6.0;

constexpr u64 splash_ticks = 8;
/// m/s, of the loudest splash.
constexpr double greatest_splash = 14.0;

/// An immersion as the equations of motion take it: from the centre of mass, in the world's axes.
struct Forces {
    /// kg: lift, less the weight of riders and of the fluid aboard.
    Moments lift;
    Moments carried;
    /// With the damping of its rise and fall.
    Drag drag;
};

Forces forces_of(const World& world, const Immersion& wet, const Group& group, const Swell& swell) {
    const Burden riders = burden_on(world, group);
    const double gravity = world.gravity();
    const auto seen = [&](const Moments& sums) {
        return sums.seen_from(group.mass.center.xyz, glm::mat3_cast(group.record.pose.rotation));
    };
    Moments lift = wet.displaced;
    lift.add(wet.carried, group.held ? 0.0 : -1.0);
    lift.add({riders.mass, riders.moment}, -1.0);
    Moments heave;
    heave.add(wet.buoyant, heave_damping);
    if (group.get<Dive>().is_under_way && heave.total > 0.0) {
        // A submarine's rise and fall is damped only by the waves that it makes, at half the critical rate.
        const double waves = std::sqrt(std::max(0.0, gravity) * wet.waterplane.total * group.mass.mass);
        heave.add_point(std::min(0.0, waves - heave.total), heave.center());
    }
    Drag drag = drag_on(group, wet);
    if (swell.roughness() > 0.0) {
        // It is the rise and fall against the water that is damped, or a hull would lag behind each wave and be buried.
        Resistance damping;
        damping.add_along(skyward, seen(heave));
        const physics::Load lifted = damping.load_in(flow_around(group, wet));
        drag.at_rest.force += lifted.force * swell.roughness();
        drag.at_rest.torque += lifted.torque * swell.roughness();
    }
    // At the surface, lift is a spring. The lift that a tick's motion will add or lose counts as damping.
    heave.add(wet.waterplane, gravity * tick_seconds);
    drag.resistance.add_along(skyward, seen(heave));
    return {seen(lift), seen(wet.carried), drag};
}

/// How far (m) the metacentre lies over the centre of mass, for a heel about the worst axis.
double metacentric_height(const Immersion& wet, const Forces& forces, const Group& group) {
    Moments waterplane = wet.waterplane;
    waterplane.add(wet.awash, -1.0);
    const Mat3 turn = glm::mat3_cast(group.record.pose.rotation);
    const Mat3 spread = turn * (waterplane.spread() - wet.free_surface) * glm::transpose(turn);
    return (forces.lift.first.y + least_level_spread(spread)) / (group.mass.mass + wet.carried.total);
}

void splash(World& world, Group& group, const Immersion& wet) {
    if (wet.splashes.empty() || (group.get<HullState>().splashed_at &&
                                 world.record.tick < *group.get<HullState>().splashed_at + splash_ticks)) {
        return;
    }
    group.get<HullState>().splashed_at = world.record.tick;
    const double size = std::cbrt(static_cast<double>(group.grid.block_count()));
    for (const Splash& each : wet.splashes) {
        const double force = std::clamp(each.speed / greatest_splash * std::sqrt(size), 0.2, 1.0);
        world.emit(EffectMade{
            splash_effect(*world.content, each.fluid, VolumeId::world, GridPos(each.at.xyz), force, size), each.at});
    }
}

/// What two readings agree on: on each axis the one nearer to 0, and 0 if their signs differ.
Vec3 steady_part(Vec3 a, Vec3 b) {
    return glm::clamp(a, glm::min(b, 0.0), glm::max(b, 0.0));
}

/// Damping is taken at the velocity that the tick ends with. Taken at the one it starts with, it would fling
/// light blocks about. That makes a linear system in the six velocities, solved here in blocks of three. The fluid
/// aboard enters it as mass that must be brought from the one velocity to the other.
///
/// That velocity also depends on contacts, or a laden ship at rest would seem about to rise, be damped for it,
/// and lie too deep. A push that lasted the last two ticks is taken to last this one; a blow is not.
FloatMemory resolve(const Forces& wet, Group& group, double gravity) {
    constexpr double dt = tick_seconds;
    const double mass = group.mass.mass;
    const double fall = group.held ? 0.0 : gravity * group.kind->body.gravity_factor;
    const Mat3 inertia = group.world_inertia();
    const Velocity& now = group.record.velocity;
    const FloatMemory memory = group.get<HullState>().afloat.value_or(FloatMemory{now, {}});
    const Velocity surprise{now.linear - memory.expected.linear, now.spin - memory.expected.spin};
    const Velocity push{steady_part(surprise.linear, memory.surprise.linear),
                        steady_part(surprise.spin, memory.surprise.spin)};

    Resistance carried;
    carried.add(wet.carried);
    const Resistance& drag = wet.drag.resistance;
    const Mat3 linear = Mat3(mass) + carried.linear + drag.linear * dt;
    const Mat3 coupling = carried.coupling + drag.coupling * dt;
    const Mat3 angular = inertia + carried.angular + drag.angular * dt;
    const Vec3 momentum = (now.linear + push.linear) * mass +
                          skyward * (dt * (gravity * wet.lift.total - fall * mass)) + wet.drag.at_rest.force * dt +
                          now.linear * wet.carried.total + glm::cross(now.spin, wet.carried.first);
    const Vec3 angular_momentum = inertia * (now.spin + push.spin) + wet.drag.at_rest.torque * dt +
                                  glm::cross(wet.lift.first, skyward) * (dt * gravity) +
                                  wet.carried.inertia() * now.spin + glm::cross(wet.carried.first, now.linear);

    const Mat3 inverse = glm::inverse(linear);
    const Mat3 lever = glm::transpose(coupling) * inverse;
    const Vec3 spin = glm::inverse(angular - lever * coupling) * (angular_momentum - lever * momentum);
    const Velocity expected{inverse * (momentum - coupling * spin) - push.linear, spin - push.spin};
    group.record.load = {((expected.linear - now.linear) / dt + skyward * fall) * mass,
                         inertia * (expected.spin - now.spin) / dt};
    return {expected, surprise};
}

/// The solver slows every body in proportion to its mass. On a ship that would be more than all the drag of its hull.
void cancel_body_damping(Group& group, const FloatMemory& memory) {
    // All of it goes once the fluid bears half of the group's weight.
    const double floating_mass = std::min(group.mass.mass, 2.0 * memory.displaced);
    group.record.load.force +=
        memory.expected.linear * Vec3(1, 0, 1) * (floating_mass * group.kind->body.linear_damping);
}

}  // namespace

void float_group(World& world, Group& group) {
    follow_seaway(world, group);
    const bool stays_dry = !group.find<Seaway>() && !std::as_const(group).get<HullState>().hull &&
                           !is_in_fluid(group) && !group.grid.hold.shape &&
                           !may_be_wet(world.terrain, cells_of(group.grid.world_bounds()));
    if (stays_dry) return;
    tend_hull(world, group);
    note_sound_hull(group);
    const Swell swell = group.record.driven ? Swell() : Swell(world, group);
    average_seaway(group, swell);
    if (flood_group(world, group, swell)) group.record.calm_ticks = 0;
    soak_blocks(world, group);
    const Immersion wet = group.record.driven ? Immersion() : immerse(world, group, swell);
    if (!wet.any()) {
        group.get<HullState>().afloat.reset();
        group.record.load = {};
        return;
    }
    const Forces forces = forces_of(world, wet, group, swell);
    FloatMemory memory = resolve(forces, group, world.gravity());
    memory.swaying = swell.reach() > 0.0;
    memory.displaced = wet.displaced.total;
    memory.waterplane = wet.waterplane.total;
    memory.current = forces.drag.current;
    memory.metacentric_height = metacentric_height(wet, forces, group);
    if (group.kind->drags_by_shape) cancel_body_damping(group, memory);
    group.get<HullState>().afloat = memory;
    splash(world, group, wet);
}

}  // namespace unmoor

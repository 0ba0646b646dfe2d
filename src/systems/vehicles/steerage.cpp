#include "systems/vehicles/steerage.hpp"

#include "systems/hulls/dive.hpp"
#include "systems/hulls/state.hpp"
#include "systems/vehicles/craft_power.hpp"
#include "systems/vehicles/thrust.hpp"
#include "systems/vehicles/wired_parts.hpp"

namespace unmoor {

namespace {

struct TankRules {
    /// The share by which ballast tanks fill in a tick.
    double flooding_step = 0.025;
    /// m/s, up or down. It is slow enough to meet the sea bed without damage.
    double climb = 1.8;
    /// The height that it holds is the one at which it has slowed to this.
    double holding_speed = 0.1;
    /// The m/s that it aims for, for each metre that it is off; and the m/s² for each m/s.
    double height_gain = 0.3;
    double speed_gain = 1.5;
    /// The water is pumped as far toward the high end as it will go at this tilt (radians).
    double trimming_tilt = 0.05;
};
constexpr TankRules tank_rules;

/// Speeds in m/s, accelerations in m/s², and rates of decay for each second.
struct WayRules {
    /// With a helm alone: ahead, the most that it gains, and how fast its ends swing.
    double sculling_speed = 2.0;
    double sculling = 1.0;
    double swing_speed = 1.5;
    /// rad/s and rad/s², with a helm alone; rad/s with rudders.
    double slow_turn = 0.15;
    double slow_turning = 0.25;
    double fast_turn = 0.6;
    double cornering = 4.0;
    /// Of its motion while it parks.
    double parking = 0.8;
};

constexpr WayRules way_rules;

/// Turns all rudders that are in the water by one angle: that which gives the rate of turn asked for, if any does.
void work_rudders(Handling& handling, double slow_rate) {
    const WayRules& rules = way_rules;
    const Group& group = handling.group;
    const Vec3 current = group.get<HullState>().afloat.value_or(FloatMemory()).current;
    // Newtons to the right, at a place, when the helm is hard over to the left.
    std::vector<std::pair<double, GridPos>> blades;
    double most = 0.0;
    for (const VehiclePart& rudder : handling.craft.of(vehicle_part::rudder)) {
        if (!handling.is_wet(rudder.cell) || wired_part_at(group, rudder.cell)) continue;
        const WorldPos at = group.record.pose.to_world(center_of(rudder.cell));
        const double force = rudder.strength * std::abs(glm::dot(group.velocity_at(at) - current, handling.ahead));
        const double arm = glm::dot(at - group.center(), handling.ahead);
        blades.emplace_back(arm < 0.0 ? force : -force, center_of(rudder.cell));
        most += force * std::abs(arm);
    }
    if (most <= 0.0) return;
    const double flow = std::max(std::abs(glm::dot(handling.velocity - current, handling.ahead)), 1e-9);
    const double rate =
        std::max(slow_rate, std::min({rules.fast_turn, flow / handling.length, rules.cornering / flow}));
    const double share = std::clamp(handling.torque_to_turn(-handling.controls.right * rate) / most, -1.0, 1.0);
    for (const auto& [force, at] : blades) handling.push(handling.right * (share * force), at);
}

/// By what share the tanks should fill to give the rate of climb asked for, or with none to hold the depth.
double flooding_wanted(const Handling& handling, Dive& dive, double capacity) {
    const TankRules& rules = tank_rules;
    const double climb = handling.velocity.y;
    const double height = handling.group.center().xyz.y;
    if (handling.controls.up != 0.0F) {
        dive.height.reset();
    } else if (!dive.height && std::abs(climb) < rules.holding_speed) {
        dive.height = height;
    }
    const double wanted =
        dive.height ? (*dive.height - height) * rules.height_gain : handling.controls.up * rules.climb;
    const double lacking = std::clamp(wanted, -rules.climb, rules.climb) - climb;
    // The m/s² of full tanks. It asks for no more than the pumps can take back by the time that it has the speed.
    const double authority = std::max(capacity * handling.world.gravity() / handling.mass, 1e-9);
    const double most = std::sqrt(authority * rules.flooding_step / tick_seconds * std::abs(lacking));
    // Going by the acceleration that it has, it finds its own neutral weight, whatever it carries.
    return ((climb - dive.climb) / tick_seconds - std::clamp(lacking * rules.speed_gain, -most, most)) / authority /
           2.0;
}

/// Where the water in the tanks lies: as near to where it levels the boat as they have room for.
GridPos water_in_tanks(const Handling& handling, const Moments& tanks, double flooded) {
    const Vec3 sky = glm::conjugate(handling.group.record.pose.rotation) * Vec3(0, 1, 0);
    Vec3 place = tanks.center();
    for (const int axis : {0, 2}) {
        const double reach = std::sqrt(std::max(0.0, tanks.spread()[axis][axis] / tanks.total)) *
                             std::min(1.0, (1.0 - flooded) / flooded);
        const double wanted = handling.group.mass.center.xyz[axis] + reach * sky[axis] / tank_rules.trimming_tilt;
        place[axis] = std::clamp(wanted, place[axis] - reach, place[axis] + reach);
    }
    return GridPos(place);
}

}  // namespace

void make_way(Handling& handling) {
    const WayRules& rules = way_rules;
    const Vec3 level(1, 0, 1);
    const double slow_rate = std::min(rules.slow_turn, 2.0 * rules.swing_speed / handling.length);
    const double most_torque = glm::dot(handling.up, handling.inertia * handling.up) * rules.slow_turning;
    if (!handling.manned) {
        if (!handling.group.get<Steering>().under_way || is_under_thrust(handling.world, handling.group)) return;
        handling.accelerate(handling.velocity * level * -rules.parking);
        handling.load.torque += handling.up * std::clamp(handling.torque_to_turn(0.0), -most_torque, most_torque);
        return;
    }
    const double throttle = handling.controls.forward;
    const double lacking = 2.0 * (throttle * rules.sculling_speed - handling.speed);
    if (lacking * throttle > 0.0) {
        const double most = rowing_acceleration(handling, rules.sculling);
        handling.accelerate(handling.ahead * level * std::clamp(lacking, -most, most));
    }
    const double torque = handling.torque_to_turn(-handling.controls.right * slow_rate);
    // It does not hold back a turn that rudders or engines make.
    if (torque * handling.controls.right <= 0.0) {
        const double most = rowing_torque(handling, most_torque);
        handling.load.torque += handling.up * std::clamp(torque, -most, most);
    }
    work_rudders(handling, slow_rate);
}

void flood_tanks(World& world, Handling& handling, Steering& steering) {
    const Moments& tanks = handling.craft.sum(vehicle_part::ballast);
    if (tanks.total <= 0.0 && steering.flooded == 0.0 && !handling.group.get<Dive>().is_under_way) return;
    Dive& dive = world.groups.at(handling.group.record.id).get<Dive>();
    const std::optional<FloatMemory>& wet = handling.group.get<HullState>().afloat;
    const bool is_submerged = wet && wet->waterplane == 0.0;
    const bool is_wanted_down =
        handling.controls.up < 0.0F || is_submerged || (steering.flooded > 0.0 && handling.controls.up == 0.0F);
    double change = -1.0;
    if (handling.manned && wet && is_wanted_down && tanks.total > 0.0) {
        change = flooding_wanted(handling, dive, tanks.total);
    } else {
        dive.height.reset();
    }
    change = std::clamp(change, -tank_rules.flooding_step, tank_rules.flooding_step);
    steering.flooded = std::clamp(steering.flooded + change, 0.0, tanks.total > 0.0 ? 1.0 : 0.0);
    dive.is_under_way = steering.flooded > 0.0 || (dive.is_under_way && is_submerged);
    dive.climb = handling.velocity.y;
    if (steering.flooded > 0.0) {
        handling.push({0.0, -tanks.total * steering.flooded * world.gravity(), 0.0},
                      water_in_tanks(handling, tanks, steering.flooded));
    }
}

std::string trouble_with_tanks(const Handling& handling) {
    const std::optional<FloatMemory>& wet = handling.group.get<HullState>().afloat;
    const bool stays_up = wet && wet->waterplane > 0.0 && std::abs(handling.velocity.y) < tank_rules.holding_speed;
    if (!stays_up || handling.group.get<Steering>().flooded < 1.0 || handling.controls.up >= 0.0F) return "";
    return "Too buoyant to dive: shut its hatches and Trim it, or add ballast tanks";
}

}  // namespace unmoor

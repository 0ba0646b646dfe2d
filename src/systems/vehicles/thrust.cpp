#include "systems/vehicles/thrust.hpp"

#include "systems/hulls/state.hpp"
#include "systems/hulls/swell.hpp"
#include "systems/vehicles/aerodynamics.hpp"
#include "systems/vehicles/craft_power.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/wired_parts.hpp"
#include "systems/weather/weather.hpp"
#include "world/events.hpp"

namespace unmoor {
namespace {

struct ThrustRules {
    /// The most m/s² that the parts along one axis give together, by `Thrust::Against`. In air it is enough to lift a
    /// group, and in water little enough that a hull does not leap out.
    std::array<double, 3> most{20.0, 20.0, 4.0};
    /// A script is asked at least once a second, so a setting that is this old is that of a mod that has stopped.
    u64 lasting_ticks = 40;
};
constexpr ThrustRules thrust_rules;

Thrust thrust_of_part(const Group& group, const VehiclePart& part) {
    return group.grid.content()[group.grid.block(part.cell)].type->thrust.value_or(Thrust());
}

bool is_scripted_part(const World& world, const Group& group, const VehiclePart& part) {
    return world.registry.get<ScriptedThrust>().blocks.contains(
        (*world.content)[group.grid.block(part.cell)].type->name);
}

/// Null unless it is running.
const ThrustSetting* thrust_setting_at(const World& world, const Group& group, Cell cell) {
    const std::vector<ThrustSetting>& running = group.get<ThrustSettings>().running;
    const auto found = std::ranges::lower_bound(running, cell, {}, &ThrustSetting::cell);
    return found != running.end() && found->cell == cell && found->until >= world.record.tick ? &*found : nullptr;
}

/// Holds the parts to the acceleration that `ThrustRules` allows.
class ThrustGovernor {
public:
    explicit ThrustGovernor(const Handling& handling) : mass_(handling.mass) {
        for (const VehiclePart& part : handling.craft.of(vehicle_part::thrust)) {
            totals_[raw(thrust_of_part(handling.group, part).against)][axis_of(part.facing)] += part.strength;
        }
    }

    /// The newtons that a part gives at full power and at rest.
    double strength_of(const VehiclePart& part, const Thrust& thrust) const {
        const size_t medium = raw(thrust.against);
        return part.strength * std::min(1.0, thrust_rules.most[medium] * mass_ / totals_[medium][axis_of(part.facing)]);
    }

private:
    double mass_;
    std::array<std::array<double, 3>, 3> totals_{};
};

void note_thrust_group(World& world, VolumeId id) {
    const Group* group = std::as_const(world).find_group(id);
    const Craft* craft = group ? group->find<Craft>() : nullptr;
    if (craft && craft->has(vehicle_part::thrust)) world.get<ThrustGroups>().groups.insert(id);
}

}  // namespace

bool ThrustSettings::is_plausible() const {
    return std::ranges::is_sorted(running, {}, &ThrustSetting::cell) &&
           std::ranges::all_of(running, [](const ThrustSetting& each) {
               return std::abs(each.power) <= 1.0 && glm::length(each.push) <= 1.001;
           });
}

ThrustReading read_thrust_part(const World& world, const Group& group, const VehiclePart& part) {
    using enum Thrust::Against;
    const Thrust::Against against = thrust_of_part(group, part).against;
    const WorldPos at = group.record.pose.to_world(center_of(part.cell));
    // As for a propeller, it is enough that its lower part is under water.
    const bool is_wet = is_in_sea(world, group, at - Vec3(0, 0.3, 0));
    const Vec3 medium = is_wet ? group.get<HullState>().afloat.value_or(FloatMemory()).current : wind_of(world);
    const Craft* craft = group.find<Craft>();
    return {.direction = group.record.pose.rotation * Vec3(offset_of(opposite(part.facing))),
            .flow = medium - group.velocity_at(at),
            .is_wet = is_wet,
            .can_push = against == nothing || is_wet == (against == water),
            .power = craft ? power_of(group, *craft, part) : 0.0};
}

void set_thrust(World& world, VolumeId id, const VehiclePart& part, double power, Vec3 push) {
    const Group* seen = std::as_const(world).find_group(id);
    const bool runs = power != 0.0 || push != Vec3(0.0);
    // A group whose parts stay off is not written to, and so not saved again.
    if (!seen || (!runs && seen->get<ThrustSettings>().running.empty())) return;
    Group& group = world.groups.at(id);
    std::vector<ThrustSetting>& running = group.get<ThrustSettings>().running;
    auto place = std::ranges::lower_bound(running, part.cell, {}, &ThrustSetting::cell);
    if (place == running.end() || place->cell != part.cell) place = running.insert(place, {part.cell});
    if (!runs) {
        running.erase(place);
        return;
    }
    *place = {part.cell, std::clamp(power, -1.0, 1.0), push / std::max(1.0, glm::length(push)),
              world.record.tick + thrust_rules.lasting_ticks};
    if (read_thrust_part(world, group, part).can_push) world.space.wake(group.body);
}

void run_thrust_parts(World& world, Handling& handling, Steering& /*steering*/, Craft& craft) {
    if (!craft.has(vehicle_part::thrust)) return;
    Group& group = world.groups.at(handling.group.record.id);
    if (auto* settings = group.find<ThrustSettings>()) {
        std::erase_if(settings->running, [&](const ThrustSetting& each) { return each.until < world.record.tick; });
    }
    const ThrustGovernor governor(handling);
    // A plane is sheltered from some of the wind, and its engines go by what its wings feel.
    const Vec3 unfelt = wind_of(world) - wind_felt_by(handling);
    for (const VehiclePart& part : craft.of(vehicle_part::thrust)) {
        const ThrustSetting* setting = thrust_setting_at(world, group, part.cell);
        if (!setting && is_scripted_part(world, group, part)) continue;
        const ThrustReading reading = read_thrust_part(world, group, part);
        const Vec3 share =
            setting ? reading.direction * setting->power + setting->push : reading.direction * reading.power;
        if (!reading.can_push || glm::length(share) < 1e-9) continue;
        const Thrust thrust = thrust_of_part(group, part);
        const Vec3 arm = handling.arm_to(center_of(part.cell));
        const Vec3 velocity = thrust.against == Thrust::Against::nothing ? handling.velocity_at_arm(arm)
                              : reading.is_wet                           ? -reading.flow
                                                                         : unfelt - reading.flow;
        const double left = std::clamp(1.0 - glm::dot(velocity, glm::normalize(share)) / thrust.top_speed, 0.0, 1.0);
        const Vec3 force = share * governor.strength_of(part, thrust);
        const double powered = power_thrust_part(world, group, part, glm::length(force));
        if (powered == 0.0) continue;
        handling.push_at_arm(share * (governor.strength_of(part, thrust) * left * powered), arm);
        group.record.calm_ticks = 0;
    }
}

bool is_under_thrust(const World& world, const Group& group) {
    if (has_wired_throttle(group, group.get<Craft>(), vehicle_part::wired_engine)) return true;
    return std::ranges::any_of(group.get<ThrustSettings>().running,
                               [&](const ThrustSetting& each) { return each.until >= world.record.tick; });
}

AirThrust air_thrust_of(const Handling& handling) {
    const ThrustGovernor governor(handling);
    AirThrust sum;
    for (const VehiclePart& part : handling.craft.of(vehicle_part::thrust)) {
        const Thrust thrust = thrust_of_part(handling.group, part);
        if (thrust.against == Thrust::Against::water || axis_of(part.facing) != axis_of(handling.craft.ahead)) continue;
        sum.newtons += governor.strength_of(part, thrust);
        sum.loss += governor.strength_of(part, thrust) / thrust.top_speed;
    }
    return sum;
}

bool has_upright_thrust(const Craft& craft) {
    return std::ranges::any_of(craft.of(vehicle_part::thrust),
                               [](const VehiclePart& part) { return axis_of(part.facing) == 1; });
}

std::string trouble_with_thrust(const Handling& handling) {
    bool can_push = false;
    bool is_wet = false;
    for (const VehiclePart& part : handling.craft.of(vehicle_part::thrust)) {
        const ThrustReading reading = read_thrust_part(handling.world, handling.group, part);
        const bool runs = !is_scripted_part(handling.world, handling.group, part) ||
                          thrust_setting_at(handling.world, handling.group, part.cell);
        if (reading.can_push && (runs || std::abs(handling.controls.forward) < 1.0F)) return "";
        can_push |= reading.can_push;
        is_wet |= reading.is_wet;
    }
    return can_push ? "Its engines are not running"
           : is_wet ? "Its engines are in the water: mount them higher"
                    : "Its engines are out of the water";
}

void install_thrust(Registry& registry) {
    registry.add_component<ThrustSettings>();
    registry.listen<GroupAdded>([](World& world, GroupAdded& event) { note_thrust_group(world, event.group); });
    registry.listen<CellsChanged>([](World& world, CellsChanged& event) { note_thrust_group(world, event.volume); });
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { world.get<ThrustGroups>().groups.erase(event.group); });
}

}  // namespace unmoor

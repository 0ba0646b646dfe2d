#include "systems/vehicles/craft_power.hpp"

#include "systems/power/firebox.hpp"
#include "systems/power/power.hpp"

namespace unmoor {
namespace {

struct CraftPowerRules {
    /// Watts for each newton. One engine of 400 kW then drives two propellers, three air propellers or one thruster.
    std::array<std::pair<PartKind, double>, 3> engines{
        {{vehicle_part::propeller, 1.3}, {vehicle_part::air_propeller, 1.8}, {vehicle_part::thruster, 3.0}}};
    double mod_part = 1.8;
    /// A wheel takes this at least, and at speed so much for each m/s.
    double wheel = 2.5;
    double wheel_by_speed = 0.3;
    /// Of hot air. One burner of 300 kW then lifts 100 t.
    double balloon = 0.3;
    /// Watts that a craft under way always asks for, by which it learns whether it has any power.
    double idling = 500.0;
    /// Engines that steer are taken to use this share of their thrust for it.
    double steering = 0.2;
    /// The share of its lift that hot air keeps after a tick with no flame, and the m/s at which a cold craft sinks.
    double cooling = 0.995;
    double cold_sinking = 1.5;
    /// Newtons: a good crew at the oars.
    double oars = 8000.0;
};
constexpr CraftPowerRules craft_power_rules;
/// A mod's part that sees to its own fuel.
constexpr Behaviour self_powered{"self_powered"};

double draw_for_part(World& world, const Group& group, const VehiclePart& part, double watts) {
    return draw_power_or_stall({world, group.record.id, part.cell}, watts);
}

bool part_draws_power(const BlockType& type) {
    const auto& engines = craft_power_rules.engines;
    const PartKind kind = type.vehicle_part;
    return kind == vehicle_part::wheel || (kind == vehicle_part::thrust && !type.has(self_powered)) ||
           std::ranges::any_of(engines, [&](const auto& each) { return each.first == kind; });
}

}  // namespace

void power_engines(World& world, const Handling& handling, Craft& craft) {
    const CraftPowerRules& rules = craft_power_rules;
    const double lift_share = needs_power(world) ? handling.group.get<CraftPower>().lift_share : craft.lift_share;
    const VehiclePart* first = nullptr;
    double watts = 0.0;
    for (const auto& [kind, watts_per_newton] : rules.engines) {
        if (!craft.has(kind)) continue;
        const double governed = governed_share_of(handling, kind);
        const double steering = kind == vehicle_part::propeller ? 0.0 : rules.steering * handling.controls.right;
        for (const VehiclePart& part : craft.of(kind)) {
            if (!first) first = &part;
            const double share =
                is_lifting_engine(part)
                    ? lift_share
                    : governed * std::max(std::abs(power_of(handling.group, craft, part)), std::abs(steering));
            watts += share * part.strength * watts_per_newton;
        }
    }
    if (handling.group.get<Steering>().under_way) watts = std::max(watts, rules.idling);
    if (first) craft.power_share = draw_for_part(world, handling.group, *first, watts);
}

void power_wheels(World& world, const Handling& handling, Craft& craft) {
    const CraftPowerRules& rules = craft_power_rules;
    double newtons = 0.0;
    for (const physics::WheelInput& wheel : craft.wheel_orders) newtons += std::abs(wheel.drive);
    const double watts = std::max(newtons * std::max(rules.wheel, rules.wheel_by_speed * std::abs(handling.speed)),
                                  handling.manned ? rules.idling : 0.0);
    const double share = draw_for_part(world, handling.group, craft.of(vehicle_part::wheel).front(), watts);
    for (physics::WheelInput& wheel : craft.wheel_orders) wheel.drive *= share;
    craft.wheel_power = share * handling.controls.forward;
}

double power_wired_engine(World& world, const Group& group, const VehiclePart& part, double share) {
    const auto rate = std::ranges::find(craft_power_rules.engines, part.kind, &std::pair<PartKind, double>::first);
    return draw_for_part(world, group, part, share * part.strength * rate->second);
}

double power_thrust_part(World& world, const Group& group, const VehiclePart& part, double newtons) {
    if (!part_draws_power(*group.grid.content()[group.grid.block(part.cell)].type)) return 1.0;
    return draw_for_part(world, group, part, newtons * craft_power_rules.mod_part);
}

double hot_air_lift(Handling& handling, double asked) {
    handling.balloon_lift_asked = asked;
    if (!needs_power(handling.world)) return asked;
    // Cold balloons still act as a parachute, and bear the whole craft at one speed of descent.
    const double falling = std::max(0.0, -handling.velocity.y) / craft_power_rules.cold_sinking;
    return std::min(asked, std::max(handling.group.get<CraftPower>().hot_lift, handling.weight * falling));
}

void settle_craft_power(World& world, const Handling& handling, Group& group) {
    const CraftPowerRules& rules = craft_power_rules;
    CraftPower next{.lift_share = handling.craft.lift_share};
    if (handling.craft.has(vehicle_part::balloon)) {
        const double asked = std::min(handling.balloon_lift_asked, 2.0 * handling.weight);
        const std::optional<double> heat = fire_burners(world, group.record.id, asked * rules.balloon);
        const double sustained = heat.value_or(0.0) / rules.balloon;
        const double before = std::min(std::as_const(group).get<CraftPower>().hot_lift, handling.weight);
        // Air that could lift less than half of the craft counts as cold, so that it comes to rest.
        next.hot_lift = std::max(sustained, before > handling.weight / 2.0 ? before * rules.cooling : 0.0);
        next.has_burner = heat.has_value();
        next.lacks_heat = sustained < std::min(asked, handling.weight) || sustained == 0.0;
    }
    if (!needs_power(world)) return;
    group.get<CraftPower>() = next;
    // The pilot's help must not save up for a height that it cannot hold, and leap when the heat is back.
    if (auto& steering = group.get<Steering>(); next.lacks_heat && next.lift_share == 0.0 && steering.height) {
        steering.height = group.center().xyz.y;
        steering.extra_lift = 0.0;
    }
}

double rowing_acceleration(const Handling& handling, double usual) {
    return needs_power(handling.world) ? std::min(usual, craft_power_rules.oars / handling.mass) : usual;
}

double rowing_torque(const Handling& handling, double usual) {
    return needs_power(handling.world) ? std::min(usual, craft_power_rules.oars * handling.length / 2.0) : usual;
}

std::string power_readings(const Handling& handling) {
    const std::optional<PowerReport> report = power_report_of(handling.world, handling.group.record.id);
    std::string lines = report && report->available > 0.0 ? power_reading(*report) + "\n" : "";
    const bool has_burner = handling.group.get<CraftPower>().has_burner;
    if (!needs_power(handling.world) || (!report && !has_burner)) return lines;
    const Grid& grid = handling.group.grid;
    double engine_joules = 0.0;
    double engine_watts = 0.0;
    double burner_joules = 0.0;
    for (const Cell cell : grid.cells_with_data(grid.bounds())) {
        const BlockType& type = *grid.content()[grid.block(cell)].type;
        if (type.has(behaviour::burner)) burner_joules += fuel_energy_in(handling.world, grid, cell);
        if (!type.has(behaviour::engine)) continue;
        engine_joules += fuel_energy_in(handling.world, grid, cell);
        engine_watts += rating_of(type);
    }
    if (engine_joules > 0.0) lines += text("Fuel for {:.0f} min at full power\n", engine_joules / engine_watts / 60.0);
    if (burner_joules > 0.0 && has_burner && handling.weight > 0.0) {
        lines += text("Hot air for {:.0f} min\n", burner_joules / (handling.weight * craft_power_rules.balloon) / 60.0);
    }
    return lines;
}

std::string trouble_with_power(const Handling& handling) {
    if (!needs_power(handling.world)) return "";
    if (const auto& heat = handling.group.get<CraftPower>(); heat.lacks_heat) {
        return heat.has_burner ? "Its balloons are cooling: give its burner fuel, or add another"
                               : "Its balloons need a burner";
    }
    const std::optional<PowerReport> report = power_report_of(handling.world, handling.group.record.id);
    // A craft that has most of what it asks for says so only in its readings.
    constexpr double tolerable_share = 0.6;
    return report && report->available < tolerable_share * report->asked ? std::string(report->trouble) : "";
}

std::string missing_power(const World& world, std::span<const Cell> cells) {
    if (!needs_power(world)) return "";
    /// Of engines or of burners.
    struct Need {
        bool is_needed = false;
        bool is_there = false;
        bool has_fuel = false;
    };
    Need engines;
    Need burners;
    for (const Cell cell : cells) {
        const BlockType& type = *(*world.content)[world.terrain.block(cell)].type;
        engines.is_needed |= type.vehicle_part && part_draws_power(type);
        burners.is_needed |= type.vehicle_part == vehicle_part::balloon;
        const SourceKind kind = source_kind_of(type);
        if (kind == SourceKind::none || kind == SourceKind::pole) continue;
        Need& need = kind == SourceKind::burner ? burners : engines;
        need.is_there = true;
        need.has_fuel |= kind == SourceKind::generator || fuel_energy_in(world, world.terrain, cell) > 0.0;
    }
    std::string lines;
    if (engines.is_needed && !engines.has_fuel) {
        lines += engines.is_there ? "\nIts engine has no fuel" : "\nIt needs an engine to drive it";
    }
    if (burners.is_needed && !burners.has_fuel) {
        lines += burners.is_there ? "\nIts burner has no fuel" : "\nIts balloons need a burner";
    }
    return lines;
}

}  // namespace unmoor

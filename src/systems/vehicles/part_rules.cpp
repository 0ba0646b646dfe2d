#include "systems/vehicles/part_rules.hpp"

#include "systems/hulls/state.hpp"
#include "systems/vehicles/cranes.hpp"
#include "systems/vehicles/flight.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/sails.hpp"
#include "systems/vehicles/steerage.hpp"
#include "systems/vehicles/thrust.hpp"
#include "systems/vehicles/wired_parts.hpp"

namespace unmoor {

std::vector<PartRule> base_part_rules() {
    using namespace vehicle_part;
    return {
        {wheel,
         [](World& world, Handling& handling, Steering& steering, Craft& craft) {
             if (!craft.wheels.wheels.empty()) drive_wheels(world, handling, steering, craft);
         },
         true, true},
        {propeller, [](World&, Handling& handling, Steering&, Craft&) { run_water_propellers(handling); }, true},
        {thrust, run_thrust_parts},
        {wired_engine, run_wired_parts, true},
        {sail, [](World&, Handling& handling, Steering&, Craft&) { fill_sails(handling); }},
        {ballast,
         [](World& world, Handling& handling, Steering& steering, Craft&) { flood_tanks(world, handling, steering); }},
        // All that acts in the air is set together.
        {wing, fly, false, true},
        {balloon, nullptr, false, true},
        {air_propeller, nullptr, true},
        {thruster, nullptr, true},
        // A helm sculls and steers by itself, and works the rudders.
        {helm,
         [](World&, Handling& handling, Steering&, Craft&) {
             if (handling.afloat) make_way(handling);
         }},
        {rudder, nullptr, true},
        {winch,
         [](World& world, Handling& handling, Steering& steering, Craft& craft) {
             if (steering.under_way && !craft.bears_itself() && !handling.group.get<HullState>().afloat) {
                 work_machinery(world, handling.group, steering.controls);
             }
         }},
    };
}

}  // namespace unmoor

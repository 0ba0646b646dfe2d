#include "content/thrust.hpp"

#include "content/block.hpp"
#include "content/json.hpp"

namespace unmoor {

void read_thrust(BlockType& type, Members& members) {
    // By `Thrust::Against`, those of the base game's thruster, air propeller and propeller.
    constexpr std::array usual_top_speeds{110.0, 70.0, 16.0};
    if (!members.any("thrust")) return;
    const Json written = members.object("thrust");
    Members fields(written);
    Thrust thrust;
    if (!fields.any("force")) fields.reject("force", "is missing");
    type.strength = static_cast<float>(fields.number("force", 1, 1, 1e9));
    thrust.against = static_cast<Thrust::Against>(fields.choice("against", {"nothing", "air", "water"}));
    thrust.top_speed = fields.number("top_speed", usual_top_speeds[raw(thrust.against)], 1, 110);
    thrust.interval = fields.integer("interval", thrust.interval, 1, 20);
    members.adopt("thrust", fields.finish());
    type.thrust = thrust;
    type.vehicle_part = vehicle_part::thrust;
}

}  // namespace unmoor

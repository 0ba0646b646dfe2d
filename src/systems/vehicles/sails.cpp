#include "systems/vehicles/sails.hpp"

#include "systems/vehicles/sail_forces.hpp"
#include "systems/weather/weather.hpp"

namespace unmoor {
namespace {

/// A crew hauls a sail in to 25° from the keel, so it is full only from 37° off the apparent wind.
constexpr double closest_sheeting = 0.44;
/// Eased to less than this share of its angle to the wind, a sail would collapse, so it is reefed instead.
constexpr double least_attack_share = 0.4;
/// Less wind than this (m/s) is a calm.
constexpr double least_sailing_wind = 1.0;

physics::Load trimmed_load(const Handling& handling, double attack_share) {
    const Vec3 ahead(offset_of(handling.craft.ahead));
    const Sheeting sheeting{closest_sheeting, true, attack_share};
    const auto draw = [&](const ClothPatch& /*patch*/, Vec3 flow) {
        // Wind along the mast does nothing.
        flow.y = 0.0;
        const double speed = glm::length(flow);
        return speed < 1e-6 ? Vec3(0.0) : trimmed_draw(flow / speed, ahead, sheeting) * (speed * speed);
    };
    return wind_load(handling.world, handling.group, wind_of(handling.world), 1.0, draw);
}

}  // namespace

bool has_sails(const Handling& handling) {
    const Craft& craft = handling.craft;
    if (craft.has(vehicle_part::sail)) return true;
    const auto* cloth = handling.group.find<Cloth>();
    return cloth && !craft.has(vehicle_part::wheel) && !craft.has(vehicle_part::wing) &&
           !cloth->sheets(handling.group.grid).empty();
}

void fill_sails(Handling& handling) {
    if (handling.controls.forward <= 0.0F || !has_sails(handling)) return;
    // The crew eases the sheets by as much as the craft is overpowered, and then spills what is still too much.
    const double bearable = unspilled_share(handling.world, handling.group, trimmed_load(handling, 1.0));
    const physics::Load load = trimmed_load(handling, std::max(bearable, least_attack_share));
    const double share = handling.controls.forward * unspilled_share(handling.world, handling.group, load);
    handling.load.force += load.force * share;
    handling.load.torque += load.torque * share;
}

std::string trouble_with_sails(const Handling& handling) {
    const Vec3 wind = wind_of(handling.world) * Vec3(1, 0, 1);
    if (glm::length(wind) < least_sailing_wind) return "There is no wind for the sails";
    // Its own speed draws the wind ahead by some 15°, so its sails hardly fill nearer to the true wind than this.
    constexpr double closest_course = 0.7;
    return glm::dot(glm::normalize(wind), -handling.ahead) > std::cos(closest_course)
               ? "It heads into the wind: turn aside to fill the sails"
               : "";
}

}  // namespace unmoor

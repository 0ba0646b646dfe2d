#include "systems/vehicles/sails.hpp"

#include "systems/weather/weather.hpp"

namespace unmoor {

namespace {

struct SailRules {
    /// A sail gives its strength in this wind (m/s). It spills all of it at this heel (radians).
    double standard_wind = 10.0;
    double spilling_heel = 0.4;
    /// The most m/s² that all sails give, and the share of their force that heels the ship.
    double most_sailing = 1.5;
    double heeling_share = 0.25;
};
constexpr SailRules sail_rules;

}  // namespace

double wind_angle_share(const Handling& handling) {
    const Vec3 wind = wind_of(handling.world);
    return std::clamp(glm::dot(handling.ahead, wind) / std::max(glm::length(wind), 1e-9) / 0.8 + 1.0, 0.0, 1.0);
}

void fill_sails(Handling& handling) {
    const SailRules& rules = sail_rules;
    const Moments& sails = handling.craft.sum(vehicle_part::sail);
    if (sails.total <= 0.0 || handling.controls.forward <= 0.0F) return;
    const Vec3 wind = wind_of(handling.world);
    const double blow = std::max(glm::length(wind), 1e-9);
    const double heel = std::acos(std::clamp(handling.up.y, -1.0, 1.0));
    const double force =
        std::min(sails.total * std::pow(blow / rules.standard_wind, 2.0), rules.most_sailing * handling.mass) *
        handling.controls.forward * wind_angle_share(handling) * std::max(0.0, 1.0 - heel / rules.spilling_heel);
    handling.push(handling.ahead * (force * std::clamp(1.0 - handling.speed / (1.2 * blow), 0.0, 1.0)) +
                      handling.right * (force * rules.heeling_share * glm::dot(wind / blow, handling.right)),
                  GridPos(sails.center()));
}

std::string trouble_with_sails(const Handling& handling) {
    return wind_angle_share(handling) < 0.2 ? "It heads into the wind: turn aside to fill the sails" : "";
}

}  // namespace unmoor

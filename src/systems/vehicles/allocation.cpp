#include "systems/vehicles/allocation.hpp"

#include <algorithm>

namespace unmoor {
namespace {

/// Newton's method takes one step if no actuator meets a limit, and seldom more than six.
constexpr int allocation_steps = 24;
constexpr int allocation_halvings = 30;

/// Where an actuator would go, limits aside, if each unit of the three effects were worth so much.
double unbounded_setting(const Actuator& actuator, Vec3 prices) {
    return actuator.setting + (actuator.most - actuator.least) * glm::dot(actuator.effect, prices);
}

double bounded_setting(const Actuator& actuator, Vec3 prices) {
    return std::clamp(unbounded_setting(actuator, prices), actuator.least, actuator.most);
}

}  // namespace

// It solves the dual problem, which has three unknowns however many actuators there are: the price of each effect.
void allocate_controls(std::span<Actuator> actuators, Vec3 wanted, Vec3 weights) {
    const auto shortfall = [&](Vec3 prices) {
        Vec3 lacking = wanted - prices / weights;
        for (const Actuator& each : actuators) lacking -= each.effect * bounded_setting(each, prices);
        return lacking;
    };
    Vec3 prices(0.0);
    Vec3 lacking = shortfall(prices);
    const double tolerance = 1e-6 * (glm::length(wanted) + 1.0);
    for (int round = 0; round < allocation_steps && glm::length(lacking) > tolerance; ++round) {
        Mat3 response(0.0);
        for (int row = 0; row < 3; ++row) response[row][row] = 1.0 / weights[row];
        for (const Actuator& each : actuators) {
            const double setting = unbounded_setting(each, prices);
            if (setting < each.least || setting > each.most) continue;
            response += glm::outerProduct(each.effect, each.effect) * (each.most - each.least);
        }
        const Vec3 step = glm::inverse(response) * lacking;
        // Limits that come into play make a whole step overshoot, so it looks for the best place along it.
        const double near_enough = 0.05 * glm::dot(lacking, step);
        double from = 0.0;
        double to = 1.0;
        double share = 1.0;
        for (int halving = 0;; ++halving) {
            lacking = shortfall(prices + step * share);
            const double slope = glm::dot(lacking, step);
            if (std::abs(slope) <= near_enough || (halving == 0 && slope > 0.0) || halving == allocation_halvings) {
                break;
            }
            (slope > 0.0 ? from : to) = share;
            share = (from + to) / 2.0;
        }
        prices += step * share;
    }
    for (Actuator& each : actuators) each.setting = bounded_setting(each, prices);
}

}  // namespace unmoor

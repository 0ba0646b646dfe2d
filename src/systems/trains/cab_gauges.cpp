#include "systems/trains/cab_gauges.hpp"

#include "systems/trains/cars.hpp"
#include "systems/trains/driving.hpp"

namespace unmoor {
namespace {

/// A driver is warned so many seconds before they must brake, and sees so many metres beyond that.
constexpr double cab_warning_seconds = 1.5;
constexpr double cab_sight = 12.0;
/// Metres: the furthest that the gauges look, and the steps in which they do.
constexpr double longest_cab_sight = 320.0;
constexpr double cab_sight_step = 0.25;
/// The share of the speed at which a car would derail that its driver is advised to keep to.
constexpr double advised_speed_share = 0.9;
constexpr int train_stalling_ticks = 40;

void read_line_ahead(const World& world, const Group& group, Gauges& gauges) {
    const auto& car = group.get<RailCar>();
    const double signed_speed = speed_on_rails(world, group);
    const double speed = std::abs(signed_speed);
    const bool faces_backward = group.find<Craft>()->ahead == opposite(car.ahead);
    const double way = speed > 0.3 ? glm::sign(signed_speed) : faces_backward ? -1.0 : 1.0;
    const GuidingBogie& lead = *std::ranges::max_element(car.bogies, {}, [&](const GuidingBogie& bogie) {
        return way * glm::dot(center_of(bogie.cell).xyz, Vec3(offset_of(car.ahead)));
    });
    const auto needed_to_slow = [&](double to) {
        return (speed * speed - to * to) / (2.0 * train_braking) + speed * cab_warning_seconds;
    };
    const double sight = std::min(needed_to_slow(0.0) + cab_sight, longest_cab_sight);
    const std::optional<RailLine> line = RailLine::around(world, lead.route, sight + 2.0, group.record.id);
    if (!line) return;
    const double left = way > 0.0 ? line->length() - line->start() : line->start();
    double sharpest = 0.0;
    double sharpest_at = 0.0;
    for (int step = 0; step * cab_sight_step < std::min(sight, left); ++step) {
        const double bend = line->bend_at(line->start() + way * step * cab_sight_step);
        // Of a curve that is about even, it is the start that counts.
        if (bend > 1.1 * sharpest) sharpest_at = step * cab_sight_step;
        sharpest = std::max(sharpest, bend);
    }
    const double advised = advised_speed_share * std::sqrt(cornering_limit_of(group) / std::max(sharpest, 1e-6));
    if (advised < 2.0 * std::max(speed, group.get<TrainReadings>().top_speed)) {
        gauges.readings += text("\nCurve in {:.0f} m: at most {:.0f} m/s", sharpest_at, std::floor(advised));
        if (speed > advised && sharpest_at < needed_to_slow(advised)) gauges.trouble = "Too fast for the curve: brake";
    }
    const Cell end = cell_of(line->at(line->start() + way * left));
    if (left < sight && world.terrain.loaded(CellBox::at(end).grown(1))) {
        gauges.readings += text("\nThe line ends in {:.0f} m", std::max(0.0, left));
        if (speed > 1.0 && left < needed_to_slow(0.0)) gauges.trouble = "The line ends: brake";
    }
}

}  // namespace

void read_cab_gauges(const World& world, GaugesQuery& query) {
    const Group& group = query.group;
    const auto& car = group.get<RailCar>();
    if (!car.is_on_rails() && !runs_only_on_rails(group)) return;
    query.is_answered = true;
    Gauges& gauges = query.gauges;
    if (!car.is_on_rails()) {
        gauges.trouble = why_off_the_rails(car);
        gauges.keys = "Hold {jump} to put it on the rails";
        return;
    }
    const auto& train = group.get<TrainReadings>();
    gauges.keys = "{forward} {back} drive; {jump} brakes";
    gauges.readings = text("Cars: {}, of {:.0f} t", train.cars, train.mass / 1000.0);
    if (train.has_motor) gauges.readings += text("\nTop speed {:.1f} m/s", train.top_speed);
    read_line_ahead(world, group, gauges);
    const bool is_stalled = group.find<Craft>()->stalled > train_stalling_ticks;
    if (train.is_hand_braked) {
        gauges.trouble = "The brake of a bogie is on: see its panel";
    } else if (is_stalled && !train.has_motor) {
        gauges.trouble = "The train has no motor bogie";
    } else if (train.power_share < (is_stalled ? 1.0 : 0.1)) {
        gauges.trouble = "Its motors are short of power: it needs an engine with fuel";
    } else if (is_stalled) {
        gauges.trouble = "Something is in its way, or the train is too heavy for its motors";
    }
}

}  // namespace unmoor

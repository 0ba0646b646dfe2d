#include "systems/trains/driving.hpp"

#include "systems/devices/device.hpp"
#include "systems/power/power.hpp"
#include "systems/trains/cars.hpp"
#include "systems/trains/couplers.hpp"
#include "systems/trains/rail_devices.hpp"
#include "systems/trains/rerailing.hpp"

namespace unmoor {
namespace {

/// m/s²: the most by which motors speed a train up, and by which a powered rail speeds or slows a bogie.
constexpr double train_acceleration = 2.0;
constexpr double powered_rail_acceleration = 12.0;
/// Under this speed (m/s) a train stands.
constexpr double train_standing_speed = 0.25;
/// A motor asks for this much more force than it last needed, and for this share of its whole force on top.
constexpr double motor_headroom = 1.1;
constexpr double motor_first_share = 0.05;
/// The flanges hold sideways, and down, with so many times a car's weight, on top of the pull of its train.
constexpr double flange_weights = 3.0;
constexpr double hold_down_weights = 0.75;
/// A car on rails loses speed to the air by this share of what other groups do.
constexpr double rail_damping_share = 0.2;
/// A powered rail does not start a train toward an end of the line that is within so many metres.
constexpr double dead_end_reach = 10.0;

struct TrainCar {
    Group* group = nullptr;
    /// 1 if its `ahead` is the train's, and otherwise -1.
    double way = 1.0;
    std::vector<physics::RailGuide> guides;
    std::vector<Site> motors;
};

/// Speeds and the throttle are positive the way of the first car.
struct Train {
    std::vector<TrainCar> cars;
    TrainReadings readings;
    double speed = 0.0;
    /// As a share of the top speed.
    double throttle = 0.0;
    bool brakes = false;
    /// N: what all its motors can give.
    double force = 0.0;
};

double way_of_face(const Group& group, Face face) {
    return face == opposite(group.get<RailCar>().ahead) ? -1.0 : 1.0;
}

/// Each car follows its rails on the way, so one that derails leads to no others.
std::vector<TrainCar> gather_train(World& world, VolumeId first, std::set<VolumeId>& done) {
    std::vector<TrainCar> cars;
    std::vector<std::pair<VolumeId, double>> open{{first, 1.0}};
    while (!open.empty()) {
        const auto [id, way] = open.back();
        open.pop_back();
        Group& group = world.groups.at(id);
        review_bogies(group);
        std::optional<std::vector<physics::RailGuide>> guides = follow_rails(world, group);
        if (!guides) {
            world.get<RollingStock>().changed.insert(id);
        } else if (guides->empty()) {
            world.space.set_rail_guides(group.body, {});
            rerail_at_drivers_wish(world, group);
        } else {
            cars.push_back({&group, way, *std::move(guides)});
        }
        for (const VehiclePart& part : rail_parts_of(group, vehicle_part::coupler)) {
            const auto other = coupled_to(world, id, part.cell);
            Group* next = other ? world.find_group(other->first) : nullptr;
            if (!other || !next || !done.insert(other->first).second) continue;
            review_bogies(*next);
            const Face facing = facing_of(*world.content, next->grid.block(other->second));
            open.emplace_back(other->first, -way * way_of_face(group, part.facing) * way_of_face(*next, facing));
        }
    }
    return cars;
}

/// Returns whether a motor has the train park itself when nobody drives it.
bool read_bogie_panels(World& world, Train& train) {
    bool parks = false;
    std::optional<double> top_speed;
    for (TrainCar& car : train.cars) {
        for (const VehiclePart& part : rail_parts_of(*car.group, vehicle_part::bogie)) {
            std::optional<Device> bogie = Device::at({world, car.group->record.id, part.cell});
            if (!bogie || !place_of_name(bogie->kind().settings, "brake")) continue;
            // One that has never been updated does not yet follow its car's motion.
            if (bogie->output("on_rails") == 0.0) bogie->wake_in(0);
            train.readings.is_hand_braked |= bogie->value("brake") > 0.0;
            const Site block = bogie->site();
            if (!block.type().has(behaviour::motor_bogie) || !place_of_name(bogie->kind().settings, "parks")) continue;
            car.motors.push_back(block);
            train.force += bogie->figure("force");
            parks |= bogie->setting("parks") > 0.0;
            const double throttle = std::clamp(bogie->value("throttle"), -1.0, 1.0);
            if (std::abs(throttle) > std::abs(train.throttle)) {
                train.throttle = throttle * car.way * way_of_face(*car.group, part.facing);
            }
            // One panel is enough to raise the speed of a train of many motors.
            if (const double top = std::clamp(bogie->value("top_speed"), 0.0, bogie->figure("fastest"));
                top != usual_top_speed) {
                top_speed = std::min(top, top_speed.value_or(top));
            }
        }
    }
    train.readings.has_motor = train.force > 0.0;
    train.readings.top_speed = top_speed.value_or(usual_top_speed);
    return parks;
}

void take_train_orders(World& world, Train& train) {
    train.readings.cars = static_cast<int>(train.cars.size());
    const bool parks = read_bogie_panels(world, train);
    bool has_driver = false;
    for (const TrainCar& car : train.cars) {
        train.readings.mass += car.group->mass.mass;
        train.speed += car.group->mass.mass * car.way * speed_on_rails(world, *car.group);
        const Craft& craft = car.group->get<Craft>();
        if (!craft.orders) continue;
        has_driver = true;
        train.brakes |= craft.orders->up > 0.0F;
        if (craft.orders->forward != 0.0F) {
            train.throttle = craft.orders->forward * car.way * way_of_face(*car.group, craft.ahead);
        }
    }
    train.speed /= train.readings.mass;
    train.readings.speed = std::abs(train.speed);
    const bool stands = std::abs(train.speed) < train_standing_speed;
    train.brakes |= train.readings.is_hand_braked || (train.throttle == 0.0 && parks && (stands || !has_driver)) ||
                    (train.throttle * train.speed < 0.0 && !stands);
    if (train.brakes || !train.readings.has_motor) train.throttle = 0.0;
}

void brake_rail_guide(physics::RailGuide& guide, double speed, double deceleration) {
    guide.least_speed = std::min(0.0, speed + deceleration * tick_seconds);
    guide.most_speed = std::max(0.0, speed - deceleration * tick_seconds);
}

/// The force (N) that the motors of a car may use in this tick.
double draw_traction(World& world, Train& train, const TrainCar& car) {
    const double speed = std::max(std::abs(train.speed), 1.0);
    double most = 0.0;
    for (const Site& motor : car.motors) {
        most += std::min(motor.type().figures.at("force"), motor.type().figures.at("power") / speed);
    }
    // The force is shared out evenly, and a bogie with little load on it uses less than its share.
    const std::vector<double> pulls = world.space.rail_pulls(car.group->body);
    double used = 0.0;
    double hardest = 0.0;
    for (const double pull : pulls) {
        used += std::abs(pull);
        hardest = std::max(hardest, std::abs(pull));
    }
    const auto part_for = [&](double needed) {
        return std::min(most, needed * motor_headroom + most * motor_first_share) /
               static_cast<double>(car.motors.size());
    };
    double force = 0.0;
    for (const Site& motor : car.motors) {
        const double share = draw_power_or_stall(motor, part_for(used) * speed);
        train.readings.power_share = std::min(train.readings.power_share, share);
        force += part_for(hardest * static_cast<double>(pulls.size())) * share;
    }
    return force;
}

/// In a corner the bogies of a train differ in speed, so each is asked for the same change of its own.
void drive_train_car(World& world, Train& train, TrainCar& car) {
    const double way = car.way * glm::sign(train.throttle);
    const double wanted = std::abs(train.throttle) * train.readings.top_speed;
    const double speed = train.speed * glm::sign(train.throttle);
    // The brakes hold it a little over what the motors aim at, so that the two never work against each other.
    const bool is_too_fast = speed > 1.01 * wanted;
    const double force = is_too_fast ? 0.0 : draw_traction(world, train, car);
    const std::vector<GuidingBogie>& bogies = car.group->get<RailCar>().bogies;
    for (size_t index = 0; index < bogies.size(); ++index) {
        physics::RailGuide& guide = car.guides[index];
        const double own = std::max(0.0, bogies[index].speed * way);
        const double aim = speed > train_standing_speed ? own * wanted / speed : wanted;
        guide.motor_speed = way * std::min(aim, own + train_acceleration * tick_seconds);
        guide.motor_force = way * force / static_cast<double>(bogies.size());
        const double most = is_too_fast ? own * std::max(1.03 * wanted, speed - train_braking * tick_seconds) / speed
                                        : physics::max_speed;
        // It cannot roll back while its motors take up the load.
        guide.least_speed = std::min(0.0, way * most);
        guide.most_speed = std::max(0.0, way * most);
    }
    car.group->record.calm_ticks = 0;
}

/// 1 or -1, as the train's speed is: the way that it runs or last ran, unless it stands before the end of the line.
double launching_way_of(const World& world, const Train& train) {
    if (std::abs(train.speed) >= train_standing_speed) return glm::sign(train.speed);
    std::array<bool, 2> is_dead_end{};
    for (const TrainCar& car : train.cars) {
        for (const GuidingBogie& bogie : car.group->get<RailCar>().bogies) {
            const auto line = RailLine::around(world, bogie.route, dead_end_reach + 1.0, car.group->record.id);
            if (!line) continue;
            is_dead_end[car.way > 0.0 ? 0 : 1] |= line->start() < dead_end_reach;
            is_dead_end[car.way > 0.0 ? 1 : 0] |= line->length() - line->start() < dead_end_reach;
        }
    }
    if (is_dead_end[0] != is_dead_end[1]) return is_dead_end[0] ? 1.0 : -1.0;
    const TrainCar& first = train.cars.front();
    return first.group->get<RailCar>().last_ran_backward ? -first.way : first.way;
}

void run_over_powered_rail(const Site& rail, double way, double speed, physics::RailGuide& guide) {
    const std::optional<Device> device = Device::at(rail);
    if (!device) return;
    const double own = std::max(0.0, speed * way);
    guide.motor_speed = way * std::min(device->setting("speed"), own + powered_rail_acceleration * tick_seconds);
    if (std::abs(guide.motor_speed) <= own) return;
    const double force = std::min(device->figure("force"), device->figure("power") / std::max(own, 1.0));
    guide.motor_force = way * force * draw_power_or_stall(device->site(), force * std::max(own, 1.0));
}

void run_train(World& world, Train& train) {
    take_train_orders(world, train);
    std::optional<double> launching_way;
    for (TrainCar& car : train.cars) {
        Group& group = *car.group;
        auto& own = group.get<RailCar>();
        if (train.throttle != 0.0) drive_train_car(world, train, car);
        const double weight = group.mass.mass * physics::standard_gravity;
        for (size_t index = 0; index < own.bogies.size(); ++index) {
            const GuidingBogie& bogie = own.bogies[index];
            physics::RailGuide& guide = car.guides[index];
            const BehaviourFigures& figures = (*world.content)[group.grid.block(bogie.cell)].type->figures;
            const auto figure = [&](const char* name) { return figures.contains(name) ? figures.at(name) : 0.0; };
            guide.grip = figure("grip");
            guide.rolling = figure("rolling");
            const double pull = std::max(train.force, train.readings.mass * train_braking);
            guide.side_force = flange_weights * weight + pull;
            guide.down_force = hold_down_weights * weight + (train.cars.size() > 1 ? pull : 0.0);
            if (train.brakes) brake_rail_guide(guide, bogie.speed, train_braking);
            trip_detector_rails(world, bogie);
            const Site rail(world, bogie.route.step().volume, bogie.route.step().cell);
            if (train.throttle != 0.0 || !rail.type().has(behaviour::powered_rail)) continue;
            if (rail.property("powered") != "true") {
                brake_rail_guide(guide, bogie.speed, powered_rail_acceleration);
            } else if (!train.brakes) {
                if (!launching_way) launching_way = launching_way_of(world, train);
                run_over_powered_rail(rail, *launching_way * car.way, bogie.speed, guide);
                group.record.calm_ticks = 0;
            }
        }
        if (std::abs(train.speed) >= train_standing_speed) own.last_ran_backward = train.speed * car.way < 0.0;
        world.space.set_rail_guides(group.body, car.guides);
    }
    for (const TrainCar& car : train.cars) car.group->get<TrainReadings>() = train.readings;
}

void run_trains(World& world) {
    auto& stock = world.get<RollingStock>();
    if (stock.groups.empty() || world.record.rules[rule::paused] != 0) return;
    std::set<VolumeId> due = std::exchange(stock.changed, {});
    for (const physics::BodyState& body : world.space.awake_bodies()) {
        if (stock.groups.contains(body.owner)) due.insert(body.owner);
    }
    std::set<VolumeId> done;
    for (const VolumeId id : due) {
        if (!world.groups.contains(id) || !done.insert(id).second) continue;
        Train train{gather_train(world, id, done)};
        if (!train.cars.empty()) run_train(world, train);
    }
}

void review_rolling_stock(World& world, VolumeId id) {
    const Group* group = std::as_const(world).find_group(id);
    if (!group || (!group->find<Craft>() && !group->find<RailCar>())) return;
    if (rail_parts_of(*group, vehicle_part::bogie).empty() && rail_parts_of(*group, vehicle_part::coupler).empty() &&
        !group->find<RailCar>()) {
        return;
    }
    world.get<RollingStock>().groups.insert(id);
    world.get<RollingStock>().changed.insert(id);
}

/// Rails have no collision boxes, so physics does not wake a car when they change.
void wake_cars_on_changed_rails(World& world, const CellsChanged& event) {
    const Volume* volume = world.get<RollingStock>().groups.empty() ? nullptr : world.find_volume(event.volume);
    if (!volume || event.box.empty()) return;
    for (const VolumeId id : world.group_index.near(volume->pose().to_world(bounds_of(event.box.grown(3))))) {
        const Group& group = std::as_const(world).groups.at(id);
        const auto& car = group.get<RailCar>();
        const auto is_on_changed = [&](const GuidingBogie& bogie) {
            return bogie.route.step().volume == event.volume && event.box.contains(bogie.route.step().cell);
        };
        if (car.is_on_rails() && std::ranges::any_of(car.bogies, is_on_changed)) world.space.wake(group.body);
    }
}

}  // namespace

void install_train_driving(Registry& registry) {
    registry.every_tick(Phase::before_physics, "run_trains", run_trains);
    registry.listen<GroupAdded>([](World& world, GroupAdded& event) { review_rolling_stock(world, event.group); });
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { world.get<RollingStock>().groups.erase(event.group); });
    registry.listen<CellsChanged>([](World& world, CellsChanged& event) {
        if (event.volume != VolumeId::world) review_rolling_stock(world, event.volume);
        wake_cars_on_changed_rails(world, event);
    });
    registry.listen<GroupTeleported>([](World& /*world*/, GroupTeleported& event) {
        auto* car = event.group.find<RailCar>();
        if (!car) return;
        for (GuidingBogie& bogie : car->bogies) bogie = {bogie.cell};
        car->derailment = Derailment::none;
    });
    registry.listen<ForceRequest>([](World& world, ForceRequest& request) {
        const Group& group = request.group;
        const auto* car = group.find<RailCar>();
        if (!car || !car->is_on_rails()) return;
        request.load.force += velocity_over(world, group, group.center(), car->bogies.front().route.step().volume) *
                              (group.mass.mass * group.kind->body.linear_damping * (1.0 - rail_damping_share));
    });
}

}  // namespace unmoor

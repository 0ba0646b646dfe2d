#include "systems/creatures/routes.hpp"

#include "motion/open_path.hpp"
#include "motion/path.hpp"
#include "systems/creatures/mind.hpp"
#include "systems/creatures/moves.hpp"
#include "systems/vehicles/seats.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// Metres and ticks.
struct RouteRules {
    /// The furthest that it goes straight without looking again.
    double leg = 24.0;
    int plan_ticks = 10;
    /// The places that one search may expand: for a goal, and when roaming.
    int effort = 600;
    int roaming_effort = 60;
    /// All searches of a tick together. One takes a few microseconds for each place, and others wait their turn.
    int effort_in_a_tick = 2400;
    /// Square metres of a creature's side or floor.
    double cheap_area = 36.0;
    /// A path is made again for a goal that has moved this far.
    double drift = 1.0;
    /// It is stuck if it has not gone this far in so many ticks.
    double headway = 0.25;
    int stuck_ticks = 40;
    /// Over the last of the way, which no path of whole cells covers, it heads straight for the goal.
    double last_stretch = 2.0;
};
constexpr RouteRules route_rules;

/// A component of the world: the effort that has been spent in a tick.
struct RouteBudget {
    u64 tick = 0;
    int spent = 0;
};

/// False if it has to wait for a later tick.
bool plan_route(World& world, Actor& creature, WorldPos goal, int effort, double near_enough) {
    const CreatureType& type = (*world.content)[creature.record.kind];
    const Footing& footing = creature.record.footing;
    const bool walks = type.medium == Medium::land;
    const VolumeId frame = walks ? footing.frame : VolumeId::world;
    const Volume& volume = *world.find_volume(frame);
    const WorldPos feet = position_of(world, creature);
    const Vec3 leg = (goal - feet) * std::min(1.0, route_rules.leg / std::max(glm::length(goal - feet), 1e-9));
    std::vector<NamedVolume> near =
        volumes_near(world, bounds_of(world, creature).swept(leg).grown(3.0 + type.width / 2.0));
    std::erase_if(near, [&](const NamedVolume& each) { return each.id == frame || !each.volume->stops_entities(); });
    near.resize(std::min(near.size(), mind_rules.volumes_heeded));

    const GridPos from = volume.pose().to_grid(feet);
    const GridPos to = volume.pose().to_grid(goal);
    const GridPos ahead = volume.pose().to_grid(feet + leg);
    // A place costs a creature that covers more than a few dozen cells more, so a giant searches fewer.
    const double bulk = std::max(1.0, type.width * std::max(type.width, type.height) / route_rules.cheap_area);
    const int places = static_cast<int>(effort / bulk);
    const PathRules on_foot{
        .height = type.height, .width = type.width, .max_places = places, .near_enough = near_enough, .others = near};
    const OpenPathRules freely{type.width, type.height, type.medium == Medium::water, places, near};

    Route& route = creature.get<CreatureMove>().route;
    if (walks ? is_level_line(volume, from, ahead, on_foot) : is_open_line(volume, from, ahead, freely)) {
        route.path.assign(1, ahead);
    } else {
        auto& budget = world.get<RouteBudget>();
        if (budget.tick != world.record.tick) budget = {world.record.tick};
        if (budget.spent >= route_rules.effort_in_a_tick) return false;
        budget.spent += effort;
        route.path = walks ? find_path(volume, from, to, on_foot) : find_open_path(volume, from, to, freely);
        std::ranges::reverse(route.path);
    }
    if (std::exchange(route.frame, frame) != frame) route.mark = from;
    route.goal = to;
    route.plan_in = route_rules.plan_ticks;
    return true;
}

/// Which way takes it to an offset from its feet, without going past it in one tick.
Vec3 way_along(const CreatureType& type, Vec3 offset, double pace) {
    if (type.medium == Medium::land) offset.y = 0.0;
    const double distance = std::max(glm::length(offset), 1e-9);
    return offset * (std::min(pace, distance / std::max(type.speed * 2.0 * tick_seconds, 1e-9)) / distance);
}

/// Counts a tick in which it tries to move. True once it has got nowhere for too long.
bool is_stuck(const World& world, const Actor& creature, Route& route, double pace) {
    const GridPos here = world.pose_of(route.frame).to_grid(position_of(world, creature));
    const CreatureType& type = (*world.content)[creature.record.kind];
    // Hopping against a wall is no headway. A slow creature has to make as much as it could in a quarter of the time.
    const Vec3 gone = (here - route.mark) * Vec3(1.0, type.medium == Medium::land ? 0.0 : 1.0, 1.0);
    const double could = type.speed * pace * route_rules.stuck_ticks * tick_seconds / 4.0;
    if (glm::length(gone) > std::min(route_rules.headway, could)) {
        route.mark = here;
        route.stuck = 0;
    }
    return ++route.stuck > route_rules.stuck_ticks;
}

/// The way to the next place of the path, which loses those that have been passed. None at its end.
std::optional<Vec3> way_on_path(const World& world, const Actor& creature, Route& route, double pace) {
    const CreatureType& type = (*world.content)[creature.record.kind];
    const bool walks = type.medium == Medium::land;
    const WorldPos feet = position_of(world, creature);
    const double close = std::max(walks ? 0.15 : 0.3, type.speed * pace * tick_seconds);
    for (; !route.path.empty(); route.path.pop_back()) {
        const Vec3 to = world.pose_of(route.frame).to_world(route.path.back()) - feet;
        if (glm::length(to * Vec3(1.0, walks ? 0.0 : 1.0, 1.0)) > close) return way_along(type, to, pace);
    }
    return std::nullopt;
}

/// Gets it out of its seat, and drops a path through a volume that it has left.
Route& current_route(World& world, Actor& creature) {
    if (creature.record.seat) leave_seat(world, creature);
    Route& route = creature.get<CreatureMove>().route;
    const bool walks = (*world.content)[creature.record.kind].medium == Medium::land;
    const VolumeId frame = walks ? creature.record.footing.frame : VolumeId::world;
    if (route.frame != frame) route = {.frame = frame};
    return route;
}

}  // namespace

std::optional<Vec3> travel(World& world, Actor& creature, WorldPos goal, double pace, double near_enough) {
    const CreatureType& type = (*world.content)[creature.record.kind];
    Route& route = current_route(world, creature);
    const WorldPos feet = position_of(world, creature);
    std::optional<Vec3> way = way_on_path(world, creature, route, pace);
    const bool has_drifted = glm::length(world.pose_of(route.frame).to_world(route.goal) - goal) > route_rules.drift;
    const bool is_close = glm::length(goal - feet) <= route_rules.last_stretch + type.width / 2.0 &&
                          (type.medium != Medium::land || std::abs((goal - feet).y) <= PathRules().max_rise);
    const bool is_falling = type.medium == Medium::land && !creature.grounded && !creature.swimming;
    // Something has come into its way, or it has been pushed off it.
    const bool is_held_up = route.stuck == route_rules.stuck_ticks / 2;
    const bool wants_path = way ? (has_drifted && route.plan_in == 0) || is_held_up : !is_close || route.plan_in == 0;
    if (wants_path && !is_falling) {
        if (!plan_route(world, creature, goal, route_rules.effort, near_enough)) return way.value_or(Vec3(0.0));
        way = way_on_path(world, creature, route, pace);
        if (!way && !is_close) return std::nullopt;
    }
    if (is_stuck(world, creature, route, pace)) return std::nullopt;
    return way ? *way : is_close ? way_along(type, goal - feet, pace) : Vec3(0.0);
}

void roam_toward(World& world, Actor& creature, WorldPos goal) {
    Route& route = current_route(world, creature);
    if (route.plan_in == 0 && plan_route(world, creature, goal, route_rules.roaming_effort, 0.0)) route.stuck = 0;
}

bool has_route(const Actor& creature) {
    return !creature.get<CreatureMove>().route.path.empty();
}

Vec3 follow_route(World& world, Actor& creature, double pace) {
    Route& route = current_route(world, creature);
    if (!route.path.empty() && is_stuck(world, creature, route, pace)) route.path.clear();
    return way_on_path(world, creature, route, pace).value_or(Vec3(0.0));
}

}  // namespace unmoor

#include "systems/trains/rerailing.hpp"

#include "systems/claims/claiming.hpp"
#include "systems/trains/cars.hpp"
#include "systems/trains/couplers.hpp"
#include "world/assemble.hpp"
#include "world/build_search.hpp"
#include "world/group_placing.hpp"
#include "world/players.hpp"
#include "world/relocation.hpp"

namespace unmoor {
namespace {

/// Metres: how far from a car its rails may be, and how far along them it may be put.
constexpr double rerailing_reach = 16.0;
constexpr int rerailing_slide = 24;
/// m/s. A car that is faster has not come to rest.
constexpr double rerailing_speed = 1.5;
/// No bogie is put where the rails are further from the car's own line than the angle of this cosine.
constexpr double rerailing_cosine = 0.85;
/// A held key tries again after so many ticks.
constexpr u64 rerailing_ticks = 20;
/// Blocks from a seat to its car's bogie, across and down.
constexpr Int3 bogie_search(12, 6, 12);

/// A frame whose z is `ahead`, and whose y is as near `up` as that allows.
Mat3 frame_along_rails(Vec3 ahead, Vec3 up) {
    const Vec3 side = glm::normalize(glm::cross(up, ahead));
    return {side, glm::cross(ahead, side), ahead};
}

/// The pose with the rear bogie at that distance along a line, unless a bogie would be off its end or askew.
std::optional<Pose> pose_on_line(const RailLine& line, double distance, GridPos rear, GridPos front, Vec3 ahead,
                                 Vec3 up) {
    const double wheelbase = glm::length(front - rear);
    double lead = distance + wheelbase;
    for (int round = 0; round < 8; ++round) lead += wheelbase - glm::length(line.at(lead) - line.at(distance));
    const Vec3 way = wheelbase > 0.0 ? glm::normalize(line.at(lead) - line.at(distance)) : line.way_at(distance);
    const bool is_askew =
        !(std::min(glm::dot(way, line.way_at(distance)), glm::dot(way, line.way_at(lead))) > rerailing_cosine);
    if (distance < 0.5 || lead > line.length() - 0.5 || is_askew) return std::nullopt;
    const Mat3 own = frame_along_rails(wheelbase > 0.0 ? (front - rear) / wheelbase : ahead, {0, 1, 0});
    const Quat rotation = glm::normalize(glm::quat_cast(frame_along_rails(way, up) * glm::transpose(own)));
    return Pose{line.at(distance) - rotation * rear.xyz, rotation};
}

Result<> lift_onto_rails(World& world, const Agent& by, Group& group) {
    review_bogies(group);
    const RailCar car = std::as_const(group).get<RailCar>();
    const VolumeId id = group.record.id;
    if (car.bogies.empty()) return fail("it has no bogie");
    if (car.is_on_rails()) return fail("it is on the rails");
    UNMOOR_TRY(check_access(world, by, id, car.bogies.front().cell));
    const Vec3 ahead(offset_of(car.ahead));
    const int across = 2 - axis_of(car.ahead);
    const bool has_pair = car.bogies.size() > 1 && car.bogies[1].cell[across] == car.bogies[0].cell[across];
    GridPos rear = contact_of_bogie(car.bogies[0].cell);
    GridPos front = contact_of_bogie(car.bogies[has_pair ? 1 : 0].cell);
    if (glm::dot(front - rear, ahead) < 0.0) std::swap(rear, front);
    const Pose& pose = group.record.pose;
    const WorldPos middle = pose.to_world(rear + (front - rear) / 2.0);
    const std::optional<RailRoute> route = route_near(world, middle, rerailing_reach, pose.rotation * ahead, 0.0, id);
    if (!route) return fail("there are no rails within {} blocks", static_cast<int>(rerailing_reach));
    if (glm::length(velocity_over(world, group, group.center(), route->step().volume)) > rerailing_speed) {
        return fail("it is still moving");
    }
    const double wheelbase = glm::length(front - rear);
    const std::optional<RailLine> line = RailLine::around(world, *route, rerailing_slide + wheelbase + 2.0, id);
    release_couplers(world, group);
    Result<> placed = fail("the nearest track is too short or too crooked for it");
    for (int tried = 0; line && tried <= 2 * rerailing_slide && !placed; ++tried) {
        const int slide = tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2;
        const double distance = line->start() - wheelbase / 2.0 + slide;
        const TrackStep step = line->route_at(distance).step();
        const Vec3 up = world.pose_of(step.volume).rotation * Vec3(0, 1, 0);
        const std::optional<Pose> there = pose_on_line(*line, distance, rear, front, ahead, up);
        if (!there) continue;
        placed = check_access(world, by, step.volume, step.cell);
        const Group* carrier = world.find_group(step.volume);
        const Velocity velocity{carrier ? carrier->velocity_at(line->at(distance)) : Vec3(0.0)};
        if (placed) placed = place_group(world, id, *there, velocity, by);
    }
    return placed;
}

Result<VolumeId> take_car_from_world(const Site& block, const Actor& player) {
    World& world = block.world;
    UNMOOR_TRY(check_room_to_assemble(world, player));
    UNMOOR_LET(cells, connected_build(world, block.cell));
    const std::set<Cell> taken(cells.begin(), cells.end());
    bool has_bogie = false;
    for (const Cell cell : cells) {
        if (block.at(cell).type().vehicle_part != vehicle_part::bogie) continue;
        has_bogie = true;
        if (!is_track(block.at(cell - one_up).type())) {
            return fail("the bogie at {}, {}, {} does not stand on a rail", cell.x, cell.y, cell.z);
        }
        if (taken.contains(cell - one_up)) return fail("the car touches the bed of its track, or what is built on it");
    }
    if (!has_bogie) return fail("no bogie is joined to it");
    return assemble(world, cells, {.cause = {player.agent(), Reason::edit, Access::move}});
}

}  // namespace

std::optional<Site> assemble_car(const Site& block, Actor& player) {
    World& world = block.world;
    const WorldPos place = block.center();
    const Result<VolumeId> id = take_car_from_world(block, player);
    if (!id) {
        tell(world, player, "Cannot assemble the car: " + id.error().message);
        return std::nullopt;
    }
    Group& group = world.groups.at(*id);
    note_assembled(world, player, group);
    tell(world, player, "Assembled " + describe_size(group.grid.block_count(), group.mass.mass));
    return Site(world, *id, cell_of(group.record.pose.to_grid(place)), block.by);
}

bool has_bogie_near(const Site& block) {
    const CellBox box{block.cell - bogie_search, block.cell + Int3(bogie_search.x, 1, bogie_search.z)};
    const CellBlock cells = block.world.terrain.copy(box.clipped(world_limits), CellBlock::Layers::blocks);
    return std::ranges::any_of(cells.states, [&](StateId state) {
        return state != StateId::air && block.content()[state].type->vehicle_part == vehicle_part::bogie;
    });
}

void rerail_car(World& world, const Actor& player, VolumeId car) {
    const Result<> lifted = lift_onto_rails(world, player.agent(), world.groups.at(car));
    tell(world, player,
         lifted ? "The car is back on the rails" : "Cannot put it on the rails: " + lifted.error().message);
}

void rerail_at_drivers_wish(World& world, const Group& car) {
    const auto* craft = car.find<Craft>();
    if (!craft || !craft->orders || craft->orders->up <= 0.0F || !runs_only_on_rails(car) ||
        world.record.tick % rerailing_ticks != 0 || glm::length(car.record.velocity.linear) > rerailing_speed) {
        return;
    }
    if (const Actor* driver = world.find_player(car.holder)) rerail_car(world, *driver, car.record.id);
}

}  // namespace unmoor

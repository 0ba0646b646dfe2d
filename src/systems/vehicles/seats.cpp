#include "systems/vehicles/seats.hpp"

#include "motion/path.hpp"
#include "systems/devices/device.hpp"
#include "systems/menus/menus.hpp"
#include "systems/vehicles/craft.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Metres behind the middle of a helm.
constexpr double helmsman_offset = 0.45;

const Actor* occupant_of(World& world, VolumeId volume, Cell cell, const Actor& besides) {
    for (const ActorId id : riders_of(world, volume)) {
        const Actor* other = world.find_actor(id);
        if (other != &besides && other->active() && other->seating && other->record.seat == cell) return other;
    }
    return nullptr;
}

/// None if there is no seat. Without a helm, the first seat drives.
std::optional<Seating> seating_at(const World& world, VolumeId volume, Cell cell) {
    const auto group = world.groups.find(volume);
    if (group == world.groups.end() || !group->second.find<Craft>()) return std::nullopt;
    const Craft& craft = *group->second.find<Craft>();
    const PartKind kind = (*world.content)[group->second.grid.block(cell)].type->vehicle_part;
    if (kind == vehicle_part::helm) return Seating{.drives = true};
    if (kind != vehicle_part::seat) return std::nullopt;
    return Seating{true, !craft.has(vehicle_part::helm) && craft.of(vehicle_part::seat).front().cell == cell};
}

void put_in_seat(World& world, Actor& player, Group& group, Cell cell, Seating seating) {
    const Face facing = facing_of(*world.content, group.grid.block(cell));
    const Vec3 back = seating.sits ? Vec3(0.0) : Vec3(offset_of(facing)) * -helmsman_offset;
    place_actor(world, player, {group.record.id, corner_of(cell) + Vec3(0.5, 0.0, 0.5) + back});
    player.record.seat = cell;
    player.record.flying = false;
    player.seating = seating;
    player.grounded = true;
    player.sneaking = false;
    player.orders = {};
    if (std::optional<Device> seat = Device::find({world, group.record.id, cell})) seat->wake_in(0);
    if (seating.drives && std::exchange(group.get<Steering>().ahead, facing) != facing) {
        world.get<ChangedCrafts>().groups.insert(group.record.id);
    }
}

}  // namespace

bool take_seat(Site& site, Actor& player) {
    World& world = site.world;
    const std::optional<Seating> seating = seating_at(world, site.volume, site.cell);
    if (!seating) return false;
    if (const Actor* other = occupant_of(world, site.volume, site.cell, player)) {
        tell(world, player, text("{} is there", other->is_player() ? other->record.name : "Someone"));
        return true;
    }
    Group& group = world.groups.at(site.volume);
    put_in_seat(world, player, group, site.cell, *seating);
    player.record.look = {
        Look::along(group.record.pose.rotation * Vec3(offset_of(facing_of(site.content(), site.state())))).yaw,
        seating->drives ? -0.25 : 0.0};
    return true;
}

void steer(World& world, Actor& actor, DriverInput orders) {
    if (!actor.seating) return;
    const auto limited = [](float order) { return std::clamp(order, -1.0F, 1.0F); };
    actor.orders = {limited(orders.forward), limited(orders.right), limited(orders.up)};
    actor.ordered_at = world.record.tick;
}

bool is_passenger_seat(const World& world, VolumeId volume, Cell cell) {
    const std::optional<Seating> seating = seating_at(world, volume, cell);
    return seating && !seating->drives;
}

bool may_stay_seated(const World& world, const Actor& player) {
    const VolumeId frame = player.record.footing.frame;
    const auto group = world.groups.find(frame);
    return !player.record.seat || group == world.groups.end() || !group->second.record.ownership.claimed ||
           is_passenger_seat(world, frame, *player.record.seat) ||
           may_change(world, player.agent(), frame, *player.record.seat);
}

void leave_seat(World& world, Actor& player) {
    const std::optional<Cell> seat = player.record.seat;
    Footing place = player.record.footing;
    const Volume& volume = *world.find_volume(place.frame);
    if (seat && volume.block(*seat) != StateId::air && place.frame != VolumeId::world) {
        const BlockState& block = (*world.content)[volume.block(*seat)];
        const Face facing = facing_of(*world.content, volume.block(*seat));
        const int first = block.type->vehicle_part == vehicle_part::helm ? 2 : 3;
        place.feet = corner_of(*seat) + Vec3(0.5, block.geometry->extent.max.y, 0.5);
        for (int tried = 0; tried < 12; ++tried) {
            const Cell spot = *seat + offset_of(turned(facing, (first + tried / 2 % 2 + tried * 2) % 4)) +
                              Int3(0, std::array{0, 1, -1}[tried / 4], 0);
            const std::optional<double> floor = standing_height(volume, spot, player_rules.height);
            if (!floor) continue;
            place.feet = {spot.x + 0.5, *floor, spot.z + 0.5};
            break;
        }
    }
    place_actor(world, player, place);
    if (player.get<OpenMenu>().quiet) close_menu(world, player);
}

bool review_seat(World& world, Actor& player) {
    const std::optional<Cell> seat = player.record.seat;
    if (!seat) return false;
    const VolumeId frame = player.record.footing.frame;
    const std::optional<Seating> seating = seating_at(world, frame, *seat);
    if (!seating || !player.active() || (!player.seating && occupant_of(world, frame, *seat, player))) {
        leave_seat(world, player);
        return false;
    }
    if (!player.seating || player.seating->drives != seating->drives) {
        put_in_seat(world, player, world.groups.at(frame), *seat, *seating);
    }
    return true;
}

}  // namespace unmoor

#include "client/gun_arcs.hpp"

#include "client/shown.hpp"
#include "model/behaviours.hpp"

namespace unmoor {
namespace {

/// The share of its speed that a group loses to the air in a second.
constexpr double fired_block_drag = 0.05;
/// No sight from a server has more m/s, or m/s².
constexpr double wildest_sight = 1000.0;

Vec3 velocity_in_replica(const Replica& replica, VolumeId volume, GridPos point) {
    const auto group = replica.groups().find(volume);
    if (group == replica.groups().end()) return Vec3(0.0);
    return (group->second.grid.pose().to_world(point) - group->second.earlier.to_world(point)) / tick_seconds;
}

}  // namespace

GunPose gun_pose_at(const Volume& volume, Cell cell) {
    const BlockData* data = volume.data(cell);
    if (!data) return {};
    const auto found = std::ranges::find(data->components, GunPose::component_name, &SavedComponent::name);
    if (found == data->components.end()) return {};
    GunPose pose;
    ByteReader in(found->bytes);
    read_tagged(in, pose);
    const GunAim aim = pose.aim.value_or(GunAim());
    return in.ok() && std::abs(aim.elevation) <= 90.0 && std::abs(aim.traverse) <= 180.0 ? pose : GunPose();
}

std::vector<GunArc> gun_arcs(const Client& client, size_t most) {
    const Replica& replica = *client.replica();
    const auto sights = own_component<GunSights>(client);
    std::vector<GunArc> arcs;
    const auto is_sane = [](double number) { return std::abs(number) <= wildest_sight; };
    if (sights.guns.empty() || !is_sane(sights.gravity)) return arcs;
    std::vector<TrajectoryObstacle> groups;
    groups.reserve(replica.groups().size());
    for (const auto& [id, group] : replica.groups()) {
        groups.push_back(
            {{id, &group.grid}, group.grid.world_bounds(), velocity_in_replica(replica, id, group.pivot())});
    }
    for (const GunSight& sight : sights.guns) {
        const auto& [id, cell] = sight.gun;
        const Volume* volume = replica.find_volume(id);
        if (arcs.size() >= most || !volume || !volume->bounds().contains(cell) || !is_sane(sight.speed) ||
            replica.content()[volume->block(cell)].type->shot.empty()) {
            continue;
        }
        const Face facing = facing_of(replica.content(), volume->block(cell));
        const Vec3 way = barrel_direction(facing, gun_pose_at(*volume, cell).aim.value_or(GunAim()));
        const GridPos from = sight.fires_block ? block_shot_corner(cell, facing) + Vec3(0.5) : trunnion_of(cell);
        const TrajectoryStart start{
            volume->pose().to_world(from),
            volume->pose().rotation * way * sight.speed + velocity_in_replica(replica, id, from), sights.gravity,
            sight.fires_block ? fired_block_drag : 0.0, sight.fires_block ? 0.5 : 0.0};
        arcs.push_back({sight, trace_trajectory(start, replica.world(), groups)});
    }
    return arcs;
}

}  // namespace unmoor

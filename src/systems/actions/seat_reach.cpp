#include "systems/actions/seat_reach.hpp"

#include "model/seat_reach.hpp"
#include "systems/actions/hands.hpp"
#include "systems/vehicles/craft.hpp"
#include "voxel/raycast.hpp"
#include "world/actors.hpp"
#include "world/behaviours.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// A component of an actor: the last tick in which they used a block from the controls.
struct SeatUse {
    std::optional<u64> tick;
};

std::optional<std::pair<VolumeId, Click>> click_in_reach_of_seat(const World& world, const Actor& driver) {
    if (!driver.seating || !driver.seating->drives) return std::nullopt;
    const Footing& footing = driver.record.footing;
    const double height = player_rules.eye_height - (driver.seating->sits ? sitting_drop : 0.0);
    const WorldPos eye = world.pose_of(footing.frame).to_world(footing.feet + Vec3(0, height, 0));
    const Vec3 look = driver.record.look.direction();
    const std::optional<RayHit> hit = cast_ray(
        volumes_near(world, WorldBounds{eye, eye}.swept(look * player_rules.reach)), eye, look, player_rules.reach);
    if (!hit) return std::nullopt;
    const Volume& volume = *world.find_volume(hit->volume);
    const BlockType& type = *(*world.content)[volume.block(hit->cell)].type;
    if (type.vehicle_part == vehicle_part::helm || type.vehicle_part == vehicle_part::seat ||
        (!has_any(world, type, &BlockBehaviour::use) && on_use(volume, hit->cell).empty())) {
        return std::nullopt;
    }
    return std::pair(hit->volume,
                     Click{hit->cell, hit->face, hit->point, glm::conjugate(volume.pose().rotation) * look});
}

}  // namespace

void use_from_seat(World& world, Actor& driver) {
    const auto click = click_in_reach_of_seat(world, driver);
    if (!click) return;
    driver.get<SeatUse>().tick = world.record.tick;
    std::ignore = click_block(world, driver, click->first, click->second, false);
}

bool has_used_from_seat(const World& world, const Actor& driver) {
    return driver.get<SeatUse>().tick == world.record.tick;
}

void install_seat_reach(Registry& registry) {
    registry.add_component<SeatReach>();
    registry.every_tick(Phase::players, "mark_seat_reach", [](World& world) {
        for (Actor& player : world.online_players()) {
            if (const auto click = click_in_reach_of_seat(world, player)) {
                player.get<SeatReach>().block = MarkedBlock{click->first, click->second.cell};
            } else {
                player.erase<SeatReach>();
            }
        }
    });
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) { event.player.erase<SeatReach>(); });
}

}  // namespace unmoor

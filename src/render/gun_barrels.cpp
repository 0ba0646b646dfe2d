#include "render/gun_barrels.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "client/gun_arcs.hpp"
#include "model/behaviours.hpp"

namespace unmoor {
namespace {

/// Metres. From further off a barrel is a pixel or two.
constexpr double barrel_range = 160.0;
constexpr double barrel_search_ticks = 4.0;
/// A barrel runs back so many metres when it fires, and out again in so many ticks.
constexpr double barrel_kick = 0.35;
constexpr double barrel_kick_ticks = 16.0;

}  // namespace

void GunBarrels::find_guns(const Replica& replica, WorldPos eye) {
    const auto known = std::exchange(guns_, {});
    const auto search = [&](VolumeId id, const Volume& volume) {
        const GridPos near = volume.pose().to_grid(eye);
        const CellBox box = cells_of(GridBounds{near, near}.grown(barrel_range)).clipped(volume.bounds());
        if (box.empty()) return;
        for (const Cell cell : volume.cells_with_data(box)) {
            if (replica.content()[volume.block(cell)].type->shot.empty()) continue;
            const auto before = known.find({id, cell});
            guns_[{id, cell}] = before == known.end() ? std::nullopt : before->second;
        }
    };
    search(VolumeId::world, replica.world());
    for (const auto& [id, group] : replica.groups()) search(id, group.grid);
}

void GunBarrels::add_figures(const Replica& replica, const TileMeshes& tiles, WorldPos eye, double alpha,
                             Figures& figures) {
    const Content& content = replica.content();
    const double now = replica.pose_tick() + alpha;
    if (!searched_at_ || std::abs(now - *searched_at_) >= barrel_search_ticks) {
        searched_at_ = now;
        find_guns(replica, eye);
    }
    // An aim comes once a tick, and is followed smoothly.
    const double follows = 1.0 - std::exp(-std::abs(now - std::exchange(drawn_at_, now)));
    for (auto& [place, drawn] : guns_) {
        const auto& [id, cell] = place;
        const Volume* volume = replica.find_volume(id);
        if (!volume || content.property(volume->block(cell), "barrel") != "aimed") continue;
        const StateId state = volume->block(cell);
        const GunPose gun = gun_pose_at(*volume, cell);
        const GunAim aim = gun.aim.value_or(GunAim());
        const GunAim last = drawn.value_or(aim);
        const GunAim shown{std::lerp(last.elevation, aim.elevation, follows),
                           std::lerp(last.traverse, aim.traverse, follows)};
        drawn = shown;

        const Pose pose = replica.pose_at(id, alpha);
        const Look way = Look::along(barrel_direction(facing_of(content, state), shown));
        const Quat turn =
            pose.rotation * glm::angleAxis(way.yaw, Vec3(0, 1, 0)) * glm::angleAxis(way.pitch, Vec3(1, 0, 0));
        const double since = std::max(0.0, now - static_cast<double>(gun.fired_at));
        const double kick = gun.fired_at == 0 ? 0.0 : barrel_kick * std::max(0.0, 1.0 - since / barrel_kick_ticks);
        const WorldPos pivot = pose.to_world(trunnion_of(cell));
        const WorldPos middle = pivot + turn * (center_of(cell) - trunnion_of(cell) + Vec3(0, 0, kick));
        figures.add_block(changed(content, changed(content, state, "barrel", "alone"), "facing", "north"),
                          {glm::translate(glm::mat4(1.0F), glm::vec3(middle - eye)) * glm::mat4_cast(glm::quat(turn)),
                           tiles.light_on(id, pivot)});
    }
}

}  // namespace unmoor

#include "systems/trains/track_tool.hpp"

#include "model/track_marks.hpp"
#include "systems/trains/cars.hpp"
#include "systems/trains/rerailing.hpp"
#include "systems/trains/track_plan.hpp"
#include "voxel/raycast.hpp"
#include "world/actors.hpp"
#include "world/belongings.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/item_behaviours.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

constexpr Behaviour track_tool_behaviour{"track_tool"};
/// Metres from which a place can be picked, so that the whole of a curve is in view.
constexpr double track_tool_reach = 48.0;
/// The preview follows the crosshair within so many ticks, and changes of the land within so many.
constexpr u64 track_preview_ticks = 3;
constexpr u64 track_review_ticks = 18;

/// A component of an actor who has made the first of two clicks.
struct TrackStart {
    VolumeId volume{};
    Click click;
    /// The cell that the preview leads to.
    std::optional<Cell> previewed;
};

std::optional<std::pair<VolumeId, Click>> track_tool_target(const World& world, const Actor& player) {
    const WorldPos eye = eye_above(position_of(world, player));
    const Vec3 look = player.record.look.direction();
    const std::optional<RayHit> hit = cast_ray(
        volumes_near(world, WorldBounds{eye, eye}.swept(look * track_tool_reach)), eye, look, track_tool_reach);
    if (!hit) return std::nullopt;
    const Vec3 direction = glm::conjugate(world.pose_of(hit->volume).rotation) * look;
    return std::pair(hit->volume, Click{hit->cell, hit->face, hit->point, direction});
}

void forget_track_start(Actor& player) {
    player.erase<TrackStart>();
    player.erase<TrackMarks>();
}

std::string describe_laid_track(const TrackPlan& plan) {
    // This is what a low car bears, with a little to spare.
    const double speed = std::floor(0.9 * std::sqrt(1.2 * physics::standard_gravity * plan.least_radius));
    return speed >= 40.0
               ? text("Laid {:.0f} m of track. Rails used: {}", plan.length, plan.rails)
               : text("Laid {:.0f} m of track, for up to {:.0f} m/s. Rails used: {}", plan.length, speed, plan.rails);
}

Result<> click_with_track_tool(Site& site, Actor& player, const Click& click, bool sneaking) {
    World& world = site.world;
    const TrackStart* start = player.find<TrackStart>();
    if (sneaking && start) {
        forget_track_start(player);
        tell(world, player, "No track is laid");
        return {};
    }
    if (const Group* car = world.find_group(site.volume);
        !start && car && car->find<RailCar>() && !car->get<RailCar>().is_on_rails()) {
        rerail_car(world, player, site.volume);
        return {};
    }
    if (!start) {
        player.get<TrackStart>() = {site.volume, click};
        make_block_effect(site, Sound::What::hit);
        tell(world, player, "Now right-click where the track is to end, or sneak and click to give up");
        return {};
    }
    const TrackPlan plan = site.volume == start->volume
                               ? plan_track(world, player, site.volume, start->click, click)
                               : TrackPlan{"both its ends must be on the land, or on one build"};
    const Result<> laid = plan.refusal.empty() ? lay_track(world, player, site.volume, plan) : fail("{}", plan.refusal);
    tell(world, player, laid ? describe_laid_track(plan) : "Cannot lay track: " + laid.error().message);
    if (!laid) return {};
    forget_track_start(player);
    make_block_effect(site.at(plan.cells.begin()->first), Sound::What::placed);
    wear_held(world, player, 1);
    return {};
}

Result<> aim_with_track_tool(World& world, Actor& player) {
    const auto target = track_tool_target(world, player);
    if (!target || player.sneaking) {
        forget_track_start(player);
        return {};
    }
    Site site(world, target->first, target->second.cell, player.agent());
    return click_with_track_tool(site, player, target->second, false);
}

void preview_track(World& world) {
    if (world.record.tick % track_preview_ticks != 0) return;
    for (Actor& player : world.online_players()) {
        auto* start = player.find<TrackStart>();
        if (!start) continue;
        if (!player.active() || !world.find_volume(start->volume) ||
            (*world.content)[player.record.inventory.held().item].behaviour != track_tool_behaviour) {
            forget_track_start(player);
            continue;
        }
        TrackMarks marks{.volume = start->volume, .cells = {start->click.cell}};
        const auto target = track_tool_target(world, player);
        if (!target || target->first != start->volume) {
            start->previewed.reset();
        } else if (std::exchange(start->previewed, target->second.cell) == target->second.cell &&
                   world.record.tick % track_review_ticks != 0) {
            continue;
        } else {
            TrackPlan plan = plan_track(world, player, start->volume, start->click, target->second);
            marks.line = std::move(plan.line);
            marks.is_refused = !plan.refusal.empty();
            if (plan.culprit) marks.cells.push_back(*plan.culprit);
        }
        player.get<TrackMarks>() = std::move(marks);
    }
}

}  // namespace

void install_track_tool(Registry& registry) {
    registry.add_component<LaidTrack>();
    registry.add_component<TrackMarks>();
    registry.get<ItemBehaviours>().all[track_tool_behaviour] = {click_with_track_tool, aim_with_track_tool};
    registry.every_tick(Phase::players, "preview_track", preview_track);
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) { forget_track_start(event.player); });
}

}  // namespace unmoor

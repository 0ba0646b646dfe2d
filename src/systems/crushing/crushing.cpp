#include "systems/crushing/crushing.hpp"

#include "model/entity_view.hpp"
#include "motion/obstacles.hpp"
#include "motion/volume_solid.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/harm.hpp"
#include "world/world.hpp"

namespace unmoor {
namespace {

/// A box that only slides down a body's side, this near (m), does not crush it.
constexpr double graze = 0.02;

struct Figure {
    Footing footing;
    Vec3 half_size;
    /// Upward in its frame, in m/s.
    double rise;
};

/// A group that has just hit the ground still came down at the speed that its poses show.
bool is_dangerous(const World& world, const Group& group) {
    const Velocity& now = group.record.velocity;
    const double travelled = glm::length(group.center() - earlier_pose(world, group).to_world(group.mass.center));
    const double size = 2.0 * glm::length(bounds_of(group.grid.bounds()).half_size());
    return group.kind->crushes &&
           std::max(glm::length(now.linear), travelled / tick_seconds) + glm::length(now.spin) * size >=
               crush_rules.min_closing_speed;
}

/// Of the boxes above the waist that met the victim, by how much the fastest was going down faster than the victim.
double closing_speed(const World& world, const Group& group, const Solid& frame, const Figure& victim) {
    const VolumeSolid solid({group.record.id, &group.grid}, group.record.pose, earlier_pose(world, group),
                            CellBlock::Layers::solids);
    const Vec3 to_waist(0.0, victim.half_size.y, 0.0);
    const WorldPos waist = frame.pose().to_world(victim.footing.feet) + to_waist;
    // As the group sees it, it stands still and the victim flies at it.
    const WorldPos from = solid.carried(frame.earlier().to_world(victim.footing.feet) + to_waist);
    const Vec3 by = waist - from;
    const Obstacles boxes(std::array<const Solid*, 1>{&solid}, victim.half_size - Vec3(graze, 0.0, graze),
                          {heading_of(frame.pose().rotation)}, WorldBounds{from, from}.swept(by));
    const double rise = victim.rise + frame.velocity_at(waist).y;
    double fastest = 0.0;
    for (const Obstacles::Hit& hit : boxes.all_met(from, by)) {
        const double box_rise = std::min(group.velocity_at(hit.box).y, solid.velocity_at(hit.box).y);
        if (hit.box.xyz.y > from.xyz.y + by.y * hit.fraction && box_rise < 0.0) {
            fastest = std::max(fastest, rise - box_rise);
        }
    }
    return fastest;
}

/// The worst that any of the groups does. A rider is safe from the group that it rides.
Harm harm_to(const World& world, std::span<const VolumeId> dangerous, const Figure& victim) {
    const Surroundings around = surroundings_of(world, victim.footing, 2.0 * glm::length(victim.half_size));
    const Solid& frame = solid_or_terrain(around.solids, victim.footing.frame);
    Harm worst{0.0, HarmKind::crush};
    for (const Solid* solid : around.solids) {
        if (solid == &frame || !std::ranges::binary_search(dangerous, solid->id())) continue;
        const Group& group = world.groups.at(solid->id());
        const double closing = closing_speed(world, group, frame, victim);
        if (closing < crush_rules.min_closing_speed) continue;
        if (const double points = group.kind->crush_damage(group, closing); points > worst.points) {
            worst = {points, HarmKind::crush, group.kind->crush_credit(world, group)};
        }
    }
    return worst;
}

void crush_entities(World& world) {
    if (world.moved.empty() || (world.online.empty() && world.entities.empty())) return;
    const std::vector<Actor*> victims = living_near(world, in_world(bounds_of(world_limits)).grown(1e6));
    if (victims.empty()) return;
    std::vector<VolumeId> dangerous;
    for (const VolumeId id : world.moved) {
        if (const Group* group = world.find_group(id); group && is_dangerous(world, *group)) dangerous.push_back(id);
    }
    if (dangerous.empty()) return;
    std::ranges::sort(dangerous);
    for (Actor* victim : victims) {
        Harm harm = harm_to(world, dangerous,
                            {victim->record.footing, bounds_of(world, *victim).half_size(), victim->record.velocity.y});
        harm.agent = {harm.by};
        hurt(world, *victim, harm);
    }
}

}  // namespace

void install_crushing(Registry& registry) {
    registry.every_tick(Phase::after_physics, "crush_entities", crush_entities);
}

}  // namespace unmoor

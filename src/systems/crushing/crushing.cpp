#include "systems/crushing/crushing.hpp"

#include "model/entity_view.hpp"
#include "motion/obstacles.hpp"
#include "motion/volume_solid.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/harm.hpp"
#include "world/joints.hpp"
#include "world/world.hpp"

namespace unmoor {
namespace {

/// A box that only slides down a body's side, this near (m), does not crush it.
constexpr double graze = 0.02;

/// From any other side than above, a build hurts as it would from above at this much less (m/s). So it takes 6 m/s,
/// and a ship that sails slower can be boarded.
constexpr double side_allowance = 2.0;
/// A victim who is nearer (m) to a build than this is being pushed along, and has been hit already.
constexpr double pushing_gap = 0.005;

/// Dangerous groups whose centres share a cube of 32 m share one search for victims, since debris comes in crowds.
using Crowds = Cubes<5>;

/// A group that has just hit the ground still came down at the speed that its poses show.
bool is_dangerous(const World& world, const Group& group) {
    const Velocity& now = group.record.velocity;
    const double travelled = glm::length(group.center() - earlier_pose(world, group).to_world(group.mass.center));
    const double size = 2.0 * glm::length(bounds_of(group.grid.bounds()).half_size());
    return group.kind->crushes &&
           std::max(glm::length(now.linear), travelled / tick_seconds) + glm::length(now.spin) * size >=
               crush_rules.min_closing_speed;
}

/// The way of one victim past one group in this tick. As the group sees it, it stands still and the victim flies at it.
class Passage {
public:
    Passage(const World& world, const Group& group, const Solid& frame, const Actor& victim)
        : group_(group),
          solid_({group.record.id, &group.grid}, group.record.pose, earlier_pose(world, group),
                 CellBlock::Layers::solids),
          half_size_(bounds_of(world, victim).half_size()),
          waist_(frame.pose().to_world(victim.record.footing.feet) + Vec3(0, half_size_.y, 0)),
          from_(solid_.carried(frame.earlier().to_world(victim.record.footing.feet) + Vec3(0, half_size_.y, 0))),
          velocity_(victim.record.velocity + frame.velocity_at(waist_)),
          boxes_(std::array<const Solid*, 1>{&solid_}, half_size_ - Vec3(graze, 0.0, graze),
                 {heading_of(frame.pose().rotation)},
                 WorldBounds{from_, from_}.swept(waist_ - from_).grown(graze + pushing_gap)) {}

    /// Of the boxes above the waist that met the victim, by how much the fastest was going down faster than the victim.
    double closing_from_above() const {
        const Vec3 by = waist_ - from_;
        double fastest = 0.0;
        for (const Obstacles::Hit& hit : boxes_.all_met(from_, by)) {
            const double box_rise = std::min(group_.velocity_at(hit.box).y, solid_.velocity_at(hit.box).y);
            if (hit.box.xyz.y > from_.xyz.y + by.y * hit.fraction && box_rise < 0.0) {
                fastest = std::max(fastest, velocity_.y - box_rise);
            }
        }
        return fastest;
    }

    /// How fast the first face that met the victim came at it. The victim's own speed can only take from that.
    double closing_from_any_side() const {
        const double length = glm::length(waist_ - from_);
        if (length < graze) return 0.0;
        // What ends this tick within the gap is hit now, since in the next it will count as being pushed.
        const Vec3 by = (waist_ - from_) * (1.0 + (graze + pushing_gap) / length);
        const std::optional<Obstacles::Hit> hit = boxes_.sweep(from_, by);
        if (!hit || hit->fraction * glm::length(by) < graze + pushing_gap) return 0.0;
        return glm::dot(solid_.velocity_at(waist_), hit->normal) - std::max(0.0, glm::dot(velocity_, hit->normal));
    }

private:
    const Group& group_;
    VolumeSolid solid_;
    Vec3 half_size_;
    WorldPos waist_;
    WorldPos from_;
    Vec3 velocity_;
    Obstacles boxes_;
};

/// A group that does spares whoever holds it, and those who sit in a machine that it is part of, as under a rotor.
bool hits_from_any_side(const World& world, const Group& group, const Actor& victim) {
    if (!group.kind->hits_from_any_side || (group.held && group.holder == victim.record.name)) return false;
    return !victim.record.seat || std::ranges::none_of(joints_of(world, group.record.id), [&](JointId id) {
        const auto& ends = world.joints.all.at(id).record.ends;
        return ends[0].volume == victim.record.footing.frame || ends[1].volume == victim.record.footing.frame;
    });
}

/// The worst that any of the groups does. A rider is safe from the group that it rides.
Harm harm_to(const World& world, std::span<const VolumeId> dangerous, const Actor& victim) {
    const Footing& footing = victim.record.footing;
    const Surroundings around =
        surroundings_of(world, footing, 2.0 * glm::length(bounds_of(world, victim).half_size()));
    const Solid& frame = solid_or_terrain(around.solids, footing.frame);
    Harm worst{0.0, HarmKind::crush};
    for (const Solid* solid : around.solids) {
        if (solid == &frame || !std::ranges::binary_search(dangerous, solid->id())) continue;
        const Group& group = world.groups.at(solid->id());
        const Passage passage(world, group, frame, victim);
        double closing = passage.closing_from_above();
        if (hits_from_any_side(world, group, victim)) {
            closing = std::max(closing, passage.closing_from_any_side() - side_allowance);
        }
        if (closing < crush_rules.min_closing_speed) continue;
        if (const double points = group.kind->crush_damage(group, closing); points > worst.points) {
            worst = {points, HarmKind::crush, group.kind->crush_credit(world, group)};
            // What a stranger has let go of long ago must not run down kept animals either.
            worst.agent = {worst.by.empty() ? group.record.ownership.owner : worst.by};
        }
    }
    return worst;
}

void crush_entities(World& world) {
    if (world.moved.empty() || (world.online.empty() && world.entities.empty())) return;
    std::vector<VolumeId> dangerous;
    std::map<GridPoint<Crowds>, WorldBounds> crowds;
    for (const VolumeId id : world.moved) {
        const Group* group = std::as_const(world).find_group(id);
        if (!group || !is_dangerous(world, *group)) continue;
        dangerous.push_back(id);
        const WorldBounds own = group->grid.world_bounds();
        WorldBounds& all = crowds.try_emplace(containing<Crowds>(cell_of(own.center())), own).first->second;
        all = {WorldPos(glm::min(all.min.xyz, own.min.xyz)), WorldPos(glm::max(all.max.xyz, own.max.xyz))};
    }
    std::ranges::sort(dangerous);
    std::map<ActorId, Actor*> victims;
    for (const auto& [place, bounds] : crowds) {
        // Both the group and the victim's deck may have moved on since they met.
        for (Actor* near : living_near(world, bounds.grown(2.0 * world.longest_stride + graze))) {
            victims.emplace(near->record.id, near);
        }
    }
    for (const auto& [id, victim] : victims) hurt(world, *victim, harm_to(world, dangerous, *victim));
}

}  // namespace

void install_crushing(Registry& registry) {
    registry.every_tick(Phase::after_physics, "crush_entities", crush_entities);
}

}  // namespace unmoor

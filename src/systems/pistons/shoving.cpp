#include "systems/pistons/shoving.hpp"

#include "systems/coupling/body_pair.hpp"
#include "voxel/raycast.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"
#include "world/harm.hpp"
#include "world/overlap.hpp"

namespace unmoor {
namespace {

/// Metres by which a stroke's blocks may come to lie in another volume's, as resting bodies do.
constexpr double stroke_overlap = 0.06;
/// m/s: at which a group is shoved, and at which a bouncy block throws an actor.
constexpr double piston_shove_speed = 3.0;
constexpr double piston_bounce_speed = 16.0;

/// What the strokes do to one actor.
struct ActorShove {
    double distance = 0.0;
    bool bounces = false;
};

/// An actor stays upright, so on a turned group this is only near to its true box.
GridBounds actor_box_in(const World& world, const Actor& actor, const Volume& volume) {
    const WorldBounds box = bounds_of(world, actor);
    Vec3 half(box.half_size().x);
    half[axis_of(volume.up())] = box.half_size().y;
    const GridPos middle = volume.pose().to_grid(box.center());
    return {middle - half, middle + half};
}

/// A block of that state is about to arrive in a cell.
void note_actor_shoves(const Stroke& stroke, Cell to, StateId state, std::map<ActorId, ActorShove>& shoves) {
    World& world = stroke.piston.world;
    const Volume& volume = *stroke.piston.find_volume();
    if (!(*world.content)[state].collides()) return;
    const PushTraits traits = push_traits_of(world, state);
    const int axis = axis_of(stroke.way);
    const GridBounds cell = bounds_of(CellBox::at(to));
    const Cell from = to - offset_of(stroke.way);
    const bool carries = traits.is_sticky && !traits.is_bouncy && axis != axis_of(volume.up());
    for (const Actor* actor : actors_near(world, volume.pose().to_world(cell.grown(1.5)))) {
        const GridBounds box = actor_box_in(world, *actor, volume);
        const Vec3 under =
            -Vec3(offset_of(volume.up())) * (glm::dot(box.half_size(), glm::abs(Vec3(offset_of(volume.up())))) + 0.05);
        const bool is_seated = actor->record.footing.frame == stroke.piston.volume && actor->record.seat == from;
        if (is_seated || (carries && cell_of(box.center() + under) == from)) {
            shoves[actor->record.id].distance = 1.0;
        } else if (!actor->record.seat && box.grown(-0.02).overlaps(cell)) {
            const double depth = is_positive(stroke.way) ? cell.max.xyz[axis] - box.min.xyz[axis]
                                                         : box.max.xyz[axis] - cell.min.xyz[axis];
            ActorShove& shove = shoves[actor->record.id];
            shove.distance = std::max(shove.distance, std::min(depth, 1.0) + 0.005);
            shove.bounces |= traits.is_bouncy;
        }
    }
}

/// How far an actor can go that way before a wall stops it, up to `wanted`. The blocks in `moved` are no wall.
double room_for_shove(const Stroke& stroke, const Actor& actor, double wanted, const std::set<Cell>& moved) {
    const World& world = stroke.piston.world;
    const Volume& volume = *stroke.piston.find_volume();
    const Vec3 way = volume.pose().rotation * Vec3(offset_of(stroke.way));
    const WorldBounds box = bounds_of(world, actor);
    const double half = glm::dot(box.half_size(), glm::abs(way));
    for (const NamedVolume& each : volumes_near(world, box.grown(2.0))) {
        const std::optional<RayHit> hit = cast_ray({&each, 1}, box.center(), way, half + wanted, &Geometry::collision);
        if (hit && !(each.id == stroke.piston.volume && moved.contains(hit->cell))) {
            wanted = std::max(0.0, hit->distance - half);
        }
    }
    return wanted;
}

}  // namespace

std::vector<StrokeObstacle> obstacles_of(const Stroke& stroke) {
    const Site& piston = stroke.piston;
    const Pose& pose = piston.find_volume()->pose();
    std::vector<StrokeObstacle> obstacles;
    for (const Cell cell : stroke.entered()) {
        const StateId state = piston.at(cell - offset_of(stroke.way)).state();
        const Pose place{pose.to_world(corner_of(cell)), pose.rotation};
        for (const NamedVolume& other : volumes_near(piston.world, pose.to_world(bounds_of(CellBox::at(cell))))) {
            if (other.id == piston.volume || std::ranges::count(obstacles, other.id, &StrokeObstacle::volume) > 0) {
                continue;
            }
            Grid block(piston.content());
            block.set({}, {state});
            if (const std::optional<Cell> met =
                    find_overlap(block, place, *other.volume, other.volume->pose(), stroke_overlap)) {
                obstacles.push_back(
                    {other.id, *met, pose.to_world(center_of(cell) - Vec3(offset_of(stroke.way)) * 0.5)});
            }
        }
    }
    return obstacles;
}

void shove_obstacles(const Stroke& stroke, std::span<const StrokeObstacle> obstacles) {
    const Site& piston = stroke.piston;
    const Vec3 way = piston.find_volume()->pose().rotation * Vec3(offset_of(stroke.way));
    const double most =
        piston.type().figures.find("force")->second * tick_seconds / static_cast<double>(obstacles.size());
    for (const StrokeObstacle& obstacle : obstacles) {
        if (obstacle.volume != VolumeId::world &&
            !may_change(piston.world, piston.by, obstacle.volume, obstacle.cell)) {
            continue;
        }
        BodyPair pair(piston.world, obstacle.volume, piston.volume, obstacle.point);
        if (!pair.can_move()) continue;
        pair.push(way *
                  std::clamp((piston_shove_speed - glm::dot(pair.velocity(), way)) * pair.mass_along(way), 0.0, most));
        pair.apply();
    }
}

void shove_actors(std::span<const Stroke* const> strokes) {
    const Stroke& first = *strokes.front();
    World& world = first.piston.world;
    const Int3 step = offset_of(first.way);
    std::map<ActorId, ActorShove> shoves;
    std::set<Cell> moved;
    for (const Stroke* stroke : strokes) {
        moved.insert(stroke->moved.begin(), stroke->moved.end());
        if (stroke->extends) note_actor_shoves(*stroke, stroke->head(), stroke->piston.state(), shoves);
        if (!stroke->extends) moved.insert(stroke->head());
        for (const Cell cell : stroke->moved) {
            note_actor_shoves(*stroke, cell + step, stroke->piston.at(cell).state(), shoves);
        }
    }
    const Vec3 way = first.piston.find_volume()->pose().rotation * Vec3(step);
    for (const auto& [id, shove] : shoves) {
        Actor& actor = *world.find_actor(id);
        Footing footing = actor.record.footing;
        if (actor.record.seat) {
            set_footing(world, actor, {footing.frame, footing.feet + Vec3(step)});
            actor.record.seat = *actor.record.seat + step;
            actor.seating.reset();
            ++actor.placement;
            continue;
        }
        const WorldPos feet = position_of(world, actor) + way * room_for_shove(first, actor, shove.distance, moved);
        footing.feet = world.pose_of(footing.frame).to_grid(feet);
        place_actor(world, actor, footing);
        if (shove.bounces) knock_away(world, actor, way * piston_bounce_speed);
    }
}

}  // namespace unmoor

#include "physics/substeps.hpp"
#include "base/profile.hpp"

namespace unmoor::physics {
namespace {

constexpr int usual_steps = 2;
constexpr int max_steps = 64;
/// Limits substeps times awake bodies, so a region with over 128 awake bodies gets fewer than `max_steps`. It is always
/// allowed `crowded_steps`.
constexpr int step_budget = 8192;
constexpr int crowded_steps = 4;
/// Two boxes that overlap by half their combined thickness are pushed apart the wrong way. In one substep they may
/// close by `safe_share` of that thickness, and beyond `sweep_share` they are swept: that is 12 m/s for full blocks. A
/// shape's thickness is that of its thinnest box.
constexpr float safe_share = 0.3F;
constexpr float sweep_share = 0.15F;

constexpr auto tick = static_cast<float>(tick_seconds);
constexpr float usual_step = tick / usual_steps;

float thickness_of(const JPH::Body& solid) {
    return collider_of(solid).summary.thinnest;
}

float radius_of(const JPH::Body& solid) {
    return collider_of(solid).radius;
}

/// How much of the radius can swing through something. A ball has none, and a cube little.
float overhang_of(const JPH::Body& solid) {
    return std::max(0.0F, radius_of(solid) - thickness_of(solid) / 2.0F);
}

/// Bounds on how fast (m/s) two bodies close.
struct Approach {
    float straight = 0.0F;
    /// The part of the speed that a sweep would miss.
    float unswept = 0.0F;
    /// The greatest closing speed of any two of their points.
    float greatest = 0.0F;
};

Approach approach_of(const JPH::Body& mover, const JPH::Body& other) {
    const bool mover_is_smaller = other.IsStatic() || radius_of(mover) <= radius_of(other);
    const JPH::Body& small = mover_is_smaller ? mover : other;
    const JPH::Body& large = mover_is_smaller ? other : mover;
    // Measured where the smaller is, so that cargo is at rest on its ship.
    const float straight =
        (small.GetLinearVelocity() - large.GetPointVelocity(small.GetCenterOfMassPosition())).Length();
    const float spin = (small.GetAngularVelocity() - large.GetAngularVelocity()).Length();
    // Against the ground a sweep covers the straight part, but a glancing blow may turn that into spin.
    const float exposed = other.IsStatic() ? straight * overhang_of(small) / radius_of(small) : straight;
    return {straight, exposed + spin * overhang_of(small), straight + spin * radius_of(small)};
}

bool are_within(const JPH::Body& a, const JPH::Body& b, float distance) {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = distance;
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> hit;
    b.GetTransformedShape().CollideShape(a.GetShape(), JPH::Vec3::sOne(), a.GetCenterOfMassTransform(), settings,
                                         a.GetCenterOfMassPosition(), hit);
    return hit.HadHit();
}

}  // namespace

int choose_substeps(JPH::PhysicsSystem& system) {
    UNMOOR_ZONE("pace");
    const std::span awake(system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                          system.GetNumActiveBodies(JPH::EBodyType::RigidBody));
    const auto find = [&](JPH::BodyID id) -> const JPH::Body& {
        return *system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    };
    const auto set_quality = [&](const JPH::Body& solid, JPH::EMotionQuality quality) {
        if (solid.IsStatic() || solid.GetMotionProperties()->GetMotionQuality() == quality) return;
        system.GetBodyInterfaceNoLock().SetMotionQuality(solid.GetID(), quality);
    };
    for (const JPH::BodyID id : awake) set_quality(find(id), JPH::EMotionQuality::Discrete);

    const int limit = std::clamp(step_budget / static_cast<int>(awake.size() + 1), crowded_steps, max_steps);
    int steps = usual_steps;
    JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> nearby;
    for (const JPH::BodyID id : awake) {
        const JPH::Body& mover = find(id);
        const float speed =
            mover.GetLinearVelocity().Length() + mover.GetAngularVelocity().Length() * overhang_of(mover);
        if (speed * usual_step <= safe_share * thickness_of(mover)) continue;

        // Of two that meet, the faster covers at least half the way.
        JPH::AABox reach = mover.GetWorldSpaceBounds();
        reach.ExpandBy(JPH::Vec3::sReplicate(2.0F * speed * tick));
        nearby.Reset();
        system.GetBroadPhaseQuery().CollideAABox(reach, nearby, {},
                                                 system.GetDefaultLayerFilter(mover.GetObjectLayer()));
        for (const JPH::BodyID other_id : nearby.mHits) {
            const JPH::Body& other = find(other_id);
            // The broad phase's boxes are loose, by an amount that depends on when it was last rebuilt.
            if (other_id == id || !reach.Overlaps(other.GetWorldSpaceBounds())) continue;
            if ((!mover.IsDynamic() && !other.IsDynamic()) || body_of(mover)->passes_through(body_of(other))) continue;
            const Approach approach = approach_of(mover, other);
            const float thickness = thickness_of(mover) + thickness_of(other);
            if (approach.straight * usual_step > sweep_share * thickness) {
                // What is struck may leave as fast, within the same tick.
                set_quality(mover, JPH::EMotionQuality::LinearCast);
                set_quality(other, JPH::EMotionQuality::LinearCast);
            }
            const float wanted = std::ceil(approach.unswept * tick / (safe_share * thickness));
            const auto allowed = static_cast<int>(std::min(wanted, static_cast<float>(limit)));
            if (allowed > steps && are_within(mover, other, approach.greatest * tick)) steps = allowed;
        }
    }
    return steps;
}

}  // namespace unmoor::physics

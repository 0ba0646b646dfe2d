#include "physics/contacts.hpp"

#include "content/belt.hpp"
#include "physics/block_probe.hpp"
#include "physics/convert.hpp"
#include "physics/mechanism.hpp"

namespace unmoor::physics {
namespace {

/// A contact deeper than this (m) is never rejected as a seam, so that nothing can sink in through one. An edge that
/// lands exactly on a seam therefore sinks this far before it is caught.
constexpr float seam_depth = 0.1F;
/// The corners of a contact patch lie on edges, so they are moved this far (m) inward before their blocks are looked
/// up.
constexpr float corner_inset = 0.04F;
/// A point of a patch is part of the impact if it closes at this fraction of the fastest point's speed, or more.
constexpr float striking_share = 0.5F;
/// A body presses on another if it advances faster than that one by this much (m/s).
constexpr float least_advance = 0.05F;
/// One body lies on another where the upward part of the normal is more than this.
constexpr float level_normal = 0.7F;

const float usual_friction = BlockType().friction;

/// The slipperier side decides. Where neither is slipperier than usual, the stickier side does.
float combined_friction(float a, float b) {
    return std::min(a, b) < usual_friction ? std::min(a, b) : std::max(a, b);
}

/// Returns the friction of a whole shape, or nothing if it differs from block to block.
std::optional<float> even_friction(const JPH::Body& solid) {
    const Collider& collider = collider_of(solid);
    if (collider.body && collider.body->def.settings.friction) return collider.body->def.settings.friction;
    if (collider.summary.least_friction != collider.summary.most_friction) return std::nullopt;
    return collider.summary.least_friction;
}

float closing_speed(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                    JPH::uint index) {
    const JPH::Vec3 point = manifold.GetWorldSpaceContactPointOn1(index);
    return (first.GetPointVelocity(point) - second.GetPointVelocity(point)).Dot(manifold.mWorldSpaceNormal);
}

/// In 1/kg. It is 0 for the ground, and for a body that is driven or waits for ground.
double inverse_mass(const JPH::Body& solid) {
    return solid.IsDynamic() ? 1.0 / body_of(solid)->def.mass.mass : 0.0;
}

/// Makes a body that resists the other immovable in this contact, by giving it no inverse mass.
void apply_contact_rule(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) {
    bool first_holds = body_of(first)->resists(*body_of(second));
    bool second_holds = body_of(second)->resists(*body_of(first));
    if (!first_holds && !second_holds) return;
    const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
    const JPH::Vec3 point = manifold.GetWorldSpaceContactPointOn1(0);
    const float first_advance = first.GetPointVelocity(point).Dot(normal);
    const float second_advance = -second.GetPointVelocity(point).Dot(normal);
    const bool first_presses = first_advance >= std::max(second_advance, 0.0F) + least_advance;
    const bool second_presses = second_advance >= std::max(first_advance, 0.0F) + least_advance;
    if (first_holds && second_holds) {
        // While neither presses, the contact does nothing. One that a motor or a third body drives on then gains
        // speed, and is stopped in the next step.
        first_holds = !first_presses;
        second_holds = !second_presses;
        // With friction, a body that holds could still be dragged away sideways.
        settings.mCombinedFriction = 0.0F;
    } else {
        // What a body runs into or lies on meets its true mass. What lies on it never weighs on it.
        first_holds = first_holds && (!first_presses || normal.GetY() > level_normal);
        second_holds = second_holds && (!second_presses || normal.GetY() < -level_normal);
    }
    if (first_holds) settings.mInvMassScale1 = settings.mInvInertiaScale1 = 0.0F;
    if (second_holds) settings.mInvMassScale2 = settings.mInvInertiaScale2 = 0.0F;
}

/// Whether a contact between two bodies is one that the joints between them leave out.
bool is_waived_by_joints(const Body& first, const JPH::Body& solid, const Body* second, JPH::Vec3 point,
                         const JPH::CollideShapeResult& contact) {
    // Faces that only slide on each other, as a rotor's do on its deck, would catch at every edge.
    constexpr float least_depth = 0.01F;
    constexpr float along_axis = 0.99F;
    return std::ranges::any_of(first.joints, [&](const BodyJoint* joint) {
        if (joint->other_than(&first) != second) return false;
        if (joint->settings.kind >= JointKind::rope && joint->settings.clearance == 0.0) return false;
        const Anchor& anchor = joint->anchors[joint->side_of(&first)];
        const JPH::Vec3 pivot = solid.GetWorldTransform() * to_jolt(anchor.point.xyz);
        const JPH::Vec3 normal = contact.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
        return contact.mPenetrationDepth < least_depth || (point - pivot).Length() < joint->settings.clearance ||
               (joint->settings.kind == JointKind::hinge &&
                std::abs(normal.Dot(solid.GetRotation() * to_jolt(anchor.axis))) > along_axis);
    });
}

/// One side of a contact manifold, with lookups of the blocks under it.
class Patch {
public:
    Patch(const BlockProbe& probe, const JPH::ContactManifold& manifold, bool first)
        : probe_(probe),
          base_(manifold.mBaseOffset),
          points_(first ? manifold.mRelativeContactPointsOn1 : manifold.mRelativeContactPointsOn2),
          outward_(first ? manifold.mWorldSpaceNormal : -manifold.mWorldSpaceNormal) {
        for (const JPH::Vec3 point : points_) middle_ += point / static_cast<float>(points_.size());
        probe_.allow_for_sweep(first ? manifold.mSubShapeID1 : manifold.mSubShapeID2, base_ + middle_, outward_);
    }

    Impact::Side block_at_corner(JPH::uint index) const {
        const JPH::Vec3 inward = (middle_ - points_[index]).NormalizedOr(JPH::Vec3::sZero());
        return probe_.block_under(base_ + points_[index] + inward * corner_inset, outward_);
    }
    Impact::Side block_amid(std::span<const JPH::uint> corners) const {
        JPH::Vec3 sum = JPH::Vec3::sZero();
        for (const JPH::uint index : corners) sum += points_[index];
        return probe_.block_under(base_ + sum / static_cast<float>(corners.size()), outward_);
    }

private:
    BlockProbe probe_;
    JPH::Vec3 base_;
    const JPH::ContactPoints& points_;
    JPH::Vec3 outward_;
    JPH::Vec3 middle_ = JPH::Vec3::sZero();
};

/// The velocity (m/s) of the belts under one side of a contact, averaged over its corners.
JPH::Vec3 belt_velocity_under(const Volume& ground, WorldPos origin, const JPH::Body& solid, const JPH::Body& other,
                              const JPH::ContactManifold& manifold, bool is_first) {
    if (collider_of(solid).summary.most_friction < least_belt_friction) return JPH::Vec3::sZero();
    const JPH::Vec3 outward = is_first ? manifold.mWorldSpaceNormal : -manifold.mWorldSpaceNormal;
    if (outward.Dot(solid.GetRotation().RotateAxisY()) < level_normal) return JPH::Vec3::sZero();
    const Patch patch({ground, origin, solid, other}, manifold, is_first);
    const JPH::uint corners = manifold.mRelativeContactPointsOn1.size();
    Vec3 sum(0.0);
    for (JPH::uint corner = 0; corner < corners; ++corner) {
        const StateId block = patch.block_at_corner(corner).block;
        if (ground.content()[block].type->has(behaviour::belt)) sum += belt_drift(ground.content(), block, Vec3(0.0));
    }
    return solid.GetRotation() * to_jolt(sum / static_cast<double>(corners));
}

}  // namespace

void BlockContacts::take_candidates(std::vector<ImpactCandidate>& candidates) {
    std::ranges::move(candidates_, std::back_inserter(candidates));
    candidates_.clear();
}

JPH::ValidateResult BlockContacts::OnContactValidate(const JPH::Body& first, const JPH::Body& second,
                                                     JPH::RVec3Arg base, const JPH::CollideShapeResult& contact) {
    if (const Body* body = body_of(first); body && body->is_joined_to(body_of(second))) {
        if (body->passes_through(body_of(second))) return JPH::ValidateResult::RejectAllContactsForThisBodyPair;
        if (is_waived_by_joints(*body, first, body_of(second), base + contact.mContactPointOn1, contact)) {
            return JPH::ValidateResult::RejectContact;
        }
    }
    if (only_brushes_guide(first, second, base + contact.mContactPointOn2, contact.mPenetrationDepth) ||
        only_brushes_guide(second, first, base + contact.mContactPointOn1, contact.mPenetrationDepth)) {
        return JPH::ValidateResult::RejectContact;
    }
    if (contact.mPenetrationDepth >= seam_depth) return JPH::ValidateResult::AcceptContact;
    const JPH::Vec3 normal = contact.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
    if (BlockProbe(ground_, origin_, second, first).is_buried(base + contact.mContactPointOn2, -normal)) {
        return JPH::ValidateResult::RejectContact;
    }
    // In a sweep, the first body is the one that moves.
    BlockProbe mover(ground_, origin_, first, second);
    mover.allow_for_sweep(contact.mSubShapeID1, base + contact.mContactPointOn1, normal);
    return mover.is_buried(base + contact.mContactPointOn1, normal) ? JPH::ValidateResult::RejectContact
                                                                    : JPH::ValidateResult::AcceptContact;
}

void BlockContacts::OnContactAdded(const JPH::Body& first, const JPH::Body& second,
                                   const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
    if (count_.load(std::memory_order_relaxed) < crowd) count_.fetch_add(1, std::memory_order_relaxed);
    settings.mCombinedFriction = friction_of(first, second, manifold);
    settings.mRelativeLinearSurfaceVelocity = belt_velocity_under(ground_, origin_, second, first, manifold, false) -
                                              belt_velocity_under(ground_, origin_, first, second, manifold, true);
    // The ground has no restitution of its own. Otherwise no body could be less bouncy than the ground.
    if (first.IsStatic() || second.IsStatic()) {
        settings.mCombinedRestitution = (first.IsStatic() ? second : first).GetRestitution();
    }
    if (first.IsDynamic() && second.IsDynamic()) apply_contact_rule(first, second, manifold, settings);
    float speed = 0.0F;
    for (JPH::uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); ++i) {
        speed = std::max(speed, closing_speed(first, second, manifold, i));
    }
    if (speed >= min_speed_) record_candidate(first, second, manifold, speed);
}

float BlockContacts::friction_of(const JPH::Body& first, const JPH::Body& second,
                                 const JPH::ContactManifold& manifold) const {
    const std::optional<float> even_first = even_friction(first);
    const std::optional<float> even_second = even_friction(second);
    if (even_first && even_second) return combined_friction(*even_first, *even_second);

    // Merged boxes span several materials, so friction is looked up by block at each corner of the contact.
    const Patch on_first({ground_, origin_, first, second}, manifold, true);
    const Patch on_second({ground_, origin_, second, first}, manifold, false);
    const auto friction_at = [&](const Patch& patch, std::optional<float> even, JPH::uint corner) {
        return even ? *even : ground_.content()[patch.block_at_corner(corner).block].type->friction;
    };
    const JPH::uint corners = manifold.mRelativeContactPointsOn1.size();
    float sum = 0.0F;
    for (JPH::uint i = 0; i < corners; ++i) {
        sum += combined_friction(friction_at(on_first, even_first, i), friction_at(on_second, even_second, i));
    }
    return sum / static_cast<float>(corners);
}

void BlockContacts::record_candidate(const JPH::Body& first, const JPH::Body& second,
                                     const JPH::ContactManifold& manifold, float speed) {
    const double give_first = inverse_mass(first);
    const double give_second = inverse_mass(second);
    if (give_first + give_second == 0.0) return;
    Impact impact{
        .normal = -from_jolt(manifold.mWorldSpaceNormal), .speed = speed, .mass = 1.0 / (give_first + give_second)};

    JPH::StaticArray<JPH::uint, JPH::ContactPoints::Capacity> striking;
    Vec3 sum(0.0);
    for (JPH::uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); ++i) {
        if (closing_speed(first, second, manifold, i) < speed * striking_share) continue;
        const Vec3 corner = from_jolt(first.IsDynamic() ? manifold.GetWorldSpaceContactPointOn2(i)
                                                        : manifold.GetWorldSpaceContactPointOn1(i));
        striking.push_back(i);
        impact.outline.push_back(origin_ + corner);
        sum += corner;
    }
    impact.point = origin_ + sum / static_cast<double>(striking.size());

    const std::array patches{Patch({ground_, origin_, first, second}, manifold, true),
                             Patch({ground_, origin_, second, first}, manifold, false)};
    const auto take_sides = [&](const auto& find) {
        impact.sides = {find(patches[0]), find(patches[1])};
        return impact.sides[0].block != StateId::air && impact.sides[1].block != StateId::air;
    };
    // Try the middle of the patch, then its corners: a table lands on its legs, with nothing in the middle.
    bool found = take_sides([&](const Patch& patch) { return patch.block_amid({striking.data(), striking.size()}); });
    for (const JPH::uint corner : striking) {
        found = found || take_sides([&](const Patch& patch) { return patch.block_at_corner(corner); });
    }
    if (!found) return;

    const bool in_order =
        give_first != give_second ? give_first > give_second : body_of(first)->id < body_of(second)->id;
    if (!in_order) {
        std::swap(impact.sides[0], impact.sides[1]);
        impact.normal = -impact.normal;
    }
    const std::scoped_lock lock(mutex_);
    candidates_.push_back({body_of(in_order ? first : second), std::move(impact)});
}

}  // namespace unmoor::physics

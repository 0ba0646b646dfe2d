#include "physics/block_probe.hpp"

#include "physics/convert.hpp"

namespace unmoor::physics {
namespace {

/// A normal leans toward a face if it has this much of the face's direction.
constexpr double least_lean = 0.03;
/// How far (m) past a face the next box is looked for. It spans the gap between two boxes of a group.
constexpr double seam_reach = 0.03;
/// How far (m) under a surface its block is looked for, and how far around if it is not there.
constexpr float skin_depth = 0.02F;
constexpr double search_reach = 0.07;
/// A point nearer (m) to its box than this is on it.
constexpr float least_gap = 0.005F;

}  // namespace

BlockProbe::BlockProbe(const Volume& ground, WorldPos origin, const JPH::Body& solid, const JPH::Body& other)
    : solid_(solid),
      other_(other),
      body_(body_of(solid)),
      volume_(body_ ? *body_->def.grid : ground),
      origin_(origin),
      skips_leaves_(!body_ && body_of(other)->def.settings.passes_leaves) {}

bool BlockProbe::is_buried(JPH::Vec3Arg point, JPH::Vec3Arg outward) const {
    const bool is_one_box =
        body_ && static_cast<const JPH::DecoratedShape*>(solid_.GetShape())->GetInnerShape()->GetType() !=
                     JPH::EShapeType::Compound;
    if (is_one_box) return false;
    const Vec3 normal = from_jolt(body_ ? solid_.GetRotation().Conjugated() * outward : outward);
    const GridPos core = to_grid(point) - normal * double{convex_radius};
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(normal[axis]) < least_lean) continue;
        GridPos beyond = core;
        beyond.xyz[axis] += std::copysign(convex_radius + seam_reach, normal[axis]);
        if (block_at(beyond).block != StateId::air) return true;
    }
    return false;
}

void BlockProbe::allow_for_sweep(const JPH::SubShapeID& box, JPH::Vec3Arg point, JPH::Vec3Arg outward) {
    if (!solid_.IsDynamic() || solid_.GetMotionProperties()->GetMotionQuality() != JPH::EMotionQuality::LinearCast) {
        return;
    }
    // Each call goes down one level, and a grid's boxes lie under its bricks.
    JPH::TransformedShape leaf = solid_.GetTransformedShape();
    for (JPH::SubShapeID rest = box;
         leaf.mShape->GetType() == JPH::EShapeType::Compound || leaf.mShape->GetType() == JPH::EShapeType::Decorated;) {
        const JPH::SubShapeID path = rest;
        leaf = leaf.GetSubShapeTransformedShape(path, rest);
    }
    const float extent =
        (leaf.mShapeRotation.Conjugated() * outward).Abs().Dot(leaf.mShape->GetLocalBounds().GetExtent());
    const float gap = (point - leaf.mShapePositionCOM).Dot(outward) - extent;
    const JPH::Vec3 velocity = solid_.GetLinearVelocity() - other_.GetLinearVelocity();
    const float closing = velocity.Dot(outward);
    if (gap > least_gap && closing * tick_seconds > gap) lead_ = velocity * (gap / closing);
}

Impact::Side BlockProbe::block_under(JPH::Vec3Arg point, JPH::Vec3Arg outward) const {
    const GridPos inside = to_grid(point - outward * skin_depth);
    Impact::Side found = block_at(inside);
    for (const Cell step : CellBox{{-1, -1, -1}, {1, 1, 1}}) {
        if (found.block != StateId::air) break;
        found = block_at(inside + corner_of(step).xyz * search_reach);
    }
    return found;
}

GridPos BlockProbe::to_grid(JPH::Vec3Arg point) const {
    if (!body_) return GridPos((origin_ + from_jolt(point)).xyz);
    const JPH::Vec3 arm = point - lead_ - solid_.GetCenterOfMassPosition();
    return body_->def.mass.center + from_jolt(solid_.GetRotation().Conjugated() * arm);
}

Impact::Side BlockProbe::block_at(GridPos point) const {
    const VolumeId owner = body_ ? body_->def.owner : VolumeId::world;
    // A fence reaches up into the next cell.
    for (const Cell cell : {cell_of(point), cell_of(point) - Int3(0, 1, 0)}) {
        const StateId id = volume_.block(cell);
        const BlockState& state = volume_.content()[id];
        const auto holds_point = [&](const BlockBox& box) { return box.at(cell).contains(point); };
        if (!std::ranges::any_of(state.geometry->collision, holds_point)) continue;
        const bool gives_way = body_ ? body_->def.grid->kind(cell) != CellKind::solid
                                     : skips_leaves_ && state.type->has(behaviour::leaves);
        if (!gives_way) return {owner, cell, id};
    }
    return {owner, cell_of(point), StateId::air};
}

}  // namespace unmoor::physics

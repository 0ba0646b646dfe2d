#include "physics/shapes.hpp"

#include "physics/convert.hpp"
#include "voxel/merged_boxes.hpp"

namespace unmoor::physics {
namespace {

/// A group's boxes are this much smaller at the sides and the top, so that it lifts out of a pit of its own shape.
constexpr double clearance = 0.01;

JPH::RefConst<JPH::Shape> compound_of(const std::vector<GridBounds>& boxes, GridPos origin, double shrink) {
    if (boxes.empty()) return nullptr;
    JPH::StaticCompoundShapeSettings settings;
    for (const GridBounds& box : boxes) {
        const Vec3 cut = glm::min(Vec3(shrink, shrink / 2, shrink), box.half_size() / 2.0);
        const JPH::Vec3 half = to_jolt(box.half_size() - cut);
        settings.AddShape(to_jolt(box.center() - origin - Vec3(0, cut.y, 0)), JPH::Quat::sIdentity(),
                          new JPH::BoxShape(half, std::min(convex_radius, half.ReduceMin())));
    }
    const JPH::Shape::ShapeResult made = settings.Create();
    UNMOOR_ASSERT(made.IsValid());
    return made.Get().GetPtr();
}

}  // namespace

JPH::RefConst<JPH::Shape> ground_shape(const Volume& ground, const CellBox& box) {
    return compound_of(merged_boxes(ground, box), corner_of(box.min), 0.0);
}

JPH::RefConst<JPH::Shape> GridShape::update(const Grid& grid, const CellBox& changed, GridPos center) {
    parts_.resize(grid.brick_count());
    bool regather = !compound_;
    for (const u32 slot : grid.slots_in(changed)) {
        const CellBox cells = cells_of(grid.brick(slot).pos).clipped(grid.bounds());
        Part& part = parts_[slot];
        const bool had_shape = part.shape != nullptr;
        part.shape = compound_of(merged_boxes(grid, cells), GridPos(), clearance);
        regather |= had_shape != (part.shape != nullptr);
        if (!regather && had_shape) {
            compound_->ModifyShape(part.index, JPH::Vec3::sZero(), JPH::Quat::sIdentity(), part.shape);
        }
    }
    if (regather) gather_parts();
    return new JPH::OffsetCenterOfMassShape(whole_, to_jolt(center.xyz) - whole_->GetCenterOfMass());
}

void GridShape::gather_parts() {
    JPH::MutableCompoundShapeSettings settings;
    for (Part& part : parts_) {
        if (part.shape == nullptr) continue;
        part.index = static_cast<JPH::uint>(settings.mSubShapes.size());
        settings.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), part.shape);
    }
    UNMOOR_ASSERT(!settings.mSubShapes.empty());
    if (settings.mSubShapes.size() == 1) {
        compound_ = nullptr;
        whole_ = settings.mSubShapes[0].mShapePtr;
        return;
    }
    const JPH::Shape::ShapeResult made = settings.Create();
    UNMOOR_ASSERT(made.IsValid());
    compound_ = static_cast<JPH::MutableCompoundShape*>(made.Get().GetPtr());
    whole_ = compound_;
}

}  // namespace unmoor::physics

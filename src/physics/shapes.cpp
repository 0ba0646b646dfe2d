#include "physics/shapes.hpp"

#include "physics/convert.hpp"
#include "voxel/merged_boxes.hpp"

namespace unmoor::physics {
namespace {

/// A group's boxes are this much (m) smaller at the sides and the top, so that it does not jam in a pit of its own
/// shape.
constexpr double clearance = 0.01;

/// Jolt identifies a box of a shape by 32 bits, of which a group's bricks may take 21. A brick with more boxes than
/// this collides as one box for each block.
constexpr size_t max_brick_boxes = 1U << 11U;

/// One box around each block.
std::vector<GridBounds> block_extents(const Content& content, const CellBlock& cells) {
    std::vector<GridBounds> boxes;
    for (const Cell cell : cells.box) {
        const BlockState& block = content[cells.states[cells.index(cell)]];
        if (block.collides()) boxes.push_back(block.geometry->extent.at(cell));
    }
    return boxes;
}

Collider collider_from(const Content& content, const CellBlock& cells, GridPos origin, double shrink,
                       size_t max_boxes = SIZE_MAX) {
    std::vector<GridBounds> boxes = merged_boxes(content, cells);
    if (boxes.size() > max_boxes) boxes = block_extents(content, cells);
    if (boxes.empty()) return {};
    ShapeSummary summary;
    StateId previous = StateId::air;
    for (const StateId state : cells.states) {
        if (std::exchange(previous, state) == state || !content[state].collides()) continue;
        summary.add({.least_friction = content[state].type->friction, .most_friction = content[state].type->friction});
    }
    JPH::StaticCompoundShapeSettings settings;
    for (const GridBounds& box : boxes) {
        const Vec3 cut = glm::min(Vec3(shrink, shrink / 2, shrink), box.half_size() / 2.0);
        const JPH::Vec3 half = to_jolt(box.half_size() - cut);
        settings.AddShape(to_jolt(box.center() - origin - Vec3(0, cut.y, 0)), JPH::Quat::sIdentity(),
                          new JPH::BoxShape(half, std::min(convex_radius, half.ReduceMin())));
        summary.add({.thinnest = 2.0F * half.ReduceMin()});
    }
    const JPH::Shape::ShapeResult made = settings.Create();
    UNMOOR_ASSERT(made.IsValid());
    return {made.Get().GetPtr(), summary};
}

}  // namespace

void ShapeSummary::add(const ShapeSummary& other) {
    thinnest = std::min(thinnest, other.thinnest);
    least_friction = std::min(least_friction, other.least_friction);
    most_friction = std::max(most_friction, other.most_friction);
}

std::array<Collider, 2> ground_colliders(const Volume& ground, const CellBox& box) {
    const Content& content = ground.content();
    CellBlock firm = ground.copy(box, CellBlock::Layers::solids);
    // Most tiles are all air.
    if (firm.states[0] == StateId::air && std::equal(firm.states.begin() + 1, firm.states.end(), firm.states.begin())) {
        return {};
    }
    std::optional<CellBlock> leaves;
    StateId previous = StateId::air;
    bool is_leaf = false;
    for (size_t i = 0; i < firm.states.size(); ++i) {
        const StateId state = firm.states[i];
        if (std::exchange(previous, state) != state) is_leaf = content[state].type->has(behaviour::leaves);
        if (!is_leaf) continue;
        if (!leaves) leaves.emplace(box, CellBlock::Layers::solids);
        leaves->states[i] = std::exchange(firm.states[i], StateId::air);
    }
    Collider crown = leaves ? collider_from(content, *leaves, corner_of(box.min), 0.0) : Collider();
    crown.leaves = true;
    return {collider_from(content, firm, corner_of(box.min), 0.0), crown};
}

void GridShape::update(const Grid& grid, const CellBox& changed, GridPos center, Collider& whole) {
    parts_.resize(grid.brick_count());
    bool regather = !compound_;
    for (const u32 slot : grid.slots_in(changed)) {
        const CellBox cells = cells_of(grid.brick(slot).pos).clipped(grid.bounds());
        Part& part = parts_[slot];
        const bool had_shape = part.shape != nullptr;
        const Collider made = collider_from(grid.content(), grid.copy(cells, CellBlock::Layers::solids), GridPos(),
                                            clearance, max_brick_boxes);
        part.shape = made.shape;
        part.summary = made.summary;
        regather |= had_shape != (part.shape != nullptr);
        if (!regather && had_shape) {
            compound_->ModifyShape(part.index, JPH::Vec3::sZero(), JPH::Quat::sIdentity(), part.shape);
        }
    }
    if (regather) gather_parts();
    whole.shape = new JPH::OffsetCenterOfMassShape(whole_, to_jolt(center.xyz) - whole_->GetCenterOfMass());
    const JPH::AABox box = whole.shape->GetLocalBounds();
    whole.radius = JPH::Vec3::sMax(box.mMin.Abs(), box.mMax.Abs()).Length();
    whole.summary = {};
    for (const Part& part : parts_) whole.summary.add(part.summary);
}

void GridShape::gather_parts() {
    JPH::MutableCompoundShapeSettings settings;
    for (Part& part : parts_) {
        if (part.shape == nullptr) continue;
        part.index = static_cast<JPH::uint>(settings.mSubShapes.size());
        settings.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), part.shape);
    }
    if (settings.mSubShapes.size() <= 1) {
        compound_ = nullptr;
        whole_ = settings.mSubShapes.empty() ? new JPH::EmptyShape() : settings.mSubShapes[0].mShapePtr.GetPtr();
        return;
    }
    const JPH::Shape::ShapeResult made = settings.Create();
    UNMOOR_ASSERT(made.IsValid());
    compound_ = static_cast<JPH::MutableCompoundShape*>(made.Get().GetPtr());
    whole_ = compound_;
}

}  // namespace unmoor::physics

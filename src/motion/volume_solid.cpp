#include "motion/volume_solid.hpp"

#include <algorithm>

#include "content/belt.hpp"
#include "motion/contact.hpp"
#include "motion/fluid_sample.hpp"

namespace unmoor {
namespace {

/// A block this near (m) is touched.
constexpr double touch_range = 0.02;

void touch_belt(const Volume& volume, Cell cell, const Quat& rotation, const GridBounds& body, Contact& contact) {
    const StateId belt = volume.block(cell);
    const auto is_underfoot = [&](const BlockBox& box) {
        const GridBounds top = box.at(cell);
        return top.overlaps(body) && top.max.xyz.y < body.min.xyz.y + 10.0 * touch_range;
    };
    const Vec3 offset = body.center() - center_of(cell);
    const double distance = std::hypot(offset.x, offset.z);
    if (contact.belt && contact.belt_distance <= distance) return;
    if (std::ranges::none_of(volume.content()[belt].geometry->collision, is_underfoot)) return;
    contact.belt = rotation * belt_drift(volume.content(), belt, offset);
    contact.belt_distance = distance;
}

}  // namespace

void VolumeSolid::add_boxes(const GridBounds& range, std::vector<GridBounds>& boxes) const {
    CellBox near = cells_of(range);
    // A fence reaches up into the cell above its own.
    --near.min.y;
    near = near.clipped(volume_.bounds());
    if (near.empty()) return;
    const CellBlock cells = volume_.copy(near, layers_);
    int index = 0;
    for (const Cell cell : near) {
        for (const BlockBox& box : volume_.content()[cells.states[index++]].geometry->collision) {
            boxes.push_back(box.at(cell));
        }
    }
}

/// Whether `layers_` leaves out a block that has collision boxes. A body passes through such a block and feels nothing.
bool VolumeSolid::is_left_out(Cell cell, const BlockState& state) const {
    return state.collides() && id() != VolumeId::world &&
           volume_.copy(CellBox::at(cell), layers_).states.front() == StateId::air;
}

void VolumeSolid::touch_cell(Cell cell, const GridBounds& body, Contact& contact) const {
    const Content& content = volume_.content();
    CellValue value = volume_.value(cell);
    if (value.state == StateId::air && id() != VolumeId::world && volume_.flame(cell)) value.state = content.fire();
    const bool inside = bounds_of(CellBox::at(cell)).overlaps(body.grown(-2.0 * touch_range));
    if (value.fluid && inside && id() == VolumeId::world && !contact.sheltered) contact.soak(content[value.fluid.id()]);
    if (value.state == StateId::air) return;
    const BlockState& state = content[value.state];
    if (state.type->has(behaviour::belt) && !is_left_out(cell, state)) {
        touch_belt(volume_, cell, pose().rotation, body, contact);
    }
    if (!(state.type->climbable || state.type->pace < 1.0F || state.damage > 0) || is_left_out(cell, state)) return;
    if (inside) {
        contact.climbable |= state.type->climbable;
        contact.pace = std::min<double>(contact.pace, state.type->pace);
    }
    const auto touches = [&](const BlockBox& box) { return box.at(cell).overlaps(body); };
    if (state.damage > 0 && (state.collides() ? std::ranges::any_of(state.geometry->collision, touches) : inside)) {
        contact.damage = std::max<int>(contact.damage, state.damage);
        contact.hot |= state.hot;
        contact.consumes |= state.hot && !state.collides();
    }
}

void VolumeSolid::touch(const WorldBounds& body, Contact& contact) const {
    const GridPos middle = pose().to_grid(body.center());
    Vec3 half = body.half_size() + touch_range;
    std::swap(half.y, half[axis_of(nearest_face(glm::conjugate(pose().rotation) * Vec3(0, 1, 0)))]);
    const GridBounds box{middle - half, middle + half};
    for (const Cell cell : cells_of(box).clipped(volume_.bounds().grown(1))) touch_cell(cell, box, contact);

    const Cell under = cell_of(pose().to_grid(body.center() - Vec3(0.0, body.half_size().y + 2.0 * touch_range, 0.0)));
    const BlockState& floor = volume_.content()[volume_.block(under)];
    if (floor.collides() && !is_left_out(under, floor)) contact.friction = floor.type->friction;
}

std::optional<FluidSample> VolumeSolid::fluid_sample(WorldPos point, double limit) const {
    return sample_fluid_in({id(), &volume_}, pose(), point, limit);
}

}  // namespace unmoor

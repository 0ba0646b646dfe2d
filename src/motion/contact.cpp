#include "motion/contact.hpp"

#include <algorithm>

namespace unmoor {

namespace {

/// A block this near (m) is touched.
constexpr double skin = 0.02;

void sense_cell(const Volume& volume, Cell cell, const GridBounds& body, Contact& contact) {
    const Content& content = volume.content();
    const CellValue value = volume.value(cell);
    const bool inside = bounds_of(CellBox::at(cell)).overlaps(body.grown(-2.0 * skin));
    if (value.fluid && inside) {
        const int damage = content[value.fluid.id()].damage;
        contact.damage = std::max(contact.damage, damage);
        (damage > 0 ? contact.hot : contact.wet) = true;
        contact.consumes |= damage > 0;
    }
    if (value.state == StateId::air) return;
    const BlockState& state = content[value.state];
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

}  // namespace

Contact sense(std::span<const NamedVolume> volumes, const WorldBounds& body) {
    Contact contact;
    const WorldPos under = body.center() - Vec3(0.0, body.half_size().y + 2.0 * skin, 0.0);
    for (const NamedVolume& named : volumes) {
        const Volume& volume = *named.volume;
        const GridPos middle = volume.pose().to_grid(body.center());
        Vec3 half = body.half_size() + skin;
        std::swap(half.y, half[axis_of(volume.up())]);
        const GridBounds box{middle - half, middle + half};
        for (const Cell cell : cells_of(box).clipped(volume.bounds())) sense_cell(volume, cell, box, contact);
        const BlockState& floor = volume.content()[volume.block(cell_of(volume.pose().to_grid(under)))];
        if (floor.collides()) contact.friction = floor.type->friction;
    }
    return contact;
}

}  // namespace unmoor

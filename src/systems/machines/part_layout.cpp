#include "systems/machines/part_layout.hpp"

namespace unmoor {
namespace {

/// How many of the part's blocks have a solid block that is not its own on that side.
size_t count_hemmed_in(const Site& block, const FoundPart& part, Face side) {
    const std::set<Cell> own(part.cells.begin(), part.cells.end());
    return static_cast<size_t>(std::ranges::count_if(part.cells, [&](Cell cell) {
        const Cell beside = cell + offset_of(side);
        return block.content()[block.find_volume()->block(beside)].collides() && !own.contains(beside);
    }));
}

/// The two axes of a face. The upright one comes first, or else the one along which the part is longer.
std::array<int, 2> axes_of_face(Face face, const FoundPart& part) {
    if (axis_of(face) != 1) return {1, 2 - axis_of(face)};
    return part.box.size().x >= part.box.size().z ? std::array{0, 2} : std::array{2, 0};
}

/// Of the two sides along an axis. Where both are as free it is up, east or south.
Face roomier_side(const Site& block, const FoundPart& part, int axis) {
    const Face side = face_of(axis, true);
    return count_hemmed_in(block, part, side) <= count_hemmed_in(block, part, opposite(side)) ? side : opposite(side);
}

}  // namespace

PartLayout lay_out_part(const Site& block, const FoundPart& part, PartMotion motion, size_t way) {
    const Face face = facing_of(block.content(), block.state());
    const Vec3 out(offset_of(face));
    const GridPos middle = center_of(block.cell) + out * 0.5;
    std::array axes = axes_of_face(face, part);
    const Vec3 in_face(offset_of(face_of(axes[0], true)));
    // More is clockwise to one who looks at the face, as a seat's "right" is from above.
    if (motion == PartMotion::turns) return {{middle, -out, in_face}};
    if (motion == PartMotion::slides) {
        if (way == 0) return {{middle, out, in_face}, out};
        const int axis = axes[way == 1 ? 0 : 1];
        const Vec3 along(offset_of(axis == 1 ? Face::up : roomier_side(block, part, axis)));
        return {{middle, along, out}, along, true};
    }
    if (part.box.size()[axes[1]] < part.box.size()[axes[0]]) std::swap(axes[0], axes[1]);
    const Face side = roomier_side(block, part, axes[way / 2 % 2]);
    const Vec3 toward(offset_of(way % 2 == 0 ? side : opposite(side)));
    return {{middle + toward * 0.5, glm::cross(out, toward), out}, toward};
}

}  // namespace unmoor

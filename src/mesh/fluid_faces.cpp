#include "mesh/fluid_faces.hpp"

#include <numbers>

namespace unmoor {
namespace {

/// A source has this weight in the mean height of a corner, so that a lake is level up to its outfall.
constexpr int source_weight = 12;

/// The heights of a cell's four corners, by x + 2 z, in `Vertex::scale`.
using Corners = std::array<int, 4>;

int height_of(Fluid fluid) {
    return static_cast<int>(Vertex::scale * surface_height(fluid, {}));
}

/// Each corner's height is the mean of the cells around it, so that neighbours meet without a gap.
Corners corners_of(const MeshSource& source, int at) {
    const CellBlock& cells = source.cells;
    Corners corners{};
    // Most of a sea is alike all round.
    const Fluid* const own = &cells.fluids[at];
    const std::array<Fluid, 3> alike{*own, *own, *own};
    const std::array<Fluid, 3> none{};
    const auto is_even = [&](int offset) {
        return std::memcmp(own + offset - 1, alike.data(), sizeof(alike)) == 0 &&
               std::memcmp(own + offset - 1 + source.strides.y, none.data(), sizeof(none)) == 0;
    };
    if (is_even(-source.strides.z) && is_even(0) && is_even(source.strides.z)) {
        corners.fill(height_of(*own));
        return corners;
    }
    for (int corner = 0; corner < 4; ++corner) {
        const int along_x = (corner & 1) != 0 ? 1 : -1;
        const int along_z = (corner & 2) != 0 ? source.strides.z : -source.strides.z;
        int sum = 0;
        int weights = 0;
        bool falls = false;
        for (const int cell : {at, at + along_x, at + along_z, at + along_x + along_z}) {
            const Fluid fluid = cells.fluids[cell];
            const bool open = !fluid && !source.content[cells.states[cell]].collides();
            const int weight = !fluid ? (open ? 1 : 0) : source.content[fluid.id()].is_source() ? source_weight : 1;
            falls |= fluid && cells.fluids[cell + source.strides.y];
            sum += height_of(fluid) * weight;
            weights += weight;
        }
        corners[corner] = falls ? Vertex::scale : sum / weights;
    }
    return corners;
}

/// Returns the direction of the slope, encoded as in `Vertex::openness`.
u8 downhill(const Corners& corners) {
    const int x = corners[0] + corners[2] - corners[1] - corners[3];
    const int z = corners[0] + corners[1] - corners[2] - corners[3];
    if (x == 0 && z == 0) return Vertex::still;
    return static_cast<u8>(
        (std::lround(std::atan2(z, x) / (2.0 * std::numbers::pi) * Vertex::headings) + Vertex::headings) %
        Vertex::headings);
}

}  // namespace

u8 fluid_flags(const FluidType& type) {
    return static_cast<u8>((type.optics.emission.bits != 0 ? Vertex::full_bright : 0) |
                           (type.translucent ? Vertex::translucent : 0) |
                           ((type.shaders & FluidType::ripples) != 0 ? Vertex::ripples : 0) |
                           ((type.shaders & FluidType::churns) != 0 ? Vertex::churns : 0));
}

bool fluid_face(Mesh& mesh, const MeshSource& source, int at, Face face, FaceStyle& style) {
    if (face != Face::up && source.is_covered(at, face, full_face)) return false;
    const FluidType& type = source.content[source.cells.fluids[at].id()];
    const int front = at + source.step(face);
    const bool brim_full = face == Face::down || source.cells.fluids[at + source.strides.y];
    const Corners corners =
        brim_full ? Corners{Vertex::scale, Vertex::scale, Vertex::scale, Vertex::scale} : corners_of(source, at);
    const u8 heading = face == Face::up && !type.is_source() ? downhill(corners) : Vertex::still;
    const u8 flags = fluid_flags(type);
    if ((flags & Vertex::full_bright) == 0) {
        source.shade(source.hides[front] != 0 ? at : front, face, style.shade);
    } else {
        style.shade = FaceShade();
    }
    style.turned = style.flipped = style.double_sided = false;
    style.texture = heading == Vertex::still && axis_of(face) == 1 ? type.texture : type.flowing_texture;
    style.pass = Pass::fluid;
    style.flags = flags;
    style.height = static_cast<u32>(corners[0]);
    for (CornerShade& corner : style.shade) corner.openness = heading;
    const bool level = corners[0] == corners[1] && corners[0] == corners[2] && corners[0] == corners[3];
    if (level) return face != Face::up || corners[0] < Vertex::scale || source.hides[front] == 0;

    const int layer = at % source.strides.y;
    const Int3 low =
        (Int3(layer % source.strides.z, at / source.strides.y, layer / source.strides.z) - 1) * Vertex::scale;
    add_quad(mesh, face, low, low + Vertex::scale, style);
    for (Vertex& vertex : std::span(mesh.passes[raw(Pass::fluid)]).last(4)) {
        if (vertex.position[1] == low.y) continue;
        const int corner = (vertex.position[0] > low.x ? 1 : 0) + (vertex.position[2] > low.z ? 2 : 0);
        vertex.position[1] = static_cast<i16>(low.y + corners[corner]);
    }
    return false;
}

}  // namespace unmoor

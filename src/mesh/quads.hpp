#pragma once

#include <cstring>
#include "mesh/mesh.hpp"

// What the mesher's parts share: the shading of faces, and the writing of quads.
namespace unmoor {

/// The two axes that lie in a face.
constexpr int u_axis(Face face) {
    return (axis_of(face) + 1) % 3;
}

constexpr int v_axis(Face face) {
    return (axis_of(face) + 2) % 3;
}

/// The corners of one face of a box, counter-clockwise from outside.
inline std::array<Int3, 4> corners_of(Face face, Int3 low, Int3 high) {
    std::array<Int3, 4> corners{};
    std::ranges::transform(is_positive(face) ? std::array{0, 1, 3, 2} : std::array{0, 2, 3, 1}, corners.begin(),
                           [&](int corner) {
                               Int3 point = is_positive(face) ? high : low;
                               point[u_axis(face)] = ((corner & 1) != 0 ? high : low)[u_axis(face)];
                               point[v_axis(face)] = ((corner & 2) != 0 ? high : low)[v_axis(face)];
                               return point;
                           });
    return corners;
}

struct CornerShade {
    std::array<u8, 4> light{};
    /// As `Vertex::openness`. It has 32 bits so that a face's corners can be stored with vector instructions.
    u32 openness = 255;

    bool operator==(const CornerShade& other) const { return std::memcmp(this, &other, sizeof(CornerShade)) == 0; }
};

/// The corners of a face, by u + 2 v.
using FaceShade = std::array<CornerShade, 4>;

/// All that two faces must share to be drawn as one quad.
struct FaceStyle {
    FaceShade shade{};
    TextureId texture{};
    Pass pass = Pass::opaque;
    u8 flags = 0;
    bool turned = false;
    bool flipped = false;
    bool double_sided = false;
    /// Fills what would be padding, so that two styles can be compared as bytes.
    u8 spare = 0;
    /// The height of the cell's top, in units of `Vertex::scale`. It is less than a block for a fluid's surface.
    u32 height = Vertex::scale;

    bool operator==(const FaceStyle& other) const { return std::memcmp(this, &other, sizeof(FaceStyle)) == 0; }
};
static_assert(std::has_unique_object_representations_v<FaceStyle>);

/// The cells being meshed, with fast lookups of what each hides and how it is lit.
class MeshSource {
public:
    MeshSource(const Content& registries, const CellBlock& block, std::span<const u8> filled);
    MeshSource(const MeshSource&) = delete;
    MeshSource& operator=(const MeshSource&) = delete;

    /// The difference in index between a cell and its neighbour.
    int step(Face face) const { return is_positive(face) ? strides[axis_of(face)] : -strides[axis_of(face)]; }
    /// `inner` is relative to the first cell that is meshed.
    int index(Int3 inner) const { return (inner.x + 1) + (inner.y + 1) * strides.y + (inner.z + 1) * strides.z; }

    // `shade` and `style` write through a reference: building a style in pieces and then copying it whole stalls the
    // processor, and makes the mesher 50% slower.

    /// Light and occlusion at the corners of a face that looks into the cell at `front`.
    void shade(int front, Face face, FaceShade& corners) const;
    /// How a face of the block at `at` is drawn, when it looks into the cell at `front`.
    void style(int at, int front, Face face, FaceStyle& style) const;
    /// Whether the neighbour on that side is opaque and covers all of `mask`.
    bool is_covered(int at, Face face, FaceMask mask) const;

    const Content& content;
    const CellBlock& cells;
    const Int3 strides;
    /// 1 for each cell that is an opaque cube.
    std::vector<u8> hides;
    /// Like `hides`, but also 1 for the cells that a resting group fills.
    std::span<const u8> occludes;

private:
    /// The storage behind `occludes` when that differs from `hides`.
    std::vector<u8> with_filled_;
};

/// Appends one face of a box. `low` and `high` are the box's corners, in `Vertex::scale`.
void add_quad(Mesh& mesh, Face face, const Int3& low, const Int3& high, const FaceStyle& style);

/// Appends the last quad again, as it is seen from behind.
void add_back(std::vector<Vertex>& vertices);

/// Appends a block that is not a full cube.
void add_model(Mesh& mesh, const MeshSource& source, Int3 inner);

}  // namespace unmoor

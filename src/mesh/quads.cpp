#include "mesh/quads.hpp"

#include <bit>
#include <cstring>
#include "base/simd.hpp"

namespace unmoor {
namespace {

/// A number for each corner of a face.
using Four = u32 __attribute__((vector_size(16)));

/// The light of four cells, with the channels in a byte each so that they can be summed together.
Four widened(Four lights) {
    const Four pairs = (lights | lights << 8U) & 0x00ff00ffU;
    return (pairs | pairs << 4U) & 0x0f0f0f0fU;
}

/// From the four cells beside one, the sum of the two that lie toward each corner.
Four toward_corners(Four sides) {
    return __builtin_shufflevector(sides, sides, 0, 1, 0, 1) + __builtin_shufflevector(sides, sides, 2, 2, 3, 3);
}

/// Seen from outside, u runs to the right and v down.
constexpr glm::ivec2 texture_coordinates(Face face, Int3 p) {
    if (axis_of(face) == 1) return {p.x, p.z};
    if (axis_of(face) == 0) return {is_positive(face) ? -p.z : p.z, -p.y};
    return {is_positive(face) ? p.x : -p.x, -p.y};
}

template <Face Side>
[[gnu::flatten]] void write_quad(std::vector<Vertex>& vertices, const Int3& low, const Int3& high,
                                 const FaceStyle& style) {
    constexpr int u = u_axis(Side);
    constexpr int v = v_axis(Side);
    constexpr std::array order = is_positive(Side) ? std::array{0, 1, 3, 2} : std::array{0, 2, 3, 1};
    const FaceShade& shade = style.shade;
    // A quad is cut from its first corner to its third. Cutting along the brighter diagonal keeps a dark corner round.
    const size_t turn = shade[0].openness + shade[3].openness < shade[1].openness + shade[2].openness ? 3 : 0;
    vertices.resize(vertices.size() + 4);
    Vertex* const quad = &vertices.back() - 3;
    // Copies, since a store of a byte could change anything that is read through a reference.
    const std::array<Int3, 2> ends{Int3(low.x, low.y, low.z), Int3(high.x, high.y, high.z)};
    const auto [texture, flags, turned, flipped] = std::tuple(style.texture, style.flags, style.turned, style.flipped);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
        const int corner = order[i];
        Int3 p;
        p[axis_of(Side)] = ends[is_positive(Side) ? 1 : 0][axis_of(Side)];
        p[u] = ends[corner & 1][u];
        p[v] = ends[corner >> 1][v];
        const glm::ivec2 plain = texture_coordinates(Side, p);
        const int down = turned ? plain.x : plain.y;
        Vertex& vertex = quad[(i + turn) % 4];
        vertex.position[0] = static_cast<i16>(p.x);
        vertex.position[1] = static_cast<i16>(p.y);
        vertex.position[2] = static_cast<i16>(p.z);
        vertex.texture = texture;
        vertex.uv[0] = static_cast<i16>(turned ? plain.y : plain.x);
        vertex.uv[1] = static_cast<i16>(flipped ? -down : down);
        vertex.light = shade[corner].light;
        vertex.normal = raw(Side);
        vertex.openness = static_cast<u8>(shade[corner].openness);
        vertex.flags = flags;
        vertex.outward =
            static_cast<u8>(1 << (2 * axis_of(Side)) | (corner & 1) << (2 * u + 1) | (corner & 2) << (2 * v));
    }
}

}  // namespace

MeshSource::MeshSource(const Content& registries, const CellBlock& block, std::span<const u8> filled)
    : content(registries), cells(block), strides(block.strides()), hides(block.states.size()) {
    constexpr size_t stretch = 16;
    const StateId* const states = block.states.data();
    const auto mark_of = [&](size_t at) { return static_cast<u8>(registries.optics(states[at]).hides_all); };
    u8* const marks = hides.data();
    size_t first = 0;
    for (const size_t count = hides.size(); first + stretch <= count; first += stretch) {
        if (simd::are_16_equal(states + first)) {
            std::memset(marks + first, mark_of(first), stretch);
            continue;
        }
#pragma GCC unroll 16
        for (size_t at = 0; at < stretch; ++at) marks[first + at] = mark_of(first + at);
    }
    for (; first < hides.size(); ++first) marks[first] = mark_of(first);
    with_filled_.assign(filled.begin(), filled.end());
    for (size_t at = 0; at < filled.size(); ++at) with_filled_[at] |= hides[at];
    occludes = filled.empty() ? hides : with_filled_;
}

void MeshSource::shade(int front, Face face, FaceShade& corners) const {
    const Light* const lights = &cells.lights[front];
    const u8* const shut = &occludes[front];
    const int along = strides[u_axis(face)];
    const int across = strides[v_axis(face)];
    // A cell's light, with a bit above it if it is shut.
    const auto at = [&](int offset) { return u32{lights[offset].bits} | u32{shut[offset]} << 16U; };
    const Four sides{at(-along), at(along), at(-across), at(across)};
    const Four diagonals{at(-along - across), at(along - across), at(across - along), at(along + across)};
    // All ones where a cell counts. Behind two shut sides, the diagonal does not.
    const Four side_counts = (sides >> 16U) - 1;
    const Four open_sides = toward_corners(side_counts & 1U);
    const Four diagonal_counts = ((diagonals >> 16U) - 1) & std::bit_cast<Four>(open_sides != 0);
    const Four open = open_sides + (diagonal_counts & 1U);
    const Four levels = widened(Four{} + lights[0].bits) + toward_corners(widened(sides & side_counts)) +
                        widened(diagonals & diagonal_counts);
    // 256 * 17 / n: a sum of n levels becomes their mean, from 0 to 255, in the upper byte of its lane.
    const Four factor = simd::look_up(Four{4352, 2176, 1451, 1088}, open);
    constexpr u32 even = 0x00ff00ffU;
    const Four means = (((levels & even) * factor) >> 8U & even) | (((levels >> 8U & even) * factor) & ~even);
    // A group that lies off the grid leaves some of the ground in a cell that it fills to be seen.
    const Four openness = (open - (std::bit_cast<Four>(open != 0) & shut[0])) * 85;
    const Four low = __builtin_shufflevector(means, openness, 0, 4, 1, 5);
    const Four high = __builtin_shufflevector(means, openness, 2, 6, 3, 7);
    std::memcpy(static_cast<void*>(corners.data()), &low, sizeof low);
    std::memcpy(static_cast<void*>(&corners[2]), &high, sizeof high);
}

void MeshSource::style(int at, int front, Face face, FaceStyle& style) const {
    const BlockState& state = content[cells.states[at]];
    const bool bright = state.type->full_bright;
    if (bright) {
        style.shade = FaceShade();
    } else {
        shade(front, face, style.shade);
    }
    // White needs no tint, so that items and icons, which have the first state, need not know of them.
    style.texture = state.tint.value_or(0xfff) == 0xfff ? state.textures[raw(face)]
                                                        : static_cast<TextureId>(Vertex::first_tint + *state.tint);
    style.pass = static_cast<Pass>(state.type->layer);
    style.flags = static_cast<u8>((bright ? Vertex::full_bright : 0) | (cells.fluids[front] ? Vertex::submerged : 0));
    style.turned = ((state.turned_faces >> raw(face)) & 1) != 0;
    style.flipped = ((state.flipped_faces >> raw(face)) & 1) != 0;
    style.double_sided = state.type->double_sided;
    style.height = Vertex::scale;
}

bool MeshSource::is_covered(int at, Face face, FaceMask mask) const {
    const StateId beyond = cells.states[at + step(face)];
    if (beyond == StateId::air || mask == 0) return false;
    const BlockState& neighbour = content[beyond];
    return neighbour.type->layer == RenderLayer::opaque &&
           (mask & ~neighbour.geometry->covered[raw(opposite(face))]) == 0;
}

void add_quad(Mesh& mesh, Face face, const Int3& low, const Int3& high, const FaceStyle& style) {
    using enum Face;
    static constexpr std::array writers{write_quad<west>, write_quad<east>,  write_quad<down>,
                                        write_quad<up>,   write_quad<north>, write_quad<south>};
    writers[raw(face)](mesh.passes[raw(style.pass)], low, high, style);
    if (style.double_sided) add_back(mesh.passes[raw(style.pass)]);
}

void add_back(std::vector<Vertex>& vertices) {
    std::array<Vertex, 4> back{};
    std::reverse_copy(vertices.end() - 4, vertices.end(), back.begin());
    for (Vertex& vertex : back) vertex.normal = raw(opposite(static_cast<Face>(vertex.normal)));
    vertices.insert(vertices.end(), back.begin(), back.end());
}

}  // namespace unmoor

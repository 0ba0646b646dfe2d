#include "mesh/quads.hpp"
#include <bit>
#include <cstring>

namespace unmoor {
namespace {

/// The four channels in a byte each, so that they can be summed together.
u32 widened(Light light) {
    const u32 pairs = (light.bits | u32{light.bits} << 8U) & 0x00ff00ffU;
    return (pairs | pairs << 4U) & 0x0f0f0f0fU;
}

/// Seen from outside, u runs to the right and v down.
constexpr glm::ivec2 texture_coordinates(Face face, Int3 p) {
    if (axis_of(face) == 1) return {p.x, p.z};
    if (axis_of(face) == 0) return {is_positive(face) ? -p.z : p.z, -p.y};
    return {is_positive(face) ? p.x : -p.x, -p.y};
}

template <Face Side>
[[gnu::flatten]] void write_quad(std::vector<Vertex>& vertices, Int3 low, Int3 high, const FaceStyle& style) {
    constexpr int u = u_axis(Side);
    constexpr int v = v_axis(Side);
    constexpr std::array order = is_positive(Side) ? std::array{0, 1, 3, 2} : std::array{0, 2, 3, 1};
    const FaceShade& shade = style.shade;
    // A quad is cut from its first corner to its third. Cutting along the brighter diagonal keeps a dark corner round.
    const size_t turn = shade[0].openness + shade[3].openness < shade[1].openness + shade[2].openness ? 3 : 0;
    vertices.resize(vertices.size() + 4);
    Vertex* const quad = &vertices.back() - 3;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
        const int corner = order[i];
        Int3 p = is_positive(Side) ? high : low;
        p[u] = (corner & 1) != 0 ? high[u] : low[u];
        p[v] = (corner & 2) != 0 ? high[v] : low[v];
        const glm::ivec2 plain = texture_coordinates(Side, p);
        const int down = style.turned ? plain.x : plain.y;
        Vertex& vertex = quad[(i + turn) % 4];
        for (int axis = 0; axis < 3; ++axis) vertex.position[axis] = static_cast<i16>(p[axis]);
        vertex.texture = style.texture;
        vertex.uv[0] = static_cast<i16>(style.turned ? plain.y : plain.x);
        vertex.uv[1] = static_cast<i16>(style.flipped ? -down : down);
        vertex.light = shade[corner].light;
        vertex.normal = raw(Side);
        vertex.openness = shade[corner].openness;
        vertex.flags = style.flags;
        vertex.outward =
            static_cast<u8>(1 << (2 * axis_of(Side)) | (corner & 1) << (2 * u + 1) | (corner & 2) << (2 * v));
    }
}

}  // namespace

MeshSource::MeshSource(const Content& registries, const CellBlock& block, std::span<const u8> filled)
    : content(registries), cells(block), strides(block.strides()), hides(block.states.size()) {
    constexpr size_t stretch = 16;
    const StateId* const states = block.states.data();
    u8* const marks = hides.data();
    for (size_t first = 0; first < hides.size(); first += stretch) {
        const size_t count = std::min(stretch, hides.size() - first);
        if (count == stretch && std::memcmp(states + first, states + first + 1, (stretch - 1) * sizeof(StateId)) == 0) {
            std::memset(marks + first, registries.optics(states[first]).hides_all ? 1 : 0, stretch);
            continue;
        }
        for (size_t at = first; at < first + count; ++at) marks[at] = registries.optics(states[at]).hides_all ? 1 : 0;
    }
    occludes = hides;
    for (size_t at = 0; at < filled.size(); ++at) occludes[at] |= filled[at];
}

FaceShade MeshSource::shade(int front, Face face) const {
    // 256 * 17 / n: a sum of n levels becomes their mean, from 0 to 255, in the upper byte of its lane.
    static constexpr std::array<u16, 5> mean_factor{0, 4352, 2176, 1451, 1088};
    const Light* const lights = &cells.lights[front];
    const u8* const shut = &occludes[front];
    const int along = strides[u_axis(face)];
    const int across = strides[v_axis(face)];
    // The count of open cells rides above their summed light, and a shut cell adds nothing to either.
    const auto term = [&](int offset) { return (u64{1} << 32U | widened(lights[offset])) & (u64{shut[offset]} - 1); };
    const u64 own = u64{1} << 32U | widened(lights[0]);
    const std::array beside{term(-along), term(along)};
    const std::array over{term(-across), term(across)};
    FaceShade corners;
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; ++corner) {
        const u64 sides = beside[corner & 1] + over[corner >> 1];
        const u64 diagonal = term(((corner & 1) != 0 ? along : -along) + ((corner & 2) != 0 ? across : -across));
        const u64 sum = own + sides + (sides == 0 ? 0 : diagonal);
        const u64 open = sum >> 32U;
        constexpr u32 even = 0x00ff00ffU;
        const auto levels = static_cast<u32>(sum);
        const u32 means = (((levels & even) * mean_factor[open]) >> 8U & even) |
                          (((levels >> 8U & even) * mean_factor[open]) & ~even);
        corners[corner] = {std::bit_cast<std::array<u8, 4>>(means), static_cast<u8>((open - 1) * 85)};
    }
    return corners;
}

FaceStyle MeshSource::style(int at, int front, Face face) const {
    const BlockState& state = content[cells.states[at]];
    const bool bright = state.type->full_bright;
    return {
        .shade = bright ? FaceShade() : shade(front, face),
        // White needs no tint, so that items and icons, which have the first state, need not know of them.
        .texture = state.tint.value_or(0xfff) == 0xfff ? state.textures[raw(face)]
                                                       : static_cast<TextureId>(Vertex::first_tint + *state.tint),
        .pass = static_cast<Pass>(state.type->layer),
        .flags = static_cast<u8>((bright ? Vertex::full_bright : 0) | (cells.fluids[front] ? Vertex::submerged : 0)),
        .turned = ((state.turned_faces >> raw(face)) & 1) != 0,
        .flipped = ((state.flipped_faces >> raw(face)) & 1) != 0,
        .double_sided = state.type->double_sided,
    };
}

bool MeshSource::is_covered(int at, Face face, FaceMask mask) const {
    const StateId beyond = cells.states[at + step(face)];
    if (beyond == StateId::air || mask == 0) return false;
    const BlockState& neighbour = content[beyond];
    return neighbour.type->layer == RenderLayer::opaque &&
           (mask & ~neighbour.geometry->covered[raw(opposite(face))]) == 0;
}

void add_quad(Mesh& mesh, Face face, Int3 low, Int3 high, const FaceStyle& style) {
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

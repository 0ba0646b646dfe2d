#include "mesh/quads.hpp"

namespace unmoor {
namespace {

/// The four channels in 16 bits each, so that they can be summed and scaled together.
u64 widened(Light light) {
    const u64 bits = light.bits;
    return (bits & 15U) | (bits & 0xf0U) << 12U | (bits & 0xf00U) << 24U | (bits & 0xf000U) << 36U;
}

std::array<i16, 2> texture_coordinates(Face face, Int3 p, const FaceStyle& style) {
    // Seen from outside, u runs to the right and v down.
    const std::array<glm::ivec2, 6> by_face{
        {{p.z, -p.y}, {-p.z, -p.y}, {p.x, p.z}, {p.x, p.z}, {-p.x, -p.y}, {p.x, -p.y}}};
    glm::ivec2 uv = by_face[raw(face)];
    if (style.turned) std::swap(uv.x, uv.y);
    return {static_cast<i16>(uv.x), static_cast<i16>(style.flipped ? -uv.y : uv.y)};
}

}  // namespace

MeshSource::MeshSource(const Content& registries, const CellBlock& block, std::span<const u8> filled)
    : content(registries), cells(block), strides(block.strides()), hides(block.states.size()) {
    std::ranges::transform(block.states, hides.begin(),
                           [&](StateId state) { return u8{registries.optics(state).hides_all}; });
    occludes = hides;
    for (size_t at = 0; at < filled.size(); ++at) occludes[at] |= filled[at];
}

FaceShade MeshSource::shade(int front, Face face) const {
    // 256 * 17 / n: a sum of n levels becomes their mean, from 0 to 255, in the upper byte of its lane.
    constexpr std::array<u64, 5> mean_factor{0, 4352, 2176, 1451, 1088};
    const u64 own = widened(cells.lights[front]);
    FaceShade corners;
    for (int corner = 0; corner < 4; ++corner) {
        const int beside = front + ((corner & 1) != 0 ? 1 : -1) * strides[u_axis(face)];
        const int over = front + ((corner & 2) != 0 ? 1 : -1) * strides[v_axis(face)];
        const int diagonal = beside + over - front;
        const bool walled_in = occludes[beside] != 0 && occludes[over] != 0;
        u64 sum = own;
        int open = 1;
        for (const int cell : {beside, over, diagonal}) {
            if (occludes[cell] != 0 || walled_in) continue;
            sum += widened(cells.lights[cell]);
            ++open;
        }
        sum *= mean_factor[open];
        corners[corner] = {{static_cast<u8>(sum >> 8U), static_cast<u8>(sum >> 24U), static_cast<u8>(sum >> 40U),
                            static_cast<u8>(sum >> 56U)},
                           static_cast<u8>((open - 1) * 85)};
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
    const int u = u_axis(face);
    const int v = v_axis(face);
    const FaceShade& shade = style.shade;
    const std::array order = is_positive(face) ? std::array{0, 1, 3, 2} : std::array{0, 2, 3, 1};
    // A quad is cut from its first corner to its third. Cutting along the brighter diagonal keeps a dark corner round.
    const int first = shade[0].openness + shade[3].openness < shade[1].openness + shade[2].openness ? 1 : 0;
    for (int i = 0; i < 4; ++i) {
        const int corner = order[(first + i) % 4];
        Int3 p = is_positive(face) ? high : low;
        p[u] = (corner & 1) != 0 ? high[u] : low[u];
        p[v] = (corner & 2) != 0 ? high[v] : low[v];
        const int outward = 1 << (2 * axis_of(face)) | (corner & 1) << (2 * u + 1) | (corner & 2) << (2 * v);
        mesh.passes[raw(style.pass)].push_back({
            .position = {static_cast<i16>(p.x), static_cast<i16>(p.y), static_cast<i16>(p.z)},
            .texture = style.texture,
            .uv = texture_coordinates(face, p, style),
            .light = shade[corner].light,
            .normal = raw(face),
            .openness = shade[corner].openness,
            .flags = style.flags,
            .outward = static_cast<u8>(outward),
        });
    }
    if (style.double_sided) add_back(mesh.passes[raw(style.pass)]);
}

void add_back(std::vector<Vertex>& vertices) {
    std::array<Vertex, 4> back{};
    std::reverse_copy(vertices.end() - 4, vertices.end(), back.begin());
    for (Vertex& vertex : back) vertex.normal = raw(opposite(static_cast<Face>(vertex.normal)));
    vertices.insert(vertices.end(), back.begin(), back.end());
}

}  // namespace unmoor

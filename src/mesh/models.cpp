#include "base/random.hpp"
#include "mesh/quads.hpp"
#include "mesh/sway.hpp"
#include "voxel/light_screens.hpp"

namespace unmoor {
namespace {

/// `Vertex::outward` for a vertex that is not stretched.
constexpr u8 unstretched = 0b01'01'01;

/// Whether one of `boxes` begins at `plane` and covers a face of `box` from there.
bool abuts(const BlockBox& box, Face face, const std::vector<BlockBox>& boxes, float plane) {
    const int u = u_axis(face);
    const int v = v_axis(face);
    return std::ranges::any_of(boxes, [&](const BlockBox& other) {
        return (is_positive(face) ? other.min : other.max)[axis_of(face)] == plane && other.min[u] <= box.min[u] &&
               other.max[u] >= box.max[u] && other.min[v] <= box.min[v] && other.max[v] >= box.max[v];
    });
}

/// The shade at a point of a whole face.
CornerShade shade_at(const FaceShade& whole, float u, float v) {
    // The four channels and the openness are blended as one vector.
    using Bytes = u8 __attribute__((vector_size(8)));
    using Whole = int __attribute__((vector_size(32)));
    using Parts = float __attribute__((vector_size(32)));
    const auto corner = [&](int index) {
        return __builtin_convertvector(__builtin_convertvector(std::bit_cast<Bytes>(whole[index]), Whole), Parts);
    };
    const auto along = [&](int row) { return corner(row) * (1.0F - u) + corner(row + 1) * u; };
    const Parts blend = along(0) * (1.0F - v) + along(2) * v + 0.5F;
    return std::bit_cast<CornerShade>(__builtin_convertvector(__builtin_convertvector(blend, Whole), Bytes));
}

/// A screen's cell is a level darker than the open air beside it, which would show on a roof or a floor of slabs.
bool is_lit_from_beyond(const MeshSource& source, int at, Face face) {
    const CellBlock& cells = source.cells;
    const int beyond = at + source.step(face);
    return is_screen(source.content, cells.states[at]) && cells.lights[beyond].sky() > cells.lights[at].sky() &&
           light_crosses(source.content, cells.states[at], face, cells.states[beyond]);
}

void add_box(Mesh& mesh, const MeshSource& source, Int3 inner, const BlockBox& box) {
    const int at = source.index(inner);
    const BlockState& state = source.content[source.cells.states[at]];
    const Int3 low = inner * Vertex::scale + Int3(box.min * float{Vertex::scale});
    const Int3 high = inner * Vertex::scale + Int3(box.max * float{Vertex::scale});
    for (const Face face : all_faces) {
        const float plane = (is_positive(face) ? box.max : box.min)[axis_of(face)];
        if (abuts(box, face, state.geometry->model, plane)) continue;
        const FaceMask mask = face_mask(box, face, false);
        const int beyond = at + source.step(face);
        if (mask != 0) {
            const BlockState& neighbour = source.content[source.cells.states[beyond]];
            if (source.is_covered(at, face, mask)) continue;
            if (neighbour.block == state.block && abuts(box, face, neighbour.geometry->model, 1.0F - plane)) continue;
        }
        FaceStyle style;
        source.style(at, mask != 0 || is_lit_from_beyond(source, at, face) ? beyond : at, face, style);
        const FaceShade whole = style.shade;
        for (int corner = 0; corner < 4; ++corner) {
            style.shade[corner] = shade_at(whole, std::min(1.0F, ((corner & 1) != 0 ? box.max : box.min)[u_axis(face)]),
                                           std::min(1.0F, ((corner & 2) != 0 ? box.max : box.min)[v_axis(face)]));
        }
        add_quad(mesh, face, low, high, style);
    }
}

/// Two sheets, each seen from both sides, a little off centre so that a meadow does not look planted.
void add_cross(Mesh& mesh, const MeshSource& source, Int3 inner) {
    const int at = source.index(inner);
    FaceStyle style;
    source.style(at, at, Face::up, style);
    const CornerShade shade = shade_at(style.shade, 0.5F, 0.5F);
    // The same all the way up a column, so that the halves of a tall plant meet.
    const Cell cell = source.cells.box.min + inner + Int3(1);
    Random random(keyed(0, Cell{cell.x, 0, cell.z}));
    // The foot of a plant stands still, unless it grows on more of itself.
    const auto continues = [&](Face face) {
        const auto& states = source.cells.states;
        return source.content[states[at + source.step(face)]].block == source.content[states[at]].block;
    };
    const std::array sways{continues(Face::down) ? 2 : 0, continues(Face::down) && !continues(Face::up) ? 3 : 2};
    constexpr int half = Vertex::scale / 2;
    constexpr int reach = Vertex::scale * 3 / 8;
    const Int3 root = inner * Vertex::scale + Int3{half + random.between(-32, 32), 0, half + random.between(-32, 32)};
    for (const Int3 along : {Int3(1, 0, 1), Int3(-1, 0, -1), Int3(1, 0, -1), Int3(-1, 0, 1)}) {
        for (const glm::ivec2 corner : {glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(1, 1), glm::ivec2(0, 1)}) {
            const Int3 p = root + along * (reach * (2 * corner.x - 1)) + Int3(0, corner.y * Vertex::scale, 0);
            // Just inside the texture, or its far edge would wrap round into view.
            const glm::ivec2 uv = glm::ivec2(corner.x, 1 - corner.y) * (Vertex::scale - 4) + 2;
            Vertex& vertex = mesh.passes[raw(style.pass)].emplace_back();
            for (int axis = 0; axis < 3; ++axis) vertex.position[axis] = static_cast<i16>(p[axis]);
            vertex.texture = style.texture;
            for (int axis = 0; axis < 2; ++axis) vertex.uv[axis] = static_cast<i16>(uv[axis]);
            vertex.light = shade.light;
            vertex.normal = Vertex::no_normal;
            vertex.openness = corner.y == 0 ? 170 : 255;
            vertex.flags = style.flags;
            vertex.outward = unstretched | sway_bits(sways[corner.y]);
        }
    }
}

/// From 0 to `most_sway`: how far the wind moves a point of a thin part.
int sway_of_part(const BlockType& type, glm::vec3 point) {
    return type.has(behaviour::sways) && point.y > 0.5F ? 2 : 0;
}

/// A side of a part with a texture of its own. It is lit as the face of the cell that it looks to most.
void add_part_quad(Mesh& mesh, const MeshSource& source, Int3 inner, const ModelQuad& quad) {
    const int at = source.index(inner);
    if (source.is_covered(at, quad.face, quad.mask)) return;
    const BlockState& state = source.content[source.cells.states[at]];
    const int beyond = at + source.step(quad.face);
    FaceStyle style;
    source.style(at, quad.mask != 0 && source.hides[beyond] == 0 ? beyond : at, quad.face, style);
    const glm::vec2 middle = (quad.uv[0] + quad.uv[1] + quad.uv[2] + quad.uv[3]) / 4.0F;
    for (size_t corner = 0; corner < 4; ++corner) {
        const glm::vec3 within = glm::clamp(quad.corners[corner], 0.0F, 1.0F);
        const CornerShade shade = shade_at(style.shade, within[u_axis(quad.face)], within[v_axis(quad.face)]);
        const Int3 p = inner * Vertex::scale + Int3(glm::round(quad.corners[corner] * float{Vertex::scale}));
        // Just inside its patch of the texture, or the pixels next to that would show along the edge.
        const glm::vec2 uv = glm::round(quad.uv[corner] * float{Vertex::scale}) + glm::sign(middle - quad.uv[corner]);
        mesh.passes[raw(style.pass)].push_back({
            .position = {static_cast<i16>(p.x), static_cast<i16>(p.y), static_cast<i16>(p.z)},
            .texture = quad.own_texture.value_or(state.part_textures[quad.texture]),
            .uv = {static_cast<i16>(uv.x), static_cast<i16>(uv.y)},
            .light = shade.light,
            .normal = quad.thin && axis_of(quad.face) == 1 ? raw(Face::up) : raw(quad.face),
            .openness = static_cast<u8>(std::max(shade.openness, quad.thin ? 170U : 0U)),
            .flags = static_cast<u8>(style.flags | (quad.glows ? Vertex::full_bright : 0)),
            .outward = static_cast<u8>(unstretched | sway_bits(sway_of_part(*state.type, quad.corners[corner]))),
        });
    }
    if (quad.thin && state.type->has(behaviour::flutters)) hang_as_cloth(mesh.passes[raw(style.pass)]);
    if (style.double_sided && !quad.thin) add_back(mesh.passes[raw(style.pass)]);
}

}  // namespace

void add_model(Mesh& mesh, const MeshSource& source, Int3 inner) {
    const Geometry& geometry = *source.content[source.cells.states[source.index(inner)]].geometry;
    if (geometry.cross) add_cross(mesh, source, inner);
    for (const BlockBox& box : geometry.model) add_box(mesh, source, inner, box);
    for (const ModelQuad& quad : geometry.quads) add_part_quad(mesh, source, inner, quad);
}

}  // namespace unmoor

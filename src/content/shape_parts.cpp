#include "content/shape_parts.hpp"

namespace unmoor {
namespace {

/// The map about the middle of the cell that takes east, up and south to these. Its numbers are exact.
glm::mat4 taking(Face east, Face up, Face south) {
    const glm::mat3 axes(glm::vec3(offset_of(east)), glm::vec3(offset_of(up)), glm::vec3(offset_of(south)));
    glm::mat4 map(axes);
    map[3] = glm::vec4(glm::vec3(0.5F) - axes * glm::vec3(0.5F), 1.0F);
    return map;
}

/// Turns what faces north to face that side.
glm::mat4 facing_to(Face side) {
    return taking(turned(side, 1), Face::up, opposite(side));
}

glm::mat4 map_of(const ShapeVariant& variant) {
    const glm::mat4 mirror =
        taking(variant.mirrored ? Face::west : Face::east, variant.upside_down ? Face::down : Face::up, Face::south);
    const Face top = variant.shape.top(variant.state);
    if (top == Face::down) return taking(Face::east, Face::down, Face::north) * mirror;
    if (top != Face::up) return facing_to(top) * taking(Face::east, Face::north, Face::up) * mirror;
    const Face facing = face_named(variant.shape.value(variant.state, "facing")).value_or(Face::north);
    return axis_of(facing) == 1 ? mirror : facing_to(facing) * mirror;
}

/// Calls `visit(part, map)` for each copy of each part that the state has.
template <class Visit>
void for_each_copy(const std::vector<ShapePart>& parts, const ShapeVariant& variant, Visit visit) {
    const glm::mat4 whole = map_of(variant);
    for (const ShapePart& part : parts) {
        if (!part.when[variant.state]) continue;
        for (const Face side : horizontal_faces) {
            const bool present =
                part.sides.empty()
                    ? part.around || side == Face::north
                    : std::ranges::count(part.sides, variant.shape.value(variant.state, name_of(side))) > 0;
            if (present) visit(part, whole * facing_to(side) * part.motion);
        }
    }
}

glm::vec3 mapped(const glm::mat4& map, glm::vec3 point) {
    return map * glm::vec4(point, 1.0F);
}

/// What sticks out of the cell is cut off, except upward.
BlockBox mapped(const glm::mat4& map, const BlockBox& box) {
    const glm::vec3 a = mapped(map, box.min);
    const glm::vec3 b = mapped(map, box.max);
    return {glm::max(glm::min(a, b), 0.0F), glm::min(glm::max(a, b), glm::vec3(1, 2, 1))};
}

bool is_solid(const ShapePart& part) {
    return !part.sheet && !part.turned && part.box.volume() > 0.0F;
}

void reverse(ModelQuad& quad) {
    std::ranges::reverse(quad.corners);
    std::ranges::reverse(quad.uv);
}

void add_quad(Geometry& geometry, ModelQuad quad, const ShapePart& part, const glm::mat4& map) {
    for (glm::vec3& corner : quad.corners) corner = mapped(map, corner);
    if (glm::determinant(map) < 0.0F) reverse(quad);
    const glm::vec3 normal = glm::cross(quad.corners[1] - quad.corners[0], quad.corners[3] - quad.corners[0]);
    // A slope of 45 degrees counts as a floor.
    quad.face = nearest_face(Vec3(normal) * Vec3(1.0, 1.01, 1.0));
    quad.glows = part.glows;
    quad.thin = part.sheet || part.box.volume() == 0.0F;
    const BlockBox bounds{glm::min(quad.corners[0], quad.corners[2]), glm::max(quad.corners[0], quad.corners[2])};
    const int axis = axis_of(quad.face);
    const float side = is_positive(quad.face) ? 1.0F : 0.0F;
    const bool inside = glm::clamp(bounds.min, 0.0F, 1.0F) == bounds.min && glm::min(bounds.max, 1.0F) == bounds.max;
    if (inside && bounds.min[axis] == side && bounds.max[axis] == side) quad.mask = face_mask(bounds, quad.face, false);
    geometry.quads.push_back(quad);
}

void add_sheet(Geometry& geometry, const ShapePart& part, const glm::mat4& map) {
    const std::optional<u8> texture = part.textures[raw(Face::west)];
    if (!part.sheet || !texture) return;
    const auto [origin, right, down] = *part.sheet;
    ModelQuad quad{.corners = {origin, down, right + down - origin, right},
                   .uv = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}},
                   .texture = *texture};
    add_quad(geometry, quad, part, map);
    reverse(quad);
    add_quad(geometry, quad, part, map);
}

/// A texture is cast straight through the box, so that a door's handle is at the same end on both its sides.
void add_box(Geometry& geometry, const ShapePart& part, const glm::mat4& map) {
    for (const Face face : all_faces) {
        const int axis = axis_of(face);
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        const BlockBox& box = part.box;
        const std::optional<u8> texture = part.textures[raw(face)];
        if (!texture || box.min[u] == box.max[u] || box.min[v] == box.max[v]) continue;
        ModelQuad quad{.texture = *texture};
        for (size_t corner = 0; corner < 4; ++corner) {
            glm::vec3 p = is_positive(face) ? box.max : box.min;
            p[u] = (corner == 1 || corner == 2 ? box.max : box.min)[u];
            p[v] = (corner >= 2 ? box.max : box.min)[v];
            quad.corners[corner] = p;
            quad.uv[corner] = {axis == 0 ? p.z : p.x, axis == 1 ? p.z : 1.0F - p.y};
        }
        if (!is_positive(face)) reverse(quad);
        add_quad(geometry, quad, part, map);
    }
}

}  // namespace

std::vector<BlockBox> boxes_of(const std::vector<ShapePart>& parts, const ShapeVariant& variant) {
    std::vector<BlockBox> boxes;
    for_each_copy(parts, variant, [&](const ShapePart& part, const glm::mat4& map) {
        const BlockBox box = mapped(map, part.box);
        if (is_solid(part) && glm::all(glm::lessThan(box.min, box.max))) boxes.push_back(box);
    });
    return boxes;
}

glm::mat4 turn_of_state(const Shape& shape, int state) {
    return map_of({shape, state, false, false});
}

void build_model(Geometry& geometry, const std::vector<ShapePart>& parts, const ShapeVariant& variant) {
    for_each_copy(parts, variant, [&](const ShapePart& part, const glm::mat4& map) {
        if (!part.textured) return geometry.model.push_back(mapped(map, part.box));
        if (part.sheet) return add_sheet(geometry, part, map);
        add_box(geometry, part, map);
        if (!is_solid(part)) return;
        for (const Face face : all_faces) geometry.covered[raw(face)] |= face_mask(mapped(map, part.box), face, true);
    });
}

}  // namespace unmoor

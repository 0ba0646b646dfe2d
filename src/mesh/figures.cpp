#include "mesh/figures.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "content/media_index.hpp"
#include "mesh/quads.hpp"

namespace unmoor {

namespace {

/// A flat item is this many sheets, which gives it some thickness.
constexpr int item_sheets = 4;
constexpr float item_thickness = 1.0F / 16;

/// The quads of a mesh, moved by `offset`.
std::vector<FigureVertex> triangles_of(const Mesh& mesh, glm::vec3 offset) {
    std::vector<FigureVertex> triangles;
    for (const std::vector<Vertex>& pass : mesh.passes) {
        for (size_t first = 0; first < pass.size(); first += 4) {
            for (const size_t corner : {0, 1, 2, 0, 2, 3}) {
                const Vertex& v = pass[first + corner];
                const Face face = v.normal < all_faces.size() ? static_cast<Face>(v.normal) : Face::up;
                triangles.push_back(
                    {glm::vec3(v.position[0], v.position[1], v.position[2]) / float{Vertex::scale} + offset,
                     {glm::vec2(v.uv[0], v.uv[1]) / float{Vertex::scale}, raw(v.texture)},
                     offset_of(face)});
            }
        }
    }
    return triangles;
}

/// The triangles of a body part, relative to its pivot.
std::vector<FigureVertex> triangles_of(const BodyPart& part) {
    Mesh mesh;
    for (const Face face : all_faces) {
        add_quad(mesh, face, glm::round(part.box.min * float{Vertex::scale}),
                 glm::round(part.box.max * float{Vertex::scale}), {.texture = part.texture});
    }
    return triangles_of(mesh, -part.pivot);
}

std::vector<FigureVertex> triangles_of(const Content& content, StateId state, glm::vec3 offset) {
    CellBlock cells(CellBox::at({}).grown(1), CellBlock::Layers::all);
    cells.states[cells.index({})] = state;
    return triangles_of(mesh_cells(content, cells), offset);
}

/// A mod's model may reach out of its cell, and would then fill the view when it is held.
void shrink_into_cell(std::vector<FigureVertex>& triangles) {
    float reach = 1.0F;
    for (const FigureVertex& vertex : triangles) {
        const glm::vec3 away = glm::abs(vertex.position);
        reach = std::max({reach, 2.0F * away.x, away.y, 2.0F * away.z});
    }
    for (FigureVertex& vertex : triangles) vertex.position /= reach;
}

bool is_right_arm(const BodyPart& part) {
    return part.joint == Joint::arm && part.pivot.x > 0.0F;
}

/// From a part's pivot to its creature's frame.
glm::mat4 joint_of(const BodyPart& part, const Posture& posture) {
    const float arm =
        posture.arms + (is_right_arm(part) ? posture.swing - posture.stride * 0.6F : posture.stride * 0.6F);
    const std::array by_joint{0.0F, posture.gaze, posture.legs + posture.stride, posture.legs - posture.stride, arm};
    const glm::mat4 joint =
        glm::rotate(glm::translate(glm::mat4(1.0F), part.pivot), by_joint[raw(part.joint)], glm::vec3(1, 0, 0));
    constexpr float knee_height = 0.55F;
    if (const bool is_leg = part.joint == Joint::stride || part.joint == Joint::counter_stride;
        is_leg && posture.knees != 0.0F && part.box.max.y <= knee_height * part.pivot.y) {
        const glm::vec3 knee(0.0F, (knee_height - 1.0F) * part.pivot.y, 0.0F);
        return glm::translate(glm::rotate(glm::translate(joint, knee), -posture.knees, glm::vec3(1, 0, 0)), -knee);
    }
    if (part.joint != Joint::arm || posture.spread == 0.0F) return joint;
    return glm::rotate(joint, is_right_arm(part) ? posture.spread : -posture.spread, glm::vec3(0, 0, 1));
}

std::vector<FigureVertex> sheets_of(TextureId texture) {
    std::vector<FigureVertex> triangles;
    for (int sheet = 0; sheet < item_sheets; ++sheet) {
        const float z = (static_cast<float>(sheet) / (item_sheets - 1) - 0.5F) * item_thickness;
        for (const int corner : {0, 1, 3, 0, 3, 2, 0, 3, 1, 0, 2, 3}) {
            const glm::vec2 at(corner % 2, corner >= 2);
            triangles.push_back(
                {{at.x - 0.5F, at.y, z}, {at.x * 0.998F + 0.001F, 0.999F - at.y * 0.998F, raw(texture)}, {0, 1, 0}});
        }
    }
    return triangles;
}

}  // namespace

void add_sheet(std::vector<FigureVertex>& vertices, const FigureVertex& corner, glm::vec3 across, glm::vec3 upward,
               glm::vec2 uv_size) {
    for (const int index : {0, 1, 3, 0, 3, 2}) {
        const glm::vec2 at(index % 2, index >= 2);
        FigureVertex& vertex = vertices.emplace_back(corner);
        vertex.position += across * at.x + upward * at.y;
        vertex.uv_layer += glm::vec3(uv_size * at, 0.0F);
    }
}

void Figures::add_creature(const CreatureType& type, const Posture& posture, const FigurePlace& place) {
    const std::optional<EntityKind> kind = type.parts.empty() ? content_.find_entity_kind(type.name) : std::nullopt;
    // A figure that has a model and no animator, as a player has, stands at rest.
    if (const CreatureMedia* media = kind ? content_.media_index().find_creature(*kind) : nullptr;
        media && media->model) {
        add_model(*media->model, media->model->transforms(),
                  {glm::scale(place.model, glm::vec3(media->scale)), place.light, place.tint});
    }
    for (const BodyPart& part : type.parts) add_part(part, posture, place);
}

void Figures::add_part(const BodyPart& part, const Posture& posture, const FigurePlace& place) {
    add(triangles_of(part), {place.model * joint_of(part, posture), place.light, place.tint}, part.glows);
}

void Figures::add_model(const BoneModel& model, std::span<const glm::mat4> bones, const FigurePlace& place) {
    // Corners move this share of the way to the middle of their patch, or the pixels next to that would show.
    constexpr float inset = 0.004F;
    const glm::vec4 light = levels_of(place.light);
    std::vector<glm::mat4> placed(bones.size());
    std::ranges::transform(bones, placed.begin(), [&](const glm::mat4& bone) { return place.model * bone; });
    for (const ModelFace& face : model.faces) {
        std::array<glm::vec3, 4> corners{};
        std::ranges::transform(face.corners, corners.begin(), [&](glm::vec3 corner) {
            return glm::vec3(placed[face.bone] * glm::vec4(corner, 1.0F));
        });
        const glm::vec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        // An animation hides a bone by scaling it to nothing.
        if (!std::isnormal(glm::length(area))) continue;
        const glm::vec3 normal = glm::normalize(area);
        const glm::vec2 middle = (face.uv[0] + face.uv[1] + face.uv[2] + face.uv[3]) / 4.0F;
        constexpr std::array<size_t, 6> order{0, 1, 2, 0, 2, 3};
        for (const size_t corner : std::span(order).first(face.corners[2] == face.corners[3] ? 3 : 6)) {
            vertices_.push_back({corners[corner],
                                 {glm::mix(face.uv[corner], middle, inset), raw(model.textures[face.tile])},
                                 normal,
                                 face.glows ? full_brightness : light,
                                 place.tint});
        }
    }
}

void Figures::add_arm(const CreatureType& type, const FigurePlace& place) {
    for (const BodyPart& part : type.parts) {
        if (is_right_arm(part)) add(triangles_of(part), place, part.glows);
    }
}

glm::mat4 Figures::grip_of(const CreatureType& type, const Posture& posture) {
    const BodyPart* fist = nullptr;
    for (const BodyPart& part : type.parts) {
        if (is_right_arm(part) && (!fist || part.box.min.y < fist->box.min.y)) fist = &part;
    }
    return fist ? glm::translate(joint_of(*fist, posture), {0.0F, fist->box.min.y - fist->pivot.y, 0.0F})
                : glm::mat4(1.0F);
}

bool Figures::is_flat(ItemId item) const {
    return content_[item].icon || content_[content_[content_[item].block].first_state].geometry->cross;
}

void Figures::add_item(ItemId item, const FigurePlace& place) {
    const ItemType& type = content_[item];
    const auto [model, added] = items_.try_emplace(item);
    const StateId state = content_[type.block].first_state;
    if (added && is_flat(item)) {
        model->second = sheets_of(type.icon.value_or(content_[state].textures[0]));
    } else if (added) {
        model->second = triangles_of(content_, state, {-0.5F, 0.0F, -0.5F});
        const std::vector<ModelQuad>& quads = content_[state].geometry->quads;
        if (!quads.empty() && quads.front().own_texture) shrink_into_cell(model->second);
    }
    add(model->second, place, content_[type.block].full_bright);
}

void Figures::add_block(StateId state, const FigurePlace& place) {
    const auto [model, added] = blocks_.try_emplace(state);
    if (added) model->second = triangles_of(content_, state, glm::vec3(-0.5F));
    add(model->second, place, false);
}

void Figures::add(std::span<const FigureVertex> model, const FigurePlace& place, bool glows) {
    const glm::vec4 light = levels_of(place.light);
    for (FigureVertex vertex : model) {
        vertex.position = place.model * glm::vec4(vertex.position, 1.0F);
        vertex.normal = glm::normalize(glm::mat3(place.model) * vertex.normal);
        vertex.light = glows ? full_brightness : light;
        vertex.tint = place.tint;
        vertices_.push_back(vertex);
    }
}

}  // namespace unmoor

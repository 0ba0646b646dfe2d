#include "content/bbmodel.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "base/cell.hpp"
#include "content/bbmodel_values.hpp"
#include "content/model_tiles.hpp"

namespace unmoor {
namespace bbmodel {
namespace {

using Polygon = std::vector<ModelTiler::Corner>;

/// It passes over the padding, and anything else that is no digit.
Bytes from_base64(std::string_view digits) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Bytes bytes;
    u32 bits = 0;
    u32 count = 0;
    for (const char digit : digits) {
        const size_t value = alphabet.find(digit);
        if (value == std::string_view::npos) continue;
        bits = bits << 6U | static_cast<u32>(value);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes.push_back(static_cast<u8>(bits >> count));
    }
    return bytes;
}

/// The left, top, right and bottom of a face in the unfolded box of a cube.
glm::vec4 box_uv_of(Face face, glm::vec3 size, bool mirrored) {
    const float x = size.x;
    const float y = size.y;
    const float z = size.z;
    // By `Face`.
    const std::array<glm::vec4, 6> patches{{{z + x, z, 2 * z + x, z + y},
                                            {0, z, z, z + y},
                                            {z + 2 * x, 0, z + x, z},
                                            {z + x, z, z, 0},
                                            {z, z, z + x, z + y},
                                            {2 * z + x, z, 2 * z + 2 * x, z + y}}};
    const glm::vec4 patch = patches[raw(mirrored && axis_of(face) == 0 ? opposite(face) : face)];
    return mirrored ? glm::vec4(patch.z, patch.y, patch.x, patch.w) : patch;
}

/// The corners of a face of a box, counter-clockwise from where the top left of its texture is.
std::array<glm::vec3, 4> cube_face_corners(Face face, glm::vec3 from, glm::vec3 to) {
    // By `Face`. The bits of a corner say whether x, y and z are those of `to`, with x the highest.
    constexpr std::array<std::array<u32, 4>, 6> corners{
        {{2, 0, 1, 3}, {7, 5, 4, 6}, {1, 0, 4, 5}, {2, 3, 7, 6}, {6, 4, 0, 2}, {3, 1, 5, 7}}};
    std::array<glm::vec3, 4> points{};
    std::ranges::transform(corners[raw(face)], points.begin(),
                           [&](u32 bits) { return glm::mix(from, to, glm::bvec3(bits & 4U, bits & 2U, bits & 1U)); });
    return points;
}

/// A mesh's face lists its four corners in any order. The first three say which way it faces.
void sort_around(Polygon& quad) {
    const auto are_apart = [&](size_t from, size_t to, size_t one, size_t other) {
        const glm::vec3 line = quad[to].position - quad[from].position;
        return glm::dot(glm::cross(line, quad[one].position - quad[from].position),
                        glm::cross(line, quad[other].position - quad[from].position)) < 0.0F;
    };
    if (are_apart(1, 2, 0, 3)) {
        quad = {quad[2], quad[0], quad[1], quad[3]};
    } else if (are_apart(0, 1, 2, 3)) {
        quad = {quad[1], quad[2], quad[0], quad[3]};
    }
}

class ProjectReader {
public:
    explicit ProjectReader(const Json& project)
        : project_(project), format_(text_of(member(member(project, "meta"), "model_format"))) {}

    Result<BoneModel> read() && {
        for (const Json& each : items_of(member(project_, "elements"))) {
            elements_.emplace(text_of(member(each, "uuid")), &each);
        }
        for (const Json& each : items_of(member(project_, "groups"))) {
            groups_.emplace(text_of(member(each, "uuid")), &each);
        }
        for (const Json& each : items_of(member(project_, "textures"))) {
            textures_by_uuid_.emplace(text_of(member(each, "uuid")), &each);
        }
        model_.bones.emplace_back();
        UNMOOR_TRY(read_children(member(project_, "outliner"), 0, true));
        for (const auto& [uuid, element] : elements_) UNMOOR_TRY(read_element(*element, 0));
        if (model_.faces.empty()) return fail("it has no face that can be seen");
        UNMOOR_TRY(read_animations(project_, bones_, model_));
        tiler_.finish();
        return std::move(model_);
    }

private:
    struct Paint {
        ModelTexture texture;
        /// From the file's texture coordinates to pixels.
        glm::vec2 scale{1.0F};
        bool glows = false;
        std::string_view sides;
    };

    /// In a Java block, the cell runs from 0 to 16. All other formats have its middle at 0.
    bool is_java_block() const { return format_.empty() || format_ == "java_block"; }

    glm::vec3 in_metres(glm::vec3 point) const {
        return (point - (is_java_block() ? glm::vec3(8, 0, 8) : glm::vec3(0.0F))) * metres_per_unit;
    }

    Result<> read_children(const Json& children, u16 parent, bool is_shown) {
        for (const Json& child : items_of(children)) {
            if (child.as<std::string>()) {
                const auto element = elements_.extract(text_of(child));
                if (!element.empty() && is_shown) UNMOOR_TRY(read_element(*element.mapped(), parent));
                continue;
            }
            if (model_.bones.size() > model_limits.bones) return fail("it has more than {} groups", model_limits.bones);
            // From format 5 on, the outliner has only the tree, and the groups are listed apart.
            const std::string_view uuid = text_of(member(child, "uuid"));
            const auto listed = groups_.find(uuid);
            const Json& group = listed == groups_.end() ? child : *listed->second;
            const auto bone = static_cast<u16>(model_.bones.size());
            model_.bones.push_back({std::string(text_of(member(group, "name"))), parent,
                                    in_metres(vector_of(member(group, "origin"))),
                                    glm::radians(vector_of(member(group, "rotation")))});
            bones_.emplace(uuid, bone);
            UNMOOR_TRY(
                read_children(member(child, "children"), bone, is_shown && flag_of(member(group, "export"), true)));
        }
        return {};
    }

    Result<> read_element(const Json& element, u16 bone) {
        if (!flag_of(member(element, "visibility"), true) || !flag_of(member(element, "export"), true)) return {};
        const std::string_view type = text_of(member(element, "type"));
        const ModelFace pattern{.bone = bone,
                                .glows = number_of(member(element, "light_emission")).value_or(0.0F) > 0.0F};
        Result<> outcome;
        if (type.empty() || type == "cube") {
            outcome = read_cube(element, pattern);
        } else if (type == "mesh") {
            outcome = read_mesh(element, pattern);
        } else if (type != "locator" && type != "null_object" && type != "camera") {
            note_ignored(model_, text("its elements of the type \"{}\" are ignored", type));
        }
        if (!outcome) return fail("the element \"{}\": {}", text_of(member(element, "name")), outcome.error().message);
        return {};
    }

    Result<> read_cube(const Json& cube, const ModelFace& pattern) {
        if (items_of(member(cube, "from")).size() != 3 || items_of(member(cube, "to")).size() != 3) {
            return fail(R"("from" and "to" must be three numbers each)");
        }
        const glm::vec3 size = vector_of(member(cube, "to")) - vector_of(member(cube, "from"));
        const glm::vec3 origin = vector_of(member(cube, "origin"));
        const glm::vec3 middle = vector_of(member(cube, "from")) + size / 2.0F - origin;
        const glm::vec3 half = (size / 2.0F + number_of(member(cube, "inflate")).value_or(0.0F)) *
                               vector_of(member(cube, "stretch"), 1.0F);
        const glm::vec3 angles = glm::radians(vector_of(member(cube, "rotation")));
        glm::mat3 turn(euler_turn(angles));
        for (int axis = 0; axis < 3 && flag_of(member(cube, "rescale"), false); ++axis) {
            const float growth = 1.0F / std::max(std::abs(std::cos(angles[axis])), std::abs(std::sin(angles[axis])));
            turn[(axis + 1) % 3] *= growth;
            turn[(axis + 2) % 3] *= growth;
        }
        const bool is_unfolded =
            flag_of(member(cube, "box_uv"), flag_of(member(member(project_, "meta"), "box_uv"), false));
        const glm::vec2 offset(vector_of(member(cube, "uv_offset")));
        for (const Face face : all_faces) {
            const Json& written = member(member(cube, "faces"), name_of(face));
            if (written.is_null() && !is_unfolded) continue;
            const Json& uv = member(written, "uv");
            // The unfolded box is made of whole pixels. The addend keeps 2.9999998 from counting as 2.
            const glm::vec4 patch =
                is_unfolded ? box_uv_of(face, glm::floor(size + 1e-4F), flag_of(member(cube, "mirror_uv"), false)) +
                                  glm::vec4(offset, offset)
                            : glm::vec4(vector_of(uv), number_at(uv, 3));
            const std::array<glm::vec2, 4> uvs{
                {{patch.x, patch.y}, {patch.x, patch.w}, {patch.z, patch.w}, {patch.z, patch.y}}};
            const auto quarters = static_cast<size_t>(
                is_unfolded ? 0.0F : std::max(0.0F, number_of(member(written, "rotation")).value_or(0.0F)) / 90.0F);
            Polygon polygon;
            for (const glm::vec3 corner : cube_face_corners(face, middle - half, middle + half)) {
                polygon.push_back({in_metres(origin + turn * corner), uvs[(polygon.size() + quarters) % 4]});
            }
            UNMOOR_TRY(add_polygon(std::move(polygon), written, pattern, false));
        }
        return {};
    }

    Result<> read_mesh(const Json& mesh, const ModelFace& pattern) {
        const glm::vec3 origin = vector_of(member(mesh, "origin"));
        const glm::mat3 turn(euler_turn(glm::radians(vector_of(member(mesh, "rotation")))));
        for (const auto& [name, face] : members_of(member(mesh, "faces"))) {
            const Json::Array& keys = items_of(member(face, "vertices"));
            // An edge or a lone vertex is saved as a face too.
            if (keys.size() < 3 || keys.size() > 4) continue;
            Polygon polygon;
            for (const Json& key : keys) {
                const Json& vertex = member(member(mesh, "vertices"), text_of(key));
                if (vertex.is_null()) return fail("a face has the vertex \"{}\", which the mesh lacks", text_of(key));
                polygon.push_back({in_metres(origin + turn * vector_of(vertex)),
                                   glm::vec2(vector_of(member(member(face, "uv"), text_of(key))))});
            }
            if (polygon.size() == 4) {
                sort_around(polygon);
                UNMOOR_TRY(add_polygon({polygon[0], polygon[2], polygon[3]}, face, pattern, true));
                polygon.pop_back();
            }
            UNMOOR_TRY(add_polygon(std::move(polygon), face, pattern, true));
        }
        return {};
    }

    Result<> add_polygon(Polygon polygon, const Json& face, ModelFace pattern, bool of_mesh) {
        const bool is_left_out = members_of(face).contains("texture") && member(face, "texture").is_null();
        const glm::vec3 area =
            glm::cross(polygon[1].position - polygon[0].position, polygon[2].position - polygon[0].position);
        if (is_left_out || area == glm::vec3(0.0F)) return {};
        UNMOOR_LET(paint, paint_of(member(face, "texture")));
        for (ModelTiler::Corner& corner : polygon) {
            if (!(glm::length(corner.position) <= model_limits.extent)) {
                return fail("it lies more than {} blocks from the origin", model_limits.extent);
            }
            corner.uv *= paint->scale;
        }
        pattern.glows = pattern.glows || paint->glows;
        tiler_.add(polygon, paint->texture, pattern);
        // Blockbench shows both sides of a mesh, so its author would not see that a face is the wrong way round.
        if (paint->sides == "double" || (of_mesh && paint->sides != "front")) {
            std::ranges::reverse(polygon);
            tiler_.add(std::move(polygon), paint->texture, pattern);
        }
        if (model_.faces.size() > model_limits.faces) return fail("it makes more than {} faces", model_limits.faces);
        if (tiler_.tile_count() > model_limits.tiles || tiler_.pixel_count() > model_limits.pixels) {
            return fail("the textures would take more than {} tiles or {} pixels", model_limits.tiles,
                        model_limits.pixels);
        }
        return {};
    }

    /// `choice` is a face's texture, by its number or its UUID. A face that has none is grey.
    Result<const Paint*> paint_of(const Json& choice) {
        const Json::Array& all = items_of(member(project_, "textures"));
        const bool has_default = !is_java_block() && format_ != "free";
        const double number = choice.as<double>() ? *choice.as<double>() : has_default ? 0.0 : -1.0;
        const Json* written =
            number >= 0.0 && number < static_cast<double>(all.size()) ? &all[static_cast<size_t>(number)] : nullptr;
        if (const auto named = textures_by_uuid_.find(text_of(choice));
            choice.as<std::string>() && named != textures_by_uuid_.end()) {
            written = named->second;
        }
        const auto [known, is_new] = paints_.try_emplace(written);
        if (is_new && !written) {
            known->second.texture.picture = {1, 1, {{160, 160, 160, 255}}};
        } else if (const Result<> read = is_new ? read_paint(*written, known->second) : Result<>(); !read) {
            return fail("its texture \"{}\": {}", text_of(member(*written, "name")), read.error().message);
        }
        return &known->second;
    }

    Result<> read_paint(const Json& written, Paint& paint) {
        const std::string_view source = text_of(member(written, "source"));
        if (!source.starts_with("data:")) {
            return fail("it is not in the file: in Blockbench's settings, turn on Embed Textures, and save again");
        }
        UNMOOR_LET(picture, read_png(from_base64(source.substr(source.find(',') + 1)), pixels_left_));
        pixels_left_ -= picture.pixels.size();
        const auto extent_of = [&](const char* own, const char* common) {
            const float usual = number_of(member(member(project_, "resolution"), common)).value_or(16.0F);
            const bool has_own = format_ == "free" || format_.starts_with("optifine");
            return std::max(1.0F, has_own ? number_of(member(written, own)).value_or(usual) : usual);
        };
        const glm::vec2 extent(extent_of("uv_width", "width"), extent_of("uv_height", "height"));
        // A picture that is several times as high as its coordinates imply is a strip of frames.
        const float ratio =
            static_cast<float>(picture.height) / static_cast<float>(picture.width) * extent.x / extent.y;
        const auto frames = static_cast<int>(std::clamp(std::ceil(ratio - 0.05F), 1.0F, 1e6F));
        const bool is_strip =
            (is_java_block() || format_ == "free" || format_ == "bedrock_block") && picture.height % frames == 0;
        if (is_strip && frames > Bitmap::max_frames) return fail("it has more than {} frames", Bitmap::max_frames);
        // A Java block counts the ticks of a frame, and the other formats the frames of a second.
        const float rate = is_java_block()
                               ? 20.0F / std::max(1.0F, number_of(member(written, "frame_time")).value_or(1))
                               : number_of(member(written, "fps")).value_or(7.0F);
        paint.texture = {std::move(picture), is_strip ? frames : 1, std::clamp(rate, 0.01F, 60.0F)};
        paint.scale = glm::vec2(paint.texture.frame_size()) / extent;
        paint.glows = text_of(member(written, "render_mode")) == "emissive";
        paint.sides = text_of(member(written, "render_sides"));
        return {};
    }

    const Json& project_;
    std::string_view format_;
    BoneModel model_;
    /// By UUID. An element is taken out once it has been read.
    std::multimap<std::string_view, const Json*> elements_;
    std::map<std::string_view, const Json*> groups_;
    std::map<std::string_view, const Json*> textures_by_uuid_;
    std::map<std::string_view, u16> bones_;
    std::map<const Json*, Paint> paints_;
    size_t pixels_left_ = model_limits.pixels;
    ModelTiler tiler_{model_};
};

}  // namespace
}  // namespace bbmodel

Result<BoneModel> read_bbmodel(std::string_view file) {
    if (file.size() > model_limits.file_bytes) return fail("it is over {} MB", model_limits.file_bytes >> 20U);
    if (file.starts_with("<lz>")) return fail("it is compressed, as Blockbench's backups are: open it and save it");
    UNMOOR_LET(project, Json::parse(file));
    if (!bbmodel::member(project, "meta").as<Json::Object>()) {
        return fail("it is no Blockbench project: save it with Save Project, and do not export it");
    }
    return bbmodel::ProjectReader(project).read();
}

}  // namespace unmoor

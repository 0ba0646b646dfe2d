#include <glm/gtc/matrix_transform.hpp>

#include "content/shape_loader.hpp"
#include "content/shape_parts.hpp"

namespace unmoor {
namespace {

/// Points written as a flat list of sixteenths, none more than a block outside the cell.
template <size_t Count>
std::optional<std::array<glm::vec3, Count>> read_points(const Json::Array& numbers) {
    if (numbers.size() != Count * 3) return std::nullopt;
    std::array<glm::vec3, Count> points{};
    for (size_t i = 0; i < numbers.size(); ++i) {
        const auto* number = numbers[i].as<double>();
        if (!number || *number < -16 || *number > 32) return std::nullopt;
        points[i / 3][static_cast<int>(i % 3)] = static_cast<float>(*number / 16.0);
    }
    return points;
}

glm::vec3 read_point(Members& members, std::string_view key, glm::vec3 fallback) {
    if (!members.any(key)) return fallback;
    const auto point = read_points<1>(members.array(key));
    if (!point) members.reject(key, "must be x, y and z in sixteenths, from -16 to 32");
    return point ? point->front() : fallback;
}

void read_textures(Members& members, ShapePart& part, Shape& shape) {
    part.textured = members.any("texture") != nullptr;
    if (!part.textured) return;
    const std::string all = members.string("texture");
    const std::string top = members.string("top", all);
    const std::array by_face{
        all, all, members.string("bottom", top), top, members.string("front", all), members.string("back", all)};
    for (size_t face = 0; face < by_face.size(); ++face) {
        if (by_face[face] == "none") continue;
        std::vector<std::string>& names = shape.part_textures;
        if (std::ranges::count(names, by_face[face]) == 0) names.push_back(by_face[face]);
        part.textures[face] = static_cast<u8>(std::ranges::find(names, by_face[face]) - names.begin());
    }
    if (shape.part_textures.size() > max_part_textures) {
        members.reject("texture", text("makes more than {} in one shape", max_part_textures));
    }
    part.glows = members.flag("glows");
}

void read_motion(Members& members, ShapePart& part) {
    const glm::vec3 pivot = read_point(members, "about", glm::vec3(0.5F));
    part.motion = glm::translate(part.motion, read_point(members, "shift", glm::vec3(0.0F)) + pivot);
    for (const auto& [key, axis] : {std::pair("turn", glm::vec3(0, -1, 0)), std::pair("tilt", glm::vec3(-1, 0, 0)),
                                    std::pair("roll", glm::vec3(0, 0, -1))}) {
        if (!members.any(key)) continue;
        part.motion =
            glm::rotate(part.motion, glm::radians(static_cast<float>(members.number(key, 0, -360, 360))), axis);
        part.turned = true;
    }
    part.motion = glm::translate(part.motion, -pivot);
}

void read_form(Members& members, ShapePart& part) {
    if (members.any("sheet")) {
        part.sheet = read_points<3>(members.array("sheet"));
        const auto [origin, right, down] = part.sheet.value_or(std::array<glm::vec3, 3>{});
        if (glm::cross(right - origin, down - origin) == glm::vec3(0.0F)) {
            members.reject("sheet", "must be three corners in sixteenths: upper left, upper right and lower left");
        }
        if (!part.textured) members.reject("sheet", "needs a \"texture\"");
        return;
    }
    const auto corners = read_points<2>(members.array("box"));
    if (corners) part.box = {corners->front(), corners->back()};
    // A box with a texture of its own may be flat, and may stick out of its cell.
    const glm::vec3 size = part.box.max - part.box.min;
    const int thick_axes = int{size.x > 0.0F} + int{size.y > 0.0F} + int{size.z > 0.0F};
    const bool inside = glm::all(glm::greaterThanEqual(part.box.min, glm::vec3(0.0F))) && part.box.min.y < 1.0F &&
                        std::max(part.box.max.x, part.box.max.z) <= 1.0F;
    if (!corners || std::min({size.x, size.y, size.z}) < 0.0F || thick_axes < (part.textured ? 2 : 3) ||
        (!part.textured && !inside)) {
        members.reject("box", "must be a lower and an upper corner in sixteenths, as in [0, 0, 0, 16, 8, 16]");
    }
}

}  // namespace

Result<std::vector<ShapePart>> read_parts(const Json::Array& list, Shape& shape) {
    std::vector<ShapePart> parts;
    for (const Json& entry : list) {
        const Json written = entry.as<Json::Array>() ? Json(Json::Object{{"box", entry}}) : entry;
        Members members(written);
        ShapePart& part = parts.emplace_back();
        read_textures(members, part, shape);
        read_form(members, part);
        if (part.textured) read_motion(members, part);
        part.when = read_states(members, "when", shape);
        part.sides = members.strings("sides");
        part.around = members.flag("around");
        UNMOOR_TRY(members.finish());
    }
    return parts;
}

}  // namespace unmoor

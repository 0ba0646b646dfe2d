#include "content/shape.hpp"

namespace unmoor {
namespace {

/// A block with at least this volume (m³), such as farmland, seals a hull as a full block does.
constexpr float sealing_volume = 0.85F;

}  // namespace

FaceMask face_mask(const BlockBox& box, Face face, bool whole) {
    const int axis = axis_of(face);
    if (is_positive(face) ? box.max[axis] < 1.0F : box.min[axis] > 0.0F) return 0;
    const glm::ivec3 low(glm::clamp(whole ? glm::ceil(box.min * 8.0F) : glm::floor(box.min * 8.0F), 0.0F, 8.0F));
    const glm::ivec3 high(glm::clamp(whole ? glm::floor(box.max * 8.0F) : glm::ceil(box.max * 8.0F), 0.0F, 8.0F));
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    if (high[u] <= low[u]) return 0;
    const FaceMask row = (FaceMask{1} << high[u]) - (FaceMask{1} << low[u]);
    FaceMask mask = 0;
    for (int line = low[v]; line < high[v]; ++line) mask |= row << (line * 8);
    return mask;
}

void Geometry::measure() {
    for (const Face face : all_faces) {
        for (const BlockBox& box : model) covered[raw(face)] |= face_mask(box, face, true);
    }
    model_is_cube = model == std::vector{BlockBox{}};
    collision_is_cube = collision == std::vector{BlockBox{}};
    if (collision.empty()) return;

    glm::vec3 moment(0.0F);
    extent = collision.front();
    for (const BlockBox& box : collision) {
        volume += box.volume();
        moment += (box.min + box.max) * 0.5F * box.volume();
        extent = {glm::min(extent.min, box.min), glm::max(extent.max, box.max)};
    }
    centroid = moment / volume;
    // A fence's boxes are there to stop a jump, and fluid runs between its rails.
    passage = passage_around(extent.max.y > 1.0F ? model : collision);
    if (seal == Seal::none && volume >= sealing_volume && extent.max.y <= 1.0F) seal = Seal::always;
}

const Property* Shape::property(std::string_view wanted) const {
    const auto found = std::ranges::find(properties, wanted, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

Face Shape::top(int index) const {
    if (const Property* facing = property("facing"); facing && facing->values.size() == all_faces.size()) {
        return face_named(value(index, "facing")).value_or(Face::up);
    }
    const std::string_view axis = value(index, "axis");
    return axis == "x" ? Face::east : axis == "z" ? Face::south : Face::up;
}

std::string_view Shape::value(int index, std::string_view wanted) const {
    const Property* found = property(wanted);
    if (!found) return {};
    return found->values[static_cast<size_t>(index / found->stride) % found->values.size()];
}

}  // namespace unmoor

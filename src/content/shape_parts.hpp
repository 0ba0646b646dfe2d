#pragma once

#include "content/json.hpp"
#include "content/shape.hpp"

// The boxes and sheets that a shape is written as, and how they become the geometry of one state.
namespace unmoor {

/// Written for a block that faces north, the right way up.
struct ShapePart {
    BlockBox box;
    /// Instead of the box: the upper left, upper right and lower left corners of a whole texture.
    std::optional<std::array<glm::vec3, 3>> sheet;
    /// The states that have it.
    std::vector<bool> when;
    /// If not empty, the part is repeated toward each side whose property has one of these values.
    std::vector<std::string> sides;
    /// It is repeated toward all four sides.
    bool around = false;
    /// Whether it carries textures of its own. If not, it takes the block's, fixed to the grid.
    bool textured = false;
    /// By `Face`: an index into `Shape::part_textures`, or none for a side that is not drawn.
    std::array<std::optional<u8>, 6> textures{};
    bool glows = false;
    /// Its turn and its shift, which come after its texture is laid on it.
    glm::mat4 motion{1.0F};
    bool turned = false;
};

/// One state of a shape, and how its parts are mirrored.
struct Stance {
    const Shape& shape;
    int state;
    bool upside_down;
    bool mirrored;
};

/// Adds the names of their textures to the shape.
Result<std::vector<ShapePart>> read_parts(const Json::Array& list, Shape& shape);

/// The parts that are solid boxes along the grid, in place.
std::vector<BlockBox> boxes_of(const std::vector<ShapePart>& parts, const Stance& stance);

/// Fills in `model` and `quads`.
void build_model(Geometry& geometry, const std::vector<ShapePart>& parts, const Stance& stance);

}  // namespace unmoor

#pragma once

#include "content/json.hpp"
#include "content/shape.hpp"

// The boxes and sheets that a shape is written as, and how they become the geometry of one state.
namespace unmoor {

/// A box or a sheet of a shape, as written for a block that faces north and is the right way up.
struct ShapePart {
    BlockBox box;
    /// If set, replaces the box: the upper left, upper right and lower left corners of a whole texture.
    std::optional<std::array<glm::vec3, 3>> sheet;
    /// For each state, whether it has this part.
    std::vector<bool> when;
    /// If not empty, the part is repeated toward each side whose property has one of these values.
    std::vector<std::string> sides;
    /// If true, the part is repeated toward all four sides.
    bool around = false;
    /// Whether it carries textures of its own. If not, it takes the block's, fixed to the grid.
    bool textured = false;
    /// By `Face`: an index into `Shape::part_textures`, or none for a side that is not drawn.
    std::array<std::optional<u8>, 6> textures{};
    bool glows = false;
    /// The part's rotation and translation, which are applied after its texture is laid on it.
    glm::mat4 motion{1.0F};
    bool turned = false;
};

/// One state of a shape, and how its parts are mirrored.
struct ShapeVariant {
    const Shape& shape;
    int state;
    bool upside_down;
    bool mirrored;
};

/// Reads a list of parts, and adds the names of their textures to `shape`.
Result<std::vector<ShapePart>> read_parts(const Json::Array& list, Shape& shape);

/// Returns the parts that are solid, axis-aligned boxes, as they lie in that state.
std::vector<BlockBox> boxes_of(const std::vector<ShapePart>& parts, const ShapeVariant& variant);

/// The map about the middle of the cell that turns what faces north as that state of a shape is turned.
glm::mat4 turn_of_state(const Shape& shape, int state);

/// Fills in `model` and `quads`.
void build_model(Geometry& geometry, const std::vector<ShapePart>& parts, const ShapeVariant& variant);

}  // namespace unmoor

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/pose.hpp"
#include "content/behaviour.hpp"
#include "content/ids.hpp"
#include "content/passage.hpp"

namespace unmoor {

/// A box in a cell's own coordinates, where the cell is the unit cube. A fence's box reaches above the cell.
struct BlockBox {
    glm::vec3 min{0.0F};
    glm::vec3 max{1.0F};

    float volume() const { return (max.x - min.x) * (max.y - min.y) * (max.z - min.z); }
    GridBounds at(Cell cell) const { return {corner_of(cell) + Vec3(min), corner_of(cell) + Vec3(max)}; }
    bool operator==(const BlockBox&) const = default;
};

/// Which squares of an 8 x 8 grid on a face of the cell are covered.
using FaceMask = u64;
constexpr FaceMask full_face = ~FaceMask{0};

/// The squares of a cell's face that a box lies on. With `whole`, only those that it covers entirely.
FaceMask face_mask(const BlockBox& box, Face face, bool whole);

/// The most textures that the parts of one shape may name.
constexpr size_t max_part_textures = 6;

/// A quad of a part whose texture turns with it, such as a rail or a bed's pillow.
struct ModelQuad {
    /// Counter-clockwise, in the cell's coordinates.
    std::array<glm::vec3, 4> corners{};
    std::array<glm::vec2, 4> uv{};
    /// The face that its normal is nearest to.
    Face face{};
    /// Not empty if it lies on that side of the cell, where a neighbour may hide it.
    FaceMask mask = 0;
    /// An index into `Shape::part_textures`.
    u8 texture = 0;
    bool glows = false;
    /// True if the quad has no thickness. Both its sides are then lit alike.
    bool thin = false;
    /// A face of a mod's model has this in place of `texture`.
    std::optional<TextureId> own_texture;
};

/// The form of one block state.
struct Geometry {
    /// Boxes whose textures are fixed to the grid, so that they line up with their neighbours'.
    std::vector<BlockBox> model;
    std::vector<ModelQuad> quads;
    std::vector<BlockBox> collision;
    std::vector<BlockBox> picking;
    /// Drawn as two crossed sheets, as plants are.
    bool cross = false;
    /// The side that the block stands or hangs on. The block breaks when that neighbour no longer holds it.
    std::optional<Face> support;
    Seal seal = Seal::none;

    // `measure` derives the members below.
    std::array<FaceMask, 6> covered{};
    bool model_is_cube = false;
    bool collision_is_cube = false;
    /// The volume (m³), centroid and bounds of the collision boxes.
    float volume = 0.0F;
    glm::vec3 centroid{0.5F};
    BlockBox extent;
    Passage passage{~u64{0}, ~u64{0}, ~u64{0}, ~u64{0}, ~u64{0}, ~u64{0}};

    void measure();
};

/// Where a property gets its value from when a player places the block.
enum class PlacementRule : u8 {
    none,
    look,     ///< The way the player faces.
    toward,   ///< Toward the player.
    surface,  ///< Out of the clicked wall, or toward the player on a floor.
    axis,     ///< The axis of the clicked face.
    half,     ///< "top" when the upper half was clicked, else "bottom".
    hanging,  ///< "true" under a ceiling.
    mount,    ///< "floor", "wall" or "ceiling", by the clicked face.
    outward,  ///< Out of the clicked face, be that up or down.
    aim,      ///< Toward the player, be that up or down.
};

struct Property {
    std::string name;
    /// The first is the default.
    std::vector<std::string> values;
    PlacementRule placement = PlacementRule::none;
    /// The distance between state ids that differ by one step of this property.
    int stride = 1;
};

/// A family of forms, such as stairs, with the properties that choose among them.
struct Shape {
    std::string name;
    /// Sorted by name.
    std::vector<Property> properties;
    /// One for each combination of values.
    std::vector<Geometry> states;
    /// Every block of this shape has these.
    std::vector<Behaviour> behaviours;
    /// Whether fences, walls and panes reach out to it.
    bool joinable = false;
    /// The texture names that the shape's parts use, and that a block supplies.
    std::vector<std::string> part_textures;

    const Property* property(std::string_view wanted) const;
    /// The direction of the top of the state at `index`: along its `axis`, or its `facing` if that has six values.
    Face top(int index) const;
    /// The value of a property in the state at `index`; empty if there is no such property.
    std::string_view value(int index, std::string_view wanted) const;
};

}  // namespace unmoor

#pragma once

#include <map>
#include <vector>

#include "content/bone_model.hpp"
#include "content/content.hpp"

namespace unmoor {

// A figure is the triangle model of a creature or a loose item. Figures move, so they are rebuilt every frame.

/// `data/shaders/figure.vert` reads this layout.
struct FigureVertex {
    glm::vec3 position;
    glm::vec3 uv_layer;
    glm::vec3 normal;
    /// Red, green, blue and sky, from 0 to 1. Red above 1 is full brightness.
    glm::vec4 light;
    glm::vec3 tint;
};

/// Converts a light to the form of `FigureVertex::light`.
inline glm::vec4 levels_of(Light light) {
    const u32 bits = light.bits;
    return glm::vec4(bits >> 8U & 15U, bits >> 4U & 15U, bits & 15U, bits >> 12U) / float{Light::max_level};
}
constexpr glm::vec4 full_brightness(2.0F);
/// A normal of this length marks thin cloth, which the sun shines through.
constexpr float thin_normal = 2.0F;

/// The light on a figure that stands on a group, from the group's light there (`own`) and the world's (`outside`).
inline Light light_aboard(Light own, Light outside) {
    return (own.block() >= outside.block() ? own : outside).with_sky(std::min(own.sky(), outside.sky()));
}

/// Appends a one-sided parallelogram. The texture coordinates of `corner` grow by `uv_size` along its two sides.
void add_sheet(std::vector<FigureVertex>& vertices, const FigureVertex& corner, glm::vec3 across, glm::vec3 upward,
               glm::vec2 uv_size = glm::vec2(1.0F));

/// Where a figure is put, and how it is lit.
struct FigurePlace {
    glm::mat4 model{1.0F};
    Light light;
    glm::vec3 tint{1.0F};
};

/// The angles of a creature's limbs and head, in radians.
struct Posture {
    float stride = 0.0F;
    float gaze = 0.0F;
    float arms = 0.0F;
    /// Added to `arms` for the right arm alone.
    float swing = 0.0F;
    /// The forward angle of both legs.
    float legs = 0.0F;
    /// How far both arms are turned out from the body. Below 0, the hands come together.
    float spread = 0.0F;
    /// How far the parts of the legs that lie in their lower half are bent back.
    float knees = 0.0F;
};

/// Collects the triangles of one frame's figures.
class Figures {
public:
    explicit Figures(const Content& content) : content_(content) {}

    void add_creature(const CreatureType& type, const Posture& posture, const FigurePlace& place);
    /// `bones` has the transform of each of the model's bones.
    void add_model(const BoneModel& model, std::span<const glm::mat4> bones, const FigurePlace& place);
    /// Adds one box of a body, as its joint has it in that posture.
    void add_part(const BodyPart& part, const Posture& posture, const FigurePlace& place);
    /// Adds triangles that are already in place.
    void add_placed(std::span<const FigureVertex> triangles) {
        vertices_.insert(vertices_.end(), triangles.begin(), triangles.end());
    }
    /// Adds only the right arm, hanging from its shoulder at the origin.
    void add_arm(const CreatureType& type, const FigurePlace& place);
    /// The transform from the frame of the right fist, in which the arm comes from above, to the creature's frame.
    static glm::mat4 grip_of(const CreatureType& type, const Posture& posture);
    /// Adds an item that fills the unit cube standing on the origin. A flat item stands upright, facing south.
    void add_item(ItemId item, const FigurePlace& place);
    bool is_flat(ItemId item) const;
    /// Adds a block whose cell is centred on the origin.
    void add_block(StateId state, const FigurePlace& place);

    size_t count() const { return vertices_.size(); }
    /// Returns the triangles, wound counter-clockwise, and empties the list.
    std::vector<FigureVertex> take() { return std::exchange(vertices_, {}); }

private:
    void add(std::span<const FigureVertex> model, const FigurePlace& place, bool glows);

    const Content& content_;
    std::map<ItemId, std::vector<FigureVertex>> items_;
    std::map<StateId, std::vector<FigureVertex>> blocks_;
    std::vector<FigureVertex> vertices_;
};

}  // namespace unmoor

#pragma once

#include <map>
#include <vector>

#include "content/content.hpp"

namespace unmoor {

// Creatures and loose items as triangles. They move every frame, so they are put together afresh for each.

/// `data/shaders/figure.vert` reads this layout.
struct FigureVertex {
    glm::vec3 position;
    glm::vec3 uv_layer;
    glm::vec3 normal;
    /// Red, green, blue and sky, from 0 to 1. Red above 1 is full brightness.
    glm::vec4 light;
    glm::vec3 tint;
};

/// As `FigureVertex::light`.
inline glm::vec4 levels_of(Light light) {
    const u32 bits = light.bits;
    return glm::vec4(bits >> 8U & 15U, bits >> 4U & 15U, bits & 15U, bits >> 12U) / float{Light::max_level};
}
constexpr glm::vec4 full_brightness(2.0F);

/// On a figure that is on a group, from the group's light there and the world's.
inline Light light_aboard(Light own, Light outside) {
    return (own.block() >= outside.block() ? own : outside).with_sky(std::min(own.sky(), outside.sky()));
}

/// Appends a parallelogram that is seen from its front. The texture coordinates of `corner` grow by `uv_size` along
/// its two sides.
void add_sheet(std::vector<FigureVertex>& vertices, const FigureVertex& corner, glm::vec3 across, glm::vec3 upward,
               glm::vec2 uv_size = glm::vec2(1.0F));

/// Where a figure is put, and how it is lit.
struct FigurePlace {
    glm::mat4 model{1.0F};
    Light light;
    glm::vec3 tint{1.0F};
};

/// Angles in radians.
struct Posture {
    float stride = 0.0F;
    float gaze = 0.0F;
    float arms = 0.0F;
    /// Of the right arm alone, on top of that.
    float swing = 0.0F;
    /// Of both legs, forward.
    float legs = 0.0F;
};

class Figures {
public:
    explicit Figures(const Content& content) : content_(content) {}

    void add_creature(const CreatureType& type, const Posture& posture, const FigurePlace& place);
    /// The right arm, hanging from its shoulder at the origin.
    void add_arm(const CreatureType& type, const FigurePlace& place);
    /// From the frame of the right fist, in which the arm comes from above, to that of the creature.
    static glm::mat4 grip_of(const CreatureType& type, const Posture& posture);
    /// It fills the cube of side 1 that stands on the origin. A flat one stands upright, facing south.
    void add_item(ItemId item, const FigurePlace& place);
    bool is_flat(ItemId item) const;
    /// Its cell lies about the origin.
    void add_block(StateId state, const FigurePlace& place);

    size_t count() const { return vertices_.size(); }
    /// Counter-clockwise. Taking them starts afresh.
    std::vector<FigureVertex> take() { return std::exchange(vertices_, {}); }

private:
    void add(std::span<const FigureVertex> model, const FigurePlace& place, bool glows);

    const Content& content_;
    std::map<ItemId, std::vector<FigureVertex>> items_;
    std::map<StateId, std::vector<FigureVertex>> blocks_;
    std::vector<FigureVertex> vertices_;
};

}  // namespace unmoor

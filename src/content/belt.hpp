#pragma once

#include <charconv>

#include "content/content.hpp"

// What the state of a belt says about its motion. Walkers, physics and the renderer all go by it.
namespace unmoor {

namespace behaviour {
inline constexpr Behaviour belt{"belt"};
}  // namespace behaviour

/// m/s for each step of the property `pace`.
constexpr double belt_pace_step = 0.5;
/// Physics looks for belts only in shapes that have a block with this much friction.
constexpr float least_belt_friction = 1.0F;

/// m/s. It is below 0 for a belt that runs backward.
inline double belt_speed(const Content& content, StateId belt) {
    const std::string_view digits = content.property(belt, "pace");
    int pace = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), pace);
    return pace * belt_pace_step;
}

/// The side at which a belt's load leaves it, or with `!is_exit` comes on. A bend is fed from its left or its right.
inline Face belt_end(const Content& content, StateId belt, bool is_exit) {
    const Face facing = face_named(content.property(belt, "facing")).value_or(Face::north);
    if (is_exit == (belt_speed(content, belt) >= 0.0)) return facing;
    const std::string_view course = content.property(belt, "course");
    return turned(facing, course == "left" ? 3 : course == "right" ? 1 : 2);
}

/// The velocity (m/s, in the grid) of what lies on a belt, `offset` metres from the middle of its cell. The belt draws
/// its load toward its centre line, which takes that round corners.
inline Vec3 belt_drift(const Content& content, StateId belt, Vec3 offset) {
    constexpr double centring = 1.5;
    const Vec3 ahead(offset_of(belt_end(content, belt, true)));
    const Vec3 side(ahead.z, 0.0, -ahead.x);
    return (ahead - side * (centring * std::clamp(glm::dot(offset, side), -0.5, 0.5))) *
           std::abs(belt_speed(content, belt));
}

}  // namespace unmoor

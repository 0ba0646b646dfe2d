#pragma once

#include "base/pose.hpp"
#include "base/result.hpp"
#include "unmoor/types.hpp"

// Between the public types and the simulation's own. What comes in is checked.
namespace unmoor::engine {

template <class... Args>
[[noreturn]] void refuse(std::format_string<const Args&...> pattern, const Args&... args) {
    throw Error(text(pattern, args...));
}

template <class T>
T must(Result<T> result) {
    if (!result) throw Error(result.error().message);
    return *std::move(result);
}

inline void must(const Result<>& result) {
    if (!result) throw Error(result.error().message);
}

inline unmoor::Vec3 inward(Vec3 v, std::string_view what, double limit = 1e8) {
    const unmoor::Vec3 vector(v.x, v.y, v.z);
    if (!glm::all(glm::lessThan(glm::abs(vector), unmoor::Vec3(limit)))) {
        refuse("{} must be three numbers within ±{} (got {}, {}, {})", what, limit, v.x, v.y, v.z);
    }
    return vector;
}

inline unmoor::Cell inward(Cell cell) {
    inward(Vec3{1.0 * cell.x, 1.0 * cell.y, 1.0 * cell.z}, "a cell");
    return {cell.x, cell.y, cell.z};
}

inline unmoor::Velocity inward(const Velocity& velocity) {
    return {inward(velocity.linear, "a velocity"), inward(velocity.spin, "a spin")};
}

inline Quat inward(const Rotation& rotation) {
    const Quat turn(rotation.w, rotation.x, rotation.y, rotation.z);
    const double length = glm::length(turn);
    if (std::isnan(length) || length < 1e-6 || length > 1e6) refuse("a rotation cannot have a length of {}", length);
    return glm::normalize(turn);
}

inline Vec3 outward(unmoor::Vec3 v) {
    return {v.x, v.y, v.z};
}

inline Cell outward(unmoor::Cell cell) {
    return {cell.x, cell.y, cell.z};
}

}  // namespace unmoor::engine

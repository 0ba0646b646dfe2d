#pragma once

#include "base/pose.hpp"
#include "physics/jolt.hpp"

namespace unmoor::physics {

inline JPH::Vec3 to_jolt(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

inline JPH::Quat to_jolt(const Quat& q) {
    return JPH::Quat(static_cast<float>(q.x), static_cast<float>(q.y), static_cast<float>(q.z), static_cast<float>(q.w))
        .Normalized();
}

inline Vec3 from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline Quat from_jolt(JPH::QuatArg q) {
    return glm::normalize(Quat(q.GetW(), q.GetX(), q.GetY(), q.GetZ()));
}

}  // namespace unmoor::physics

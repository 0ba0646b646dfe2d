#pragma once

#include <array>

#include "base/fields.hpp"
#include "base/pose.hpp"

namespace unmoor::protocol {

/// A pose in 23 bytes and not 56: to 1/4096 of a metre, and to about a millionth of a radian.
struct PackedPose {
    /// 40 bits for each axis.
    std::array<u8, 15> origin{};
    /// Which part of the quaternion is the largest, and 20 bits for each of the others.
    u64 rotation = 0;

    /// Its origin is in range.
    static PackedPose of(const Pose& pose);
    Pose unpacked() const;

    UNMOOR_FIELDS(origin, rotation)
};

}  // namespace unmoor::protocol

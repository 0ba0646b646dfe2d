#pragma once

#include <array>

#include "base/fields.hpp"
#include "base/pose.hpp"

namespace unmoor::protocol {

/// A pose packed into 23 bytes instead of 56. It is exact to 1/4096 of a metre, and to about a millionth of a radian.
struct PackedPose {
    /// 40 bits for each axis.
    std::array<u8, 15> origin{};
    /// The index of the quaternion's largest component, and 20 bits for each of the other three.
    u64 rotation = 0;

    /// The pose's origin must pass `is_in_range`.
    static PackedPose of(const Pose& pose);
    Pose unpacked() const;

    UNMOOR_FIELDS(origin, rotation)
};

}  // namespace unmoor::protocol

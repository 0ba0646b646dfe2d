#include "protocol/packed_pose.hpp"

#include <cstring>

namespace unmoor::protocol {
namespace {

constexpr double steps_per_metre = 4096.0;
constexpr int axis_bytes = 5;
constexpr unsigned part_bits = 20;
constexpr i64 half_range = i64{1} << (part_bits - 1);
/// No component but the largest exceeds the square root of a half.
constexpr double steps_per_part = (half_range - 1) * 1.414;

}  // namespace

PackedPose PackedPose::of(const Pose& pose) {
    PackedPose packed;
    for (int axis = 0; axis < 3; ++axis) {
        const auto steps = static_cast<i64>(std::floor(pose.origin.xyz[axis] * steps_per_metre + 0.5));
        std::memcpy(&packed.origin[axis * axis_bytes], &steps, axis_bytes);
    }
    int largest = 0;
    for (int part = 1; part < 4; ++part) {
        largest = std::abs(pose.rotation[part]) > std::abs(pose.rotation[largest]) ? part : largest;
    }
    packed.rotation = largest;
    for (int step = 1; step < 4; ++step) {
        const double value = pose.rotation[(largest + step) % 4] * (pose.rotation[largest] < 0.0 ? -1.0 : 1.0);
        packed.rotation =
            packed.rotation << part_bits | static_cast<u64>(std::lround(value * steps_per_part) + half_range);
    }
    return packed;
}

Pose PackedPose::unpacked() const {
    Pose pose;
    for (int axis = 0; axis < 3; ++axis) {
        u64 bits = 0;
        std::memcpy(&bits, &origin[axis * axis_bytes], axis_bytes);
        constexpr int spare = 64 - 8 * axis_bytes;
        pose.origin.xyz[axis] = static_cast<double>(static_cast<i64>(bits << spare) >> spare) / steps_per_metre;
    }
    const auto largest = static_cast<int>(rotation >> (3 * part_bits) & 3U);
    double rest = 1.0;
    for (int step = 1; step < 4; ++step) {
        const auto steps = static_cast<i64>(rotation >> ((3 - step) * part_bits) & (2 * half_range - 1)) - half_range;
        const double value = pose.rotation[(largest + step) % 4] = static_cast<double>(steps) / steps_per_part;
        rest -= value * value;
    }
    pose.rotation[largest] = std::sqrt(std::max(rest, 0.0));
    return pose;
}

}  // namespace unmoor::protocol

#pragma once

#include <string>
#include <vector>

#include "base/fields.hpp"
#include "base/pose.hpp"

namespace unmoor {

// What both sides know of vehicles and joints.

/// Names a joint. They count up from 1 and an id is never reused.
enum class JointId : u64 {};

/// What someone in a seat asks for, each from -1 to 1.
struct Orders {
    float forward = 0.0F;
    float right = 0.0F;
    float up = 0.0F;

    UNMOOR_FIELDS(forward, right, up)
};

/// How a player is seated. Their feet stay where they are in the frame.
struct Seating {
    /// At a helm they stand.
    bool sits = false;
    bool drives = false;

    UNMOOR_FIELDS(sits, drives)
};

/// Metres by which sitting lowers the body.
constexpr double sitting_drop = 0.3;
constexpr double tyre_radius = 0.8;

/// A part of a vehicle that is drawn moving.
struct GearView {
    Cell cell;
    /// In hundredths: of a metre from the middle of a wheel's block to its bottom; of a radian to the left; of full
    /// power.
    u8 reach = 0;
    i8 steer = 0;
    i8 power = 0;

    bool operator==(const GearView&) const = default;
    UNMOOR_FIELDS(cell, reach, steer, power)
};

/// What those in seats read off.
struct Gauges {
    /// m/s, and metres over the sea.
    float speed = 0.0F;
    float height = 0.0F;
    /// Lines of readings; what the keys do, with their actions in braces; and why it does not move.
    std::string readings;
    std::string keys;
    std::string trouble;

    bool operator==(const Gauges&) const = default;
    UNMOOR_FIELDS(speed, height, readings, keys, trouble)
};

struct JointView {
    enum class Shape : u8 { pin, rope, spring, cable };
    JointId id{};
    /// A `cable` has an anchor at its second end.
    Shape shape{};
    std::array<VolumeId, 2> volumes{};
    std::array<GridPos, 2> points;
    /// A pin's, in the first volume's grid.
    Vec3 axis{0.0};
    float length = 0.0F;

    UNMOOR_FIELDS(id, shape, volumes, points, axis, length)
};

}  // namespace unmoor

#pragma once

#include <string>
#include <vector>

#include "base/fields.hpp"
#include "base/pose.hpp"

namespace unmoor {

// What both sides know of vehicles and joints.

/// Identifies a joint. Ids count up from 1, and are never reused.
enum class JointId : u64 {};

/// A driver's control inputs, each from -1 to 1.
struct DriverInput {
    float forward = 0.0F;
    float right = 0.0F;
    float up = 0.0F;

    UNMOOR_FIELDS(forward, right, up)
};

/// The number keys from 1 up to this give signals from a seat.
constexpr size_t seat_key_count = 6;

/// How a player is seated. Their feet stay fixed in the frame.
struct Seating {
    /// False at a helm, where the player stands.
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
    /// `reach` is in cm, from the middle of a wheel's block to its bottom. `steer` is in hundredths of a radian to the
    /// left, and `power` in percent.
    u8 reach = 0;
    i8 steer = 0;
    i8 power = 0;

    bool operator==(const GearView&) const = default;
    UNMOOR_FIELDS(cell, reach, steer, power)
};

/// The instrument readings that seated players see.
struct Gauges {
    /// The speed in m/s, and the height in metres above the sea.
    float speed = 0.0F;
    float height = 0.0F;
    /// Texts: lines of readings; what the keys do, with their actions in braces; and why the vehicle does not move.
    std::string readings;
    std::string keys;
    std::string trouble;
    /// A bit for each number key that is wired at this seat, and so does not choose a slot.
    u16 wired_keys = 0;

    bool operator==(const Gauges&) const = default;
    UNMOOR_FIELDS(speed, height, readings, keys, trouble, wired_keys)
};

/// What a client needs to draw a joint.
struct JointView {
    enum class Shape : u8 { pin, rope, spring, cable, rod, rail, strut, knuckle, shaft };
    JointId id{};
    /// A `cable` has an anchor at its second end. A `rod`, a `rail` and a sprung `strut` are sliders, a `knuckle` is a
    /// powered hinge, and a `shaft` joins gears. A `rail` begins at its second point, and runs along the axis.
    Shape shape{};
    std::array<VolumeId, 2> volumes{};
    std::array<GridPos, 2> points;
    /// The axis, in the first volume's grid.
    Vec3 axis{0.0};
    float length = 0.0F;

    UNMOOR_FIELDS(id, shape, volumes, points, axis, length)
};

}  // namespace unmoor

#pragma once

#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "base/cell.hpp"

namespace unmoor {

/// A direction, an offset or a velocity. Lengths are in metres, which are blocks.
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;
using Quat = glm::dquat;

/// A position in one frame of reference. Only a `Pose` turns one frame's into another's.
template <class Frame>
struct Point {
    Vec3 xyz{0.0};

    constexpr Point() = default;
    constexpr explicit Point(Vec3 coordinates) : xyz(coordinates) {}
    constexpr Point(double x, double y, double z) : xyz(x, y, z) {}

    Point operator+(Vec3 d) const { return Point(xyz + d); }
    Point operator-(Vec3 d) const { return Point(xyz - d); }
    Vec3 operator-(Point other) const { return xyz - other.xyz; }
    bool operator==(const Point&) const = default;
};

struct WorldFrame;
struct GridFrame;
using WorldPos = Point<WorldFrame>;
/// A position in a volume's own grid, the frame that its cells are in.
using GridPos = Point<GridFrame>;

/// An axis-aligned box in one frame.
template <class Frame>
struct Bounds {
    Point<Frame> min;
    Point<Frame> max;

    Point<Frame> center() const { return min + half_size(); }
    Vec3 half_size() const { return (max - min) * 0.5; }
    Bounds grown(double by) const { return {min - Vec3(by), max + Vec3(by)}; }
    /// The box that covers this one all along a move by `by`.
    Bounds swept(Vec3 by) const { return {min + glm::min(by, 0.0), max + glm::max(by, 0.0)}; }
    bool overlaps(const Bounds& other) const {
        return glm::all(glm::lessThanEqual(min.xyz, other.max.xyz)) &&
               glm::all(glm::lessThanEqual(other.min.xyz, max.xyz));
    }
    bool contains(Point<Frame> p) const { return overlaps({p, p}); }
    double distance_to(Point<Frame> p) const { return glm::distance(p.xyz, glm::clamp(p.xyz, min.xyz, max.xyz)); }
};

using WorldBounds = Bounds<WorldFrame>;
using GridBounds = Bounds<GridFrame>;

/// Where a volume's grid lies in the world. The default is the world's own pose.
struct Pose {
    WorldPos origin;
    Quat rotation{1.0, 0.0, 0.0, 0.0};

    WorldPos to_world(GridPos p) const { return origin + rotation * p.xyz; }
    GridPos to_grid(WorldPos p) const { return GridPos(glm::conjugate(rotation) * (p - origin)); }
    WorldBounds to_world(const GridBounds& box) const;
    GridBounds to_grid(const WorldBounds& box) const;
    bool operator==(const Pose&) const = default;
};

/// A linear velocity (m/s) and an angular one (rad/s), in the world's axes.
struct Velocity {
    Vec3 linear{0.0};
    Vec3 spin{0.0};
};

/// The pose a fraction `t` of the way from `a` to `b`, with `pivot` moving in a straight line.
Pose blend(const Pose& a, const Pose& b, GridPos pivot, double t);

/// The face whose outward direction is nearest to `direction`.
Face nearest_face(Vec3 direction);

/// The turn about the world's y axis that lines the world's axes up with a grid's, as nearly as its tilt allows.
double heading_of(const Quat& rotation);

/// A direction of view, in radians. Yaw 0 is north and grows to the left; pitch grows upward.
struct Look {
    double yaw = 0.0;
    double pitch = 0.0;

    static Look along(Vec3 direction);
    Vec3 direction() const;
};

/// Whether a position is near enough to its origin for its cell to be computed. False for NaN.
inline bool is_in_range(Vec3 v) {
    return glm::all(glm::lessThan(glm::abs(v), Vec3(1e8)));
}

inline GridPos corner_of(Cell c) {
    return {static_cast<double>(c.x), static_cast<double>(c.y), static_cast<double>(c.z)};
}

inline GridPos center_of(Cell c) {
    return corner_of(c) + Vec3(0.5);
}

inline GridBounds bounds_of(const CellBox& box) {
    return {corner_of(box.min), corner_of(box.max) + Vec3(1.0)};
}

/// The cell that holds a position: of the world's grid for a `WorldPos`, of the volume's for a `GridPos`.
template <class Frame>
Cell cell_of(Point<Frame> p) {
    const Int3 whole(glm::floor(p.xyz));
    return {whole.x, whole.y, whole.z};
}

template <class Frame>
CellBox cells_of(const Bounds<Frame>& box) {
    return {cell_of(box.min), cell_of(box.max)};
}

/// Converts a position in the world's own grid to a `WorldPos`, with the same coordinates.
inline WorldPos in_world(GridPos p) {
    return WorldPos(p.xyz);
}

inline WorldBounds in_world(const GridBounds& box) {
    return {in_world(box.min), in_world(box.max)};
}

/// Whether a pose from a file or a message is safe to compute with.
bool is_sound(const Pose& pose);

}  // namespace unmoor

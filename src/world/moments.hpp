#pragma once

#include "base/pose.hpp"

namespace unmoor {

/// The sums that give the total, the centre and the spread of weights at points.
struct Moments {
    double total = 0.0;
    Vec3 first{0.0};
    Mat3 second{0.0};

    void add_point(double weight, Vec3 at) {
        total += weight;
        first += at * weight;
        second += glm::outerProduct(at * weight, at);
    }
    /// Spread evenly through the box.
    void add_box(double weight, const GridBounds& box) {
        add_point(weight, box.center().xyz);
        const Vec3 half = box.half_size();
        for (int axis = 0; axis < 3; ++axis) second[axis][axis] += weight * half[axis] * half[axis] / 3.0;
    }
    void add(const Moments& other, double factor) {
        total += other.total * factor;
        first += other.first * factor;
        second += other.second * factor;
    }

    Vec3 center() const { return first / total; }
    /// The second moment about the centre.
    Mat3 spread() const { return total > 0.0 ? second - glm::outerProduct(first, center()) : Mat3(0.0); }
    /// The inertia tensor about the origin.
    Mat3 inertia() const { return Mat3(second[0][0] + second[1][1] + second[2][2]) - second; }
    /// As measured from another origin, and then turned.
    Moments seen_from(Vec3 origin, const Mat3& turn) const {
        const Vec3 moved = first - origin * total;
        const Mat3 about = second - glm::outerProduct(origin, first) - glm::outerProduct(moved, origin);
        return {total, turn * moved, turn * about * glm::transpose(turn)};
    }
};

/// Of a second moment, the least about any level axis.
inline double least_level_spread(const Mat3& spread) {
    return (spread[0][0] + spread[2][2]) / 2.0 - std::hypot((spread[0][0] - spread[2][2]) / 2.0, spread[0][2]);
}

}  // namespace unmoor

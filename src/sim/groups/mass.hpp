#pragma once

#include "physics/space.hpp"
#include "sim/records.hpp"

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
    void add_box(double weight, const GridBounds& box);
    void add(const Moments& other, double factor);

    Vec3 center() const { return first / total; }
    /// The inertia tensor about the origin.
    Mat3 inertia() const { return Mat3(second[0][0] + second[1][1] + second[2][2]) - second; }
};

/// The mass of a grid, summed brick by brick so that an edit costs only its own.
class GridMass {
public:
    void update(const Grid& grid, const CellBox& changed);
    /// The blocks alone, at their true densities.
    const Moments& blocks() const { return sum_; }
    physics::MassProperties properties(const Trim& trim) const;

private:
    std::vector<Moments> bricks_;
    Moments sum_;
};

}  // namespace unmoor

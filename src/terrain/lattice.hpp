#pragma once

#include <array>

#include "base/cell.hpp"

// Costly fields are evaluated at every fourth cell (a knot), and interpolated in between.
namespace unmoor {

using Lattice = Cubes<2>;
using Knot = GridPoint<Lattice>;

/// The knots around a line of cells, from the one that contains it.
constexpr std::array<Int3, 4> knot_corners{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}}};

/// Blends what `knot_corners` hold into the value for one line.
class LineWeights {
public:
    LineWeights(int x, int z) {
        const float east = static_cast<float>(x & (Lattice::side - 1)) / Lattice::side;
        const float south = static_cast<float>(z & (Lattice::side - 1)) / Lattice::side;
        weights_ = {(1 - east) * (1 - south), east * (1 - south), (1 - east) * south, east * south};
    }

    /// `value(corner)` gives a number or a vector for each index into `knot_corners`.
    template <class Value>
    auto operator()(Value value) const {
        return value(0) * weights_[0] + value(1) * weights_[1] + value(2) * weights_[2] + value(3) * weights_[3];
    }

private:
    std::array<float, 4> weights_{};
};

}  // namespace unmoor

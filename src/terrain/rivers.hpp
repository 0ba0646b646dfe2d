#pragma once

#include <map>
#include <mutex>

#include "terrain/relief.hpp"

namespace unmoor {

using Vec2 = glm::dvec2;

/// A short, straight stretch of a river, in x and z.
struct Reach {
    Vec2 start{0.0};
    /// The downstream direction, with length 1.
    Vec2 way{0.0};
    double length = 0.0;
    double half_width = 0.0;
    /// The share of the full current, which dies away out at sea.
    double strength = 0.0;
};

/// What the rivers do at one point.
struct Waterway {
    /// How far it is to the nearest bank: below 0 in the water, and no more than `Rivers::valley_reach`.
    double bank = 0.0;
    /// The current, with a length of at most 1.
    Vec2 flow{0.0};

    /// The height of the land once the valley is cut.
    double carve(const Land& land) const;
};

Waterway waterway_at(std::span<const Reach> reaches, Vec2 point);

/// A network of rivers that join and run to the sea.
///
/// The plane holds a jittered triangular lattice of basins. Each drains into its lowest neighbour, and carries a river
/// if a spring lies upstream and the sea lies a bounded number of steps downstream. So any part of the network can
/// be worked out from its surroundings alone.
class Rivers {
public:
    /// No river shapes land that is further from its bank.
    static constexpr double valley_reach = 96.0;
    /// The longest side of a box that `near` takes.
    static constexpr int max_box = 128;

    Rivers(const Relief& relief, const Streams& streams) : relief_(relief), streams_(streams) {}

    /// Returns every reach that affects the lines of a box, always in the same relative order. Any thread may call it.
    std::vector<Reach> near(const CellBox& box) const;

private:
    using Reaches = std::shared_ptr<const std::vector<Reach>>;
    Reaches tile(Cell corner) const;

    const Relief& relief_;
    const Streams& streams_;
    /// A cache of tiles. Dropping entries does not change any result.
    mutable std::map<Cell, Reaches> tiles_;
    mutable std::mutex tiles_mutex_;
};

}  // namespace unmoor

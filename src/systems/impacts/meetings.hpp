#pragma once

#include <queue>

#include "systems/impacts/movers.hpp"

namespace unmoor {

/// Two blocks that run into each other.
struct Meeting {
    /// Seconds from now, at the velocities that the blow began with.
    double time = 0.0;
    /// In the grid of each side.
    std::array<Cell, 2> cells;
    WorldPos point;
    /// The closing speed there, in m/s.
    double speed = 0.0;
};

/// Finds the blocks of two volumes that meet in the coming tick, a layer at a time. The solver reports only a few
/// points of a patch, and knows nothing of what lies behind them.
class Meetings {
public:
    /// `probes` counts down with the work done. At 0 nothing more is found.
    Meetings(const physics::Impact& impact, const Mover& first, const Mover& second, i64& probes);

    /// Returns the meetings that come next, within one layer's depth of each other. It is empty after the last.
    std::vector<Meeting> next_layer();
    /// Takes in the blocks that were behind a broken one of that side.
    void uncover(size_t side, Cell cell);

private:
    struct IsLater {
        bool operator()(const Meeting& a, const Meeting& b) const {
            return std::tie(a.time, a.cells) > std::tie(b.time, b.cells);
        }
    };

    /// Of the probing side against the other.
    Vec3 velocity_at(WorldPos point) const;
    /// How far (m) ahead to look at that speed.
    double reach_at(double speed) const;
    void search_brick(const Brick& brick);
    void probe(Cell cell);

    /// The side whose blocks look ahead into the other. It is a group, and the smaller one.
    size_t side_;
    Mover own_;
    Mover other_;
    /// From the probing side into the other.
    Vec3 inward_;
    double layer_seconds_;
    i64& probes_;
    std::set<Cell> probed_;
    std::priority_queue<Meeting, std::vector<Meeting>, IsLater> coming_;
};

}  // namespace unmoor

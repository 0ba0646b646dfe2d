#pragma once

#include <optional>
#include <span>

#include "motion/stance.hpp"

namespace unmoor {

/// The collision boxes of several solids around one moving box, which has a `Stance`. The tests are exact,
/// by separating axes. Positions are those of the moving box's centre.
class Obstacles {
public:
    struct Hit {
        /// The part of the move that was made.
        double fraction = 0.0;
        /// Out of the obstacle.
        Vec3 normal{0.0};
        VolumeId solid{};
        /// The middle of the box that it met.
        WorldPos box;
    };
    /// Which of their poses the solids are taken at.
    using Moment = const Pose& (Solid::*)() const;

    /// A way out that lifts by no more than this (m) counts as half its length, so that a box ends up on top of things.
    static constexpr double short_lift = 0.6;

    /// The moving box's centre must stay inside `range`.
    Obstacles(Solids solids, Vec3 half_size, const Stance& stance, const WorldBounds& range,
              Moment moment = &Solid::pose);

    /// What stops a move first. Touching stops no move along or away from a face, and a box that is
    /// already entered stops nothing.
    std::optional<Hit> sweep(WorldPos from, Vec3 by) const;
    /// Every box on the way of a move that nothing stops. One that is already entered is met at once, with no normal.
    std::vector<Hit> all_met(WorldPos from, Vec3 by) const;
    bool overlaps(WorldPos at) const;
    /// The shortest move, of at most `limit`, that leaves every box. It never crosses the world's own blocks. It
    /// tries up, the unit vectors of `motions`, the faces of the boxes that it is in, its own four sides, and down.
    std::optional<Vec3> escape(WorldPos from, double limit, std::span<const Vec3> motions = {}) const;

private:
    struct Axis {
        Vec3 direction;
        /// How far the moving box reaches along it.
        double own_reach;
        /// How far a metre along each of the solid's axes does.
        Vec3 weights;
    };
    struct Frame {
        VolumeId solid;
        Mat3 turn;
        std::vector<Axis> axes;
    };
    struct Box {
        /// From `origin_`.
        Vec3 center;
        Vec3 half_size;
        size_t frame;
    };

    void add_solid(const Solid& solid, const Pose& pose, const Stance& stance, const WorldBounds& range);
    bool overlaps(const Box& box, Vec3 at) const;
    std::optional<Hit> sweep(const Box& box, Vec3 from, Vec3 by) const;
    std::optional<double> distance_out(Vec3 from, Vec3 direction, double limit) const;

    WorldPos origin_;
    Vec3 half_size_;
    Mat3 turn_;
    std::vector<Frame> frames_;
    std::vector<Box> boxes_;
};

}  // namespace unmoor

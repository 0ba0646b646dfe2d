#pragma once

#include <optional>
#include <span>

#include "motion/stance.hpp"

namespace unmoor {

/// The collision boxes of several solids around one moving box, which has a `Stance`. Positions are those of the moving
/// box's centre. Sweeps against turned boxes use separating axes, which give the exact time of contact without a
/// search.
class Obstacles {
public:
    struct Hit {
        /// The fraction of the move that was made before the hit.
        double fraction = 0.0;
        /// Points out of the obstacle.
        Vec3 normal{0.0};
        VolumeId solid{};
        /// The centre of the box that was hit.
        WorldPos box;
    };
    /// Chooses the pose that each solid is taken at: `Solid::pose` or `Solid::earlier`.
    using Moment = const Pose& (Solid::*)() const;

    /// In `escape`, a lift of at most this many metres counts as half its length, so that a box ends up on top of
    /// things.
    static constexpr double short_lift = 0.6;

    /// The moving box's centre must stay inside `range`.
    Obstacles(Solids solids, Vec3 half_size, const Stance& stance, const WorldBounds& range,
              Moment moment = &Solid::pose);

    /// Returns the first hit along a move. A face that is merely touched does not stop a move along or away from it,
    /// and a box that is already overlapped stops nothing.
    std::optional<Hit> sweep(WorldPos from, Vec3 by) const;
    /// Returns every box that the whole move would meet. One that is already overlapped has fraction 0 and no normal.
    std::vector<Hit> all_met(WorldPos from, Vec3 by) const;
    bool overlaps(WorldPos at) const;
    /// Returns the shortest move, of at most `limit` metres, that leaves every box without crossing the world's own
    /// blocks. It tries up, the unit vectors in `motions`, the face normals of the overlapped boxes, its own four
    /// sides, and down.
    std::optional<Vec3> escape(WorldPos from, double limit, std::span<const Vec3> motions = {}) const;

private:
    struct Axis {
        Vec3 direction;
        /// The moving box's half extent along `direction`.
        double own_reach;
        /// The length along `direction` of one metre along each of the solid's axes.
        Vec3 weights;
    };
    struct Frame {
        VolumeId solid;
        Mat3 turn;
        std::vector<Axis> axes;
    };
    struct Box {
        /// Relative to `origin_`.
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

#pragma once

#include "voxel/track.hpp"

// The form of a stretch of track between two ends, apart from any blocks.
namespace unmoor {

struct CurveEnd {
    Vec3 point{0.0};
    /// The level direction into the stretch, with a length of 1, and the metres that it rises for each metre that way.
    Vec3 way{0.0};
    double grade = 0.0;
};

/// As seen from above it is the cubic between two ends whose sharpest bend is the gentlest.
class TrackCurve {
public:
    TrackCurve(const CurveEnd& from, const CurveEnd& to);

    /// Metres, as seen from above.
    double length() const { return cuts_.back().distance; }
    double least_radius() const { return 1.0 / std::max(sharpest_, 1e-9); }
    /// About one for each column of cells that it crosses. It does all its climbing in the part that leaves out the
    /// share `level_share` of its length at the higher end.
    std::vector<TrackPiece> pieces(double level_share) const;

private:
    struct Cut {
        /// The cubic's parameter, and the metres from the start.
        double share = 0.0;
        double distance = 0.0;
    };

    /// From the first end.
    Vec3 offset_at(double share) const;
    Vec3 slope_at(double share) const;
    /// The greatest curvature (1/m) between so many points.
    double sharpest_bend(int points) const;
    void cut_at_cells();

    CurveEnd from_;
    CurveEnd to_;
    Vec3 chord_;
    /// The lengths of the cubic's two handles.
    std::array<double, 2> handles_{};
    double sharpest_ = 0.0;
    std::vector<Cut> cuts_;
};

}  // namespace unmoor

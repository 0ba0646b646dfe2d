#pragma once

#include "client/client.hpp"
#include "model/cover.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws rain, snow and lightning. Drops keep no state: each follows from its place and the time, and ends on whatever
/// covers that place.
class WeatherLayer {
public:
    /// With the program of veils in use. `strength` is how hard it rains or snows, and is 1 in plain rain.
    void draw(const Replica& replica, std::span<const Bolt> bolts, const Viewpoint& view, double alpha, float strength);

private:
    /// One line of cells near the eye.
    struct Shaft {
        /// Where its drops come down, at the height at which they end.
        WorldPos floor;
        u64 key = 0;
        bool covered = false;
    };

    void survey(const Replica& replica, WorldPos eye);

    std::vector<Shaft> shafts_;
    /// What they were surveyed for.
    double pose_tick_ = -1.0;
    Cell center_;
    /// What is still falling as the weather clears.
    Precipitation falling_ = Precipitation::rain;
    FigureBuffer buffer_;
};

}  // namespace unmoor

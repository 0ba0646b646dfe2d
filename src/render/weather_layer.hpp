#pragma once

#include "client/client.hpp"
#include "model/cover.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws rain, snow and lightning. Drops keep no state: each follows from its line of cells and the time, and ends on
/// what `cover_over` finds there, as the rain of the game's rules does.
class WeatherLayer {
public:
    /// The veil program must be in use. `strength` is how hard it rains or snows, and is 1 in plain rain.
    void draw(const Replica& replica, std::span<const Bolt> bolts, const Viewpoint& view, double alpha, float strength,
              glm::vec3 wind);

private:
    /// One vertical line of cells near the eye.
    struct Shaft {
        /// The point at which the line's drops land.
        WorldPos floor;
        u64 key = 0;
        bool covered = false;
    };

    void find_shafts(const Replica& replica, WorldPos eye);

    std::vector<Shaft> shafts_;
    /// The moment and the eye's cell that `shafts_` was computed for.
    double pose_tick_ = -1.0;
    Cell center_;
    /// The latest kind of precipitation, which keeps falling while the weather clears.
    Precipitation falling_ = Precipitation::rain;
    FigureBuffer buffer_;
};

}  // namespace unmoor

#pragma once

#include <map>

#include "render/gl.hpp"
#include "voxel/chart.hpp"

namespace unmoor {

/// Pictures of charts, with their hills shaded and their water darker where it is deep, side by side in one texture.
class MapAtlas {
public:
    MapAtlas();

    /// Starts a frame: binds the texture to `gl::picture_unit`, and allows `paintings` charts to be painted until the
    /// next call.
    void begin(int paintings);
    /// Returns the first texel of a chart's picture, which may be of an older version, or nothing if it has yet to be
    /// painted.
    std::optional<glm::vec2> place_of(ChartKey key, const std::shared_ptr<const Chart>& chart);

private:
    struct Slot {
        int index = 0;
        std::shared_ptr<const Chart> chart;
        u64 used_in = 0;
    };

    gl::Texture texture_;
    std::map<ChartKey, Slot> slots_;
    u64 frame_ = 0;
    int paintings_left_ = 0;
};

}  // namespace unmoor

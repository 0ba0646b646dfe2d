#pragma once

#include "content/bone_model.hpp"

namespace unmoor {

struct ModelLimits {
    size_t file_bytes = size_t{8} << 20U;
    /// Of all the textures that it shows, and of all the tiles that they are cut into.
    size_t pixels = size_t{2048} * 2048;
    size_t tiles = 256;
    /// Counted after the faces are cut to the tiles.
    size_t faces = 16'384;
    size_t bones = 512;
    size_t animations = 256;
    /// Metres from the origin.
    float extent = 64.0F;
};
constexpr ModelLimits model_limits;

/// Reads a project file of Blockbench, up to format 5.
Result<BoneModel> read_bbmodel(std::string_view file);

}  // namespace unmoor

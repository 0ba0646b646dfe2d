#pragma once

#include <vector>

#include "render/gl.hpp"

namespace unmoor {

enum class Shader : u8 {
    opaque, cutout, opaque_batch, cutout_batch, fluid, pools, figures, decals, flames, veils, sky, clouds, far_land,
    /// These write only depth, for shadows.
    opaque_caster, cutout_caster, batch_caster, figure_caster
};

/// The programs that draw a scene, with or without the sun's shadows.
class Programs {
public:
    static Result<Programs> load(bool shadows);

    const gl::Program& operator[](Shader shader) const { return all_[raw(shader)]; }

private:
    std::vector<gl::Program> all_;
};

}  // namespace unmoor

#pragma once

#include <vector>

#include "render/gl.hpp"

namespace unmoor {

enum class Shader : u8 {
    opaque,
    cutout,
    /// These two work the fog out at the corners of a quad, which will do while it is far longer than any quad.
    opaque_in_haze,
    cutout_in_haze,
    opaque_batch,
    cutout_batch,
    fluid,
    calm_fluid,
    pools,
    figures,
    decals,
    flames,
    veils,
    sky,
    heavens,
    clouds,
    far_land,
    ghost,
    /// These write only depth, for shadows.
    opaque_caster,
    cutout_caster,
    batch_caster,
    figure_caster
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

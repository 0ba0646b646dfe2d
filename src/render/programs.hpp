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

/// What the programs are built to do. Each costs time, so none is done unless it is asked for.
struct ShaderFeatures {
    bool shadows = false;
    bool anisotropic = false;
    /// The picture has several samples to a pixel.
    bool multisampled = false;

    bool operator==(const ShaderFeatures&) const = default;
};

/// The programs that draw a scene.
class Programs {
public:
    static Result<Programs> load(ShaderFeatures features);

    ShaderFeatures features() const { return features_; }
    const gl::Program& operator[](Shader shader) const { return all_[raw(shader)]; }

private:
    std::vector<gl::Program> all_;
    ShaderFeatures features_;
};

}  // namespace unmoor

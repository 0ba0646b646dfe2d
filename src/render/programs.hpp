#pragma once

#include <vector>

#include "render/gl.hpp"

namespace unmoor {

enum class Shader : u8 {
    opaque,
    cutout,
    /// These two compute the fog at the corners of a quad. That cannot be seen while the fog is far longer than any
    /// quad.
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
    smoke,
    glow,
    sky,
    heavens,
    clouds,
    far_land,
    ghost,
    /// At the lowest water quality, the first three leave out what a patch has none of: shores, wakes or both.
    open_sea,
    sea_by_shore,
    sea_in_wake,
    sea,
    sea_depth,
    dry_boxes,
    ripple_painter,
    wakes,
    spray,
    shafts,
    /// These write only depth, for shadows.
    opaque_caster,
    cutout_caster,
    batch_caster,
    figure_caster
};

/// The optional features that programs are compiled with. Each costs time, so all are off by default.
struct ShaderFeatures {
    bool shadows = false;
    bool anisotropic = false;
    /// True if the framebuffer has several samples to a pixel.
    bool multisampled = false;
    /// As `Quality::water`.
    int water = 0;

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

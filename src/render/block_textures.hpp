#pragma once

#include "render/gl.hpp"
#include "render/texture_pack.hpp"

namespace unmoor {

/// An array with a layer for each of the content's textures. All are as large as the largest.
///
/// Drivers disagree on what anisotropy does to a nearest filter, so the two never meet. The array itself gives the
/// nearest texel. A second sampler is linear and anisotropic, and `common.glsl` uses it where texels are too small to
/// be seen.
class BlockTextures {
public:
    /// Fails if the driver cannot hold that many layers.
    static Result<> check_room(const Content& content);
    BlockTextures(const Content& content, const TexturePack& pack);

    const gl::Texture& array() const { return array_; }
    /// To the first unit and to `gl::slant_unit`. Unless `textured`, each has its mean colour all over.
    void bind(bool textured) const;
    /// Samples for a texture that is seen at a slant.
    void set_anisotropy(float samples);

private:
    gl::Texture array_;
    gl::Object<gl::Kind::sampler> slant_sampler_;
    int side_ = 0;
    float anisotropy_ = 1.0F;
};

}  // namespace unmoor

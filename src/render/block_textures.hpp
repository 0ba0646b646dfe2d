#pragma once

#include "render/animated_textures.hpp"
#include "render/gl.hpp"
#include "render/texture_pack.hpp"

namespace unmoor {

/// A texture array with a layer for each of the content's textures, all scaled to the size of the largest.
///
/// Drivers disagree on what anisotropy does to a nearest filter, so the array itself is never anisotropic, and gives
/// the nearest texel. A second sampler is linear and anisotropic, and `common.glsl` uses it where texels are smaller
/// than pixels.
class BlockTextures {
public:
    /// Fails if the driver cannot hold that many layers.
    static Result<> check_room(const Content& content);
    BlockTextures(const Content& content, const TexturePack& pack);

    const gl::Texture& array() const { return array_; }
    /// Binds the array to unit 0 and to `gl::slant_unit`. Unless `textured`, each layer shows only its mean colour.
    void bind(bool textured) const;
    /// Shows the frames that the animated textures have at that time.
    void animate(double seconds);
    /// Sets the number of samples for anisotropic filtering.
    void set_anisotropy(float samples);

private:
    gl::Texture array_;
    gl::Object<gl::Kind::sampler> slant_sampler_;
    int side_ = 0;
    AnimatedTextures animated_;
    float anisotropy_ = 1.0F;
};

}  // namespace unmoor

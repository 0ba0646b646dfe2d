#pragma once

#include "render/gl.hpp"
#include "render/texture_pack.hpp"

namespace unmoor {

/// An array with a layer for each of the content's textures. All are as large as the largest.
class BlockTextures {
public:
    BlockTextures(const Content& content, const TexturePack& pack);

    const gl::Texture& array() const { return array_; }
    /// To the first unit. Unless `textured`, each has its mean colour all over.
    void bind(bool textured) const;
    /// Samples for a texture that is seen at a slant.
    void set_anisotropy(float samples);

private:
    gl::Texture array_;
    int side_ = 0;
    float anisotropy_ = 1.0F;
};

}  // namespace unmoor

#pragma once

#include "content/media_index.hpp"
#include "render/texture_pack.hpp"

namespace unmoor {

/// Writes the frames of the content's animated textures into their layers of the texture array, so that blocks, items,
/// models and particles all show them with no work of their own.
class AnimatedTextures {
public:
    /// A texture that the pack replaces stands still. The content must outlive this.
    AnimatedTextures(const Content& content, const TexturePack& pack);

    /// The array must be bound, and `side` is that of its layers.
    void show(double seconds, int side);

private:
    struct Shown {
        AnimatedTexture animation;
        i64 step = 0;
    };

    std::vector<Shown> all_;
    /// Where the next call begins, if the last had to leave some textures out.
    size_t next_ = 0;
};

}  // namespace unmoor

#pragma once

#include <unordered_map>

#include "render/gl.hpp"
#include "ui/shaper.hpp"

namespace unmoor {

/// Renders glyphs at the very size that they are drawn at, into one texture, as they are first needed.
class Font {
public:
    /// In pixels.
    struct Glyph {
        glm::ivec2 in_atlas{0};
        glm::ivec2 size{0};
        /// From the glyph's origin to the top left corner, with y down.
        glm::ivec2 offset{0};
    };

    static Result<Font> load(const fs::path& file);

    std::shared_ptr<const ShapedLine> shape(std::string_view utf8, int pixels) { return shaper_.shape(utf8, pixels); }
    Glyph glyph(const ShapedLine::Glyph& shaped, int pixels);
    const gl::Texture& atlas() const { return atlas_; }

private:
    explicit Font(Shaper shaper) : shaper_(std::move(shaper)) {}
    void clear_atlas();

    Shaper shaper_;
    gl::Texture atlas_;
    /// By size, face and index.
    std::unordered_map<u64, Glyph> glyphs_;
    /// Glyphs are packed in rows.
    glm::ivec2 cursor_{0};
    int row_height_ = 0;
};

}  // namespace unmoor

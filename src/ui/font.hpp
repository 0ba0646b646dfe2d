#pragma once

#include <map>
#include <memory>

#include "base/system.hpp"
#include "render/gl.hpp"

// NOLINTBEGIN(readability-identifier-naming): FreeType's names.
struct FT_LibraryRec_;
struct FT_FaceRec_;
// NOLINTEND(readability-identifier-naming)

namespace unmoor {

/// Renders glyphs at the very size that they are drawn at, into one texture, as they are first needed. A
/// character that the font lacks is taken from one that is installed on the machine.
class Font {
public:
    /// In pixels.
    struct Glyph {
        glm::ivec2 in_atlas{0};
        glm::ivec2 size{0};
        /// From the pen on the baseline to the top left corner, with y down.
        glm::ivec2 offset{0};
        int advance = 0;
    };

    static Result<Font> load(const fs::path& file);

    Glyph glyph(char32_t character, int pixels);
    const gl::Texture& atlas() const { return atlas_; }

private:
    struct Closer {
        void operator()(FT_LibraryRec_* library) const;
        void operator()(FT_FaceRec_* face) const;
    };
    using FacePointer = std::unique_ptr<FT_FaceRec_, Closer>;

    /// Null if it is missing or not a font.
    FacePointer open(const fs::path& file) const;
    FT_FaceRec_* face_with(char32_t character);
    void clear_atlas();

    std::unique_ptr<FT_LibraryRec_, Closer> library_;
    /// The game's own face comes first. The others are opened as they are needed, from the back of `unopened_`.
    std::vector<FacePointer> faces_;
    std::optional<std::vector<fs::path>> unopened_;
    gl::Texture atlas_;
    std::map<std::pair<char32_t, int>, Glyph> glyphs_;
    /// Glyphs are packed in rows.
    glm::ivec2 cursor_{0};
    int row_height_ = 0;
};

}  // namespace unmoor

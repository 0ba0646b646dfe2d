#pragma once

#include <glm/glm.hpp>
#include <memory>
#include <span>
#include <unordered_map>

#include "base/system.hpp"

namespace unmoor {

/// One line of text as it is drawn, in whole pixels from its left end.
struct ShapedLine {
    struct Glyph {
        /// The font that it is from, and its index there.
        u32 face = 0;
        u32 index = 0;
        /// Of its origin, with y down from the baseline.
        glm::ivec2 position{0};
    };
    /// The bytes of a grapheme, and the room that it takes. Those of a ligature share its width.
    struct Grapheme {
        size_t begin = 0;
        size_t end = 0;
        int left = 0;
        int right = 0;
        bool is_right_to_left = false;
    };

    /// Where a caret at that byte stands: at the far side of the grapheme before it.
    int caret_at(size_t offset) const;
    /// The byte that a click there puts the caret at.
    size_t offset_at(int x) const;

    /// From left to right.
    std::vector<Glyph> glyphs;
    /// In the order of the text.
    std::vector<Grapheme> graphemes;
    int width = 0;
    /// The direction of the line as a whole, which its first letter gives.
    bool is_right_to_left = false;
};

/// Turns text into glyphs, with FriBidi for its directions and HarfBuzz for joining, ligatures, kerning and marks. A
/// character that the font lacks is taken from one that is installed on the machine. In a browser, the page does
/// all of that. It needs no OpenGL.
class Shaper {
public:
    /// No screen has room for more in a line, and the rest is left off.
    static constexpr size_t max_line_bytes = 4096;

    /// A glyph's picture, with a byte of coverage for each pixel.
    struct Picture {
        glm::ivec2 size{0};
        /// From the glyph's origin to the top left corner, with y down.
        glm::ivec2 offset{0};
        /// It lasts until the next call.
        const u8* coverage = nullptr;
    };

    static Result<Shaper> load(const fs::path& font);
    Shaper(Shaper&&) noexcept;
    Shaper& operator=(Shaper&&) noexcept;
    ~Shaper();

    /// A line that has been asked for lately is not shaped again.
    std::shared_ptr<const ShapedLine> shape(std::string_view utf8, int pixels);
    Picture paint(const ShapedLine::Glyph& glyph, int pixels);

private:
    struct State;
    using Lines = std::unordered_map<std::string, std::shared_ptr<const ShapedLine>>;

    explicit Shaper(std::unique_ptr<State> state);
    ShapedLine shape_anew(std::string_view utf8, int pixels);

    std::unique_ptr<State> state_;
    /// By their text and size.
    Lines lines_;
    Lines older_lines_;
    size_t shaped_bytes_ = 0;
    /// Kept so that finding a line allocates nothing.
    std::string key_;
};

}  // namespace unmoor

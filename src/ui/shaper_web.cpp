#include "base/page.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "ui/shaper.hpp"

// Text is shaped and painted by `web/text.js`. A glyph is a piece of text that it has numbered.
namespace unmoor {

struct Shaper::State {
    PageValue text = page("text");
    std::vector<u8> coverage;
};

Shaper::Shaper(std::unique_ptr<State> state) : state_(std::move(state)) {}
Shaper::Shaper(Shaper&&) noexcept = default;
Shaper& Shaper::operator=(Shaper&&) noexcept = default;
Shaper::~Shaper() = default;

/// The page has loaded the font.
Result<Shaper> Shaper::load(const fs::path& /*font*/) {
    return Shaper(std::make_unique<State>());
}

ShapedLine Shaper::shape_anew(std::string_view utf8, int pixels) {
    const auto shaped = state_->text.call<PageValue>("shape", decode_utf8(utf8), pixels);
    ShapedLine line{.width = shaped["width"].as<int>(), .is_right_to_left = shaped["isRightToLeft"].as<bool>()};
    const std::vector<int> pieces = numbers_of<int>(shaped["pieces"]);
    for (size_t at = 0; at < pieces.size(); at += 2) {
        line.glyphs.push_back({0, static_cast<u32>(pieces[at]), {pieces[at + 1], 0}});
    }
    const std::vector<int> graphemes = numbers_of<int>(shaped["graphemes"]);
    std::string_view rest = utf8;
    for (size_t at = 0; at < graphemes.size(); at += 4) {
        const size_t begin = utf8.size() - rest.size();
        for (int left = graphemes[at]; left > 0 && !rest.empty(); --left) take_character(rest);
        line.graphemes.push_back(
            {begin, utf8.size() - rest.size(), graphemes[at + 1], graphemes[at + 2], graphemes[at + 3] != 0});
    }
    return line;
}

Shaper::Picture Shaper::paint(const ShapedLine::Glyph& glyph, int pixels) {
    const auto painted = state_->text.call<PageValue>("paint", glyph.index, pixels);
    state_->coverage = numbers_of<u8>(painted["coverage"]);
    return {{painted["width"].as<int>(), painted["height"].as<int>()},
            {painted["left"].as<int>(), painted["top"].as<int>()},
            state_->coverage.data()};
}

}  // namespace unmoor

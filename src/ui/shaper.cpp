#include "ui/shaper.hpp"

#include "base/unicode.hpp"

namespace unmoor {
namespace {

/// The lines of this much text are kept, and as many older ones. A full screen has under a tenth of it.
constexpr size_t max_shaped_bytes = 65'536;

}  // namespace

int ShapedLine::caret_at(size_t offset) const {
    if (graphemes.empty()) return 0;
    const auto after = std::ranges::lower_bound(graphemes, offset, {}, &Grapheme::begin);
    if (after == graphemes.begin()) return after->is_right_to_left ? after->right : after->left;
    return after[-1].is_right_to_left ? after[-1].left : after[-1].right;
}

size_t ShapedLine::offset_at(int x) const {
    if (graphemes.empty()) return 0;
    if (x < 0 || x > width) return (x < 0) == is_right_to_left ? graphemes.back().end : 0;
    const Grapheme nearest =
        std::ranges::min(graphemes, {}, [&](const Grapheme& each) { return std::max(each.left - x, x - each.right); });
    return (2 * x < nearest.left + nearest.right) == nearest.is_right_to_left ? nearest.end : nearest.begin;
}

std::shared_ptr<const ShapedLine> Shaper::shape(std::string_view utf8, int pixels) {
    if (utf8.size() > max_line_bytes) utf8 = utf8_prefix(utf8, max_line_bytes);
    key_.assign(utf8).append(reinterpret_cast<const char*>(&pixels), sizeof pixels);
    if (const auto known = lines_.find(key_); known != lines_.end()) return known->second;
    const auto older = older_lines_.find(key_);
    auto line =
        older != older_lines_.end() ? older->second : std::make_shared<const ShapedLine>(shape_anew(utf8, pixels));
    if (shaped_bytes_ > max_shaped_bytes) {
        older_lines_ = std::exchange(lines_, {});
        shaped_bytes_ = 0;
    }
    shaped_bytes_ += key_.size();
    lines_.emplace(key_, line);
    return line;
}

}  // namespace unmoor

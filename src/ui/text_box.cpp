#include "ui/text_box.hpp"

#include "model/menu.hpp"
#include "ui/theme.hpp"

// The part of `Gui` in which text is typed.
namespace unmoor {
namespace {

/// More than a screen has in view.
constexpr size_t max_remembered_boxes = 32;
constexpr glm::vec4 text_selection_colour{0.12F, 0.55F, 0.58F, 0.75F};

/// What a box keeps from one event to the next. Screens keep only the text, so a box is known by its place and hint.
struct TextBoxState {
    glm::vec2 corner{0.0F};
    std::string hint;
    TextEditor editor;
    /// How many pixels of the caret's line are hidden at the left.
    int scroll = 0;
    /// The button went down in it, so that dragging selects.
    bool is_pressed = false;
};

TextBoxState& state_of_box(const TextBox& box, const std::string& words) {
    // The latest to be used is first. There is one window, and one thread that serves it.
    static std::deque<TextBoxState> states;
    const auto found = std::ranges::find_if(
        states, [&](const TextBoxState& each) { return each.corner == box.rect.corner && each.hint == box.hint; });
    if (found != states.end()) {
        std::rotate(states.begin(), found, found + 1);
    } else {
        // It may be the last one, scrolled to another place, so it has that one's caret.
        TextBoxState made = !states.empty() && states[0].editor.words() == words ? states[0] : TextBoxState();
        made.corner = box.rect.corner;
        made.hint = box.hint;
        made.editor.forget_history();
        states.push_front(std::move(made));
        if (states.size() > max_remembered_boxes) states.pop_back();
    }
    states[0].editor.follow(words);
    return states[0];
}

/// The lines of a box, in pixels.
class TextBoxLayout {
public:
    struct Line {
        /// Its bytes in the text.
        size_t begin = 0;
        size_t end = 0;
        std::shared_ptr<const ShapedLine> shaped;
        float left = 0.0F;
        float top = 0.0F;

        float caret_at(size_t offset) const { return left + static_cast<float>(shaped->caret_at(offset - begin)); }
        size_t offset_at(float x) const { return begin + shaped->offset_at(static_cast<int>(std::lround(x - left))); }
    };

    /// `area` is without the padding. `scroll` changes as little as brings the caret into view.
    TextBoxLayout(Canvas& canvas, const Rect& area, const TextBox& box, int pixels, std::string_view words,
                  size_t caret, int& scroll)
        : canvas_(canvas), area_(area), pixels_(pixels), pitch_(area.size.y / static_cast<float>(box.lines)) {
        const auto room = static_cast<int>(area.size.x);
        for (const std::string_view part : box.limits.has_lines ? split(words, '\n') : std::vector{words}) {
            Line line{lines_.empty() ? 0 : lines_.back().end + 1, 0, canvas.shape(part, pixels)};
            line.end = line.begin + part.size();
            const int spare = room - line.shaped->width;
            int indent = box.is_centred ? spare / 2 : line.shaped->is_right_to_left ? spare : 0;
            if (spare < 0 && caret >= line.begin && caret <= line.end) {
                const int x = line.shaped->caret_at(caret - line.begin);
                scroll = std::clamp(std::min(std::max(scroll, x - room), x), 0, -spare);
                indent = -scroll;
            }
            line.left = area.corner.x + static_cast<float>(indent);
            line.top = area.corner.y + pitch_ * static_cast<float>(lines_.size());
            lines_.push_back(std::move(line));
        }
    }

    const Line& line_of(size_t offset) const {
        return *std::min(std::ranges::lower_bound(lines_, offset, {}, &Line::end), lines_.end() - 1);
    }

    size_t offset_at(glm::vec2 point) const {
        const float row = std::clamp((point.y - area_.corner.y) / pitch_, 0.0F, static_cast<float>(lines_.size() - 1));
        return lines_[static_cast<size_t>(row)].offset_at(point.x);
    }

    /// The offset that many lines under another.
    size_t offset_below(size_t offset, float rows) const {
        const Line& line = line_of(offset);
        return offset_at({line.caret_at(offset), line.top + (rows + 0.5F) * pitch_});
    }

    /// Fills the room of some bytes, from `from` to `to` letter sizes under the baseline.
    void mark(size_t begin, size_t end, float from, float to, glm::vec4 colour) const {
        for (const Line& line : lines_) {
            for (const ShapedLine::Grapheme& each : line.shaped->graphemes) {
                if (line.begin + each.begin < begin || line.begin + each.end > end) continue;
                const float left = std::max(line.left + static_cast<float>(each.left), area_.corner.x);
                const float right = std::min(line.left + static_cast<float>(each.right), area_.corner.x + area_.size.x);
                if (right > left) bar(line, left, right - left, from, to, colour);
            }
        }
    }

    void bar(const Line& line, float left, float width, float from, float to, glm::vec4 colour) const {
        const auto size = static_cast<float>(pixels_);
        canvas_.rectangle({left, baseline_of(line) + from * size}, {width, std::max(1.0F, (to - from) * size)}, colour);
    }

    void write(glm::vec4 colour) const {
        // The edges of letters reach a little beyond their room.
        const glm::vec2 between(area_.corner.x - 2.0F, area_.corner.x + area_.size.x + 2.0F);
        for (const Line& line : lines_) {
            canvas_.write_between(*line.shaped, {line.left, baseline_of(line)}, pixels_, colour, between);
        }
    }

private:
    float baseline_of(const Line& line) const {
        return std::round(line.top + pitch_ / 2.0F + static_cast<float>(pixels_) / 3.0F);
    }

    Canvas& canvas_;
    Rect area_;
    int pixels_;
    float pitch_;
    std::vector<Line> lines_;
};

void point_into_box(const GuiEvent& event, const TextBoxLayout& layout, TextBoxState& state) {
    const size_t offset = layout.offset_at(event.pointer);
    if (event.kind == GuiEvent::Kind::drag) return state.editor.move_caret(offset, true);
    state.editor.cancel_composition();
    state.is_pressed = event.clicks < 2;
    if (event.clicks == 2) return state.editor.select_word(offset);
    event.clicks > 2 ? state.editor.select_all() : state.editor.move_caret(offset, event.shift);
}

}  // namespace

bool Gui::edit_text(std::string& words, const TextBox& box) {
    using Kind = GuiEvent::Kind;
    const glm::vec2 padding(box.padding, 0.0F);
    const glm::vec2 corner = to_pixels(box.rect.corner + padding);
    const Rect area{corner, glm::max(to_pixels(box.rect.corner + box.rect.size - padding) - corner, 1.0F)};
    const auto lay_out = [&](std::string_view shown, size_t caret, int& scroll) {
        return TextBoxLayout(canvas_, area, box, pixels(box.letters), shown, caret, scroll);
    };
    int unscrolled = 0;
    // A screen may give the focus to a box only after the click on it.
    const bool is_clicked = clicks(box.rect) && !event_.right;
    if (!box.is_focused && !is_clicked) {
        lay_out(words.empty() ? box.hint : words, 0, unscrolled).write(words.empty() ? style::faint : style::white);
        return false;
    }

    TextBoxState& state = state_of_box(box, words);
    TextEditor& editor = state.editor;
    bool changed = false;
    if (!is(Kind::none)) {
        // A box without the focus has been showing its beginning.
        if (!box.is_focused) state.scroll = 0;
        const TextBoxLayout seen = lay_out(words, box.is_focused ? editor.caret() : 0, state.scroll);
        state.is_pressed &= is(Kind::drag);
        if (is(Kind::tab)) editor.cancel_composition();
        if (is_clicked || state.is_pressed) {
            point_into_box(event_, seen, state);
        } else if (box.limits.has_lines && (is(Kind::up) || is(Kind::down))) {
            editor.move_caret(seen.offset_below(editor.caret(), is(Kind::up) ? -1.0F : 1.0F), event_.shift);
        } else {
            changed = editor.apply(event_, box.limits, seen.line_of(editor.caret()).shaped->is_right_to_left);
        }
        if (changed) words = editor.words();
    }

    const std::string& composed = editor.composition();
    const std::string shown = std::string(words).insert(editor.caret(), composed);
    const size_t caret = editor.caret() + (composed.empty() ? 0 : editor.composition_caret());
    const TextBoxLayout layout = lay_out(shown, caret, state.scroll);
    if (shown.empty()) lay_out(box.hint, 0, unscrolled).write(style::faint);
    layout.mark(editor.selection_begin(), editor.selection_end(), -0.95F, 0.3F, text_selection_colour);
    layout.mark(editor.caret(), editor.caret() + composed.size(), 0.2F, 0.27F, style::gold);
    layout.write(style::white);
    const TextBoxLayout::Line& line = layout.line_of(caret);
    layout.bar(line, line.caret_at(caret), std::max(1.0F, std::round(scale_)), -0.95F, 0.3F, style::gold);
    const glm::vec2 size(box.rect.size.x, box.rect.size.y / static_cast<float>(box.lines));
    const glm::vec2 down(0.0F, (line.top - area.corner.y) / scale_);
    focus({box.rect.corner + down, size}, (line.caret_at(caret) - middle_.x) / scale_);
    return changed;
}

bool Gui::text_field(std::string& words, std::string_view hint, const Rect& rect, bool focused, size_t max_bytes) {
    theme::hollow(*this, rect, style::well);
    if (focused) frame(rect, 1.0F, style::brass);
    return edit_text(words, {.rect = rect, .hint = hint, .limits = {max_bytes}, .is_focused = focused});
}

bool Gui::type_into(std::string& words) const {
    TextEditor editor;
    editor.follow(words);
    if (!editor.apply(event_, {Shaper::max_line_bytes})) return false;
    words = editor.words();
    return true;
}

}  // namespace unmoor

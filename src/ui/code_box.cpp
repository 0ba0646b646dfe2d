#include "ui/code_box.hpp"

#include "base/graphemes.hpp"
#include "model/code_field.hpp"
#include "ui/text_editor.hpp"

namespace unmoor {
namespace {

/// In GUI units. A space is wider than the font's, so that indenting shows.
constexpr float code_letters = 14.0F;
constexpr float code_pitch = 19.0F;
constexpr float code_space = 6.5F;
constexpr float code_gutter = 44.0F;
constexpr float code_rim = 6.0F;
constexpr int code_rows_per_wheel_step = 3;

constexpr glm::vec4 code_comment_colour{0.55F, 0.68F, 0.55F, 1.0F};
constexpr glm::vec4 code_keyword_colour{0.55F, 0.75F, 1.0F, 1.0F};
constexpr glm::vec4 code_literal_colour{1.0F, 0.72F, 0.5F, 1.0F};
constexpr glm::vec4 code_selection_colour{0.12F, 0.55F, 0.58F, 0.6F};
constexpr glm::vec4 code_fault_colour{0.75F, 0.15F, 0.12F, 0.45F};

constexpr std::array<std::string_view, 22> code_keywords{
    "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
    "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
constexpr std::array<std::string_view, 6> code_own_names{"input", "output", "memory", "dt", "wake", "print"};

bool is_code_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte >= 0x80 || std::isalnum(byte) != 0 || letter == '_';
}

/// One line, cut into words and single marks. Each is drawn by itself, in the order of the text.
class CodeLine {
public:
    CodeLine(Gui& gui, std::string_view line) : gui_(gui), line_(line) {
        bool is_comment = false;
        char quote = 0;
        for (size_t at = 0; at < line.size();) {
            size_t end = at + 1;
            while (is_code_letter(line[at]) && end < line.size() && is_code_letter(line[end])) ++end;
            const std::string_view word = line.substr(at, end - at);
            is_comment |= quote == 0 && line.substr(at).starts_with("--");
            const bool is_quote = (word == "\"" || word == "'") && (at == 0 || line[at - 1] != '\\');
            glm::vec4 colour = colour_of(word);
            if (quote != 0 || is_quote) colour = code_literal_colour;
            if (is_comment) colour = code_comment_colour;
            if (is_quote && (quote == 0 || quote == word[0])) quote = quote == 0 ? word[0] : '\0';
            pieces_.push_back({at, word, width_, colour});
            width_ += word == " " ? code_space : gui.width_of(word, code_letters);
            at = end;
        }
    }

    /// From the line's left end to a caret at that byte.
    float x_of(size_t offset) const {
        if (offset >= line_.size()) return width_;
        const Piece& piece = *(std::ranges::upper_bound(pieces_, offset, {}, &Piece::begin) - 1);
        return piece.x + gui_.width_of(piece.word.substr(0, offset - piece.begin), code_letters);
    }

    size_t offset_at(float x) const {
        const std::vector<size_t> bounds = grapheme_bounds(line_);
        const auto after = std::ranges::partition_point(bounds, [&](size_t offset) { return x_of(offset) < x; });
        if (after == bounds.begin() || after == bounds.end()) return after == bounds.end() ? line_.size() : 0;
        return x - x_of(after[-1]) < x_of(*after) - x ? after[-1] : *after;
    }

    /// `start` is the left end of its baseline. What begins beyond `right` is left out.
    void draw(glm::vec2 start, float right) const {
        for (const Piece& piece : pieces_) {
            if (start.x + piece.x > right) break;
            gui_.label(piece.word, start + glm::vec2(piece.x, 0.0F), 0.0F, piece.colour, code_letters);
        }
    }

private:
    struct Piece {
        size_t begin = 0;
        std::string_view word;
        float x = 0.0F;
        glm::vec4 colour;
    };

    static glm::vec4 colour_of(std::string_view word) {
        if (word[0] >= '0' && word[0] <= '9') return code_literal_colour;
        if (std::ranges::count(code_keywords, word) > 0) return code_keyword_colour;
        return std::ranges::count(code_own_names, word) > 0 ? style::gold : style::white;
    }

    Gui& gui_;
    std::string_view line_;
    std::vector<Piece> pieces_;
    float width_ = 0.0F;
};

/// What the box keeps from one event to the next.
struct CodeBoxState {
    TextEditor editor;
    /// The first line in view, from 0, and the GUI units that are hidden at the left.
    int top = 0;
    float left = 0.0F;
    int marked = 0;
    /// The button went down in the text, so that dragging selects, or on the scroll bar.
    bool is_selecting = false;
    bool is_scrolling = false;
};

/// The box and its text, for as long as that does not change.
struct CodeView {
    CodeView(Gui& drawn, CodeBoxState& kept, const Rect& whole)
        : gui(drawn),
          state(kept),
          rect(whole),
          area{whole.corner + glm::vec2(code_gutter, code_rim),
               whole.size - glm::vec2(code_gutter + 2.0F * code_rim, 2.0F * code_rim)},
          lines(split(kept.editor.words(), '\n')),
          rows(std::max(1, static_cast<int>((area.size.y + 1.0F) / code_pitch))) {}

    int count() const { return static_cast<int>(lines.size()); }
    size_t begin_of(int row) const { return static_cast<size_t>(lines[row].data() - lines[0].data()); }
    int row_of(size_t offset) const {
        return static_cast<int>(std::ranges::count(std::string_view(state.editor.words()).substr(0, offset), '\n'));
    }
    float caret_x() const {
        const int row = row_of(state.editor.caret());
        return CodeLine(gui, lines[row]).x_of(state.editor.caret() - begin_of(row));
    }
    size_t offset_at(int row, float x) const {
        row = std::clamp(row, 0, count() - 1);
        return begin_of(row) + CodeLine(gui, lines[row]).offset_at(x);
    }
    size_t offset_under_pointer() const {
        const glm::vec2 at = gui.pointer() - area.corner;
        return offset_at(state.top + static_cast<int>(std::floor(at.y / code_pitch)), at.x + state.left);
    }
    Rect track() const { return {{area.corner.x + area.size.x + 3.0F, area.corner.y}, {code_rim, area.size.y}}; }

    void show_caret() const {
        const int row = row_of(state.editor.caret());
        const float x = caret_x();
        state.top = std::clamp(state.top, row - rows + 1, row);
        state.left = x < area.size.x - code_pitch ? 0.0F : std::clamp(state.left, x - area.size.x + code_pitch, x);
    }

    void draw_line(int row, bool is_focused) const {
        const TextEditor& editor = state.editor;
        const CodeLine line(gui, lines[row]);
        const glm::vec2 corner = area.corner + glm::vec2(-state.left, code_pitch * static_cast<float>(row - state.top));
        const size_t begin = begin_of(row);
        const size_t end = begin + lines[row].size();
        if (editor.selection_begin() < editor.selection_end() && editor.selection_begin() <= end &&
            editor.selection_end() > begin) {
            const float from = line.x_of(std::max(editor.selection_begin(), begin) - begin);
            const float to = line.x_of(editor.selection_end() - begin) + (editor.selection_end() > end ? 4.0F : 0.0F);
            gui.fill({corner + glm::vec2(from, 0.0F), {to - from, code_pitch}}, code_selection_colour);
        }
        line.draw(corner + glm::vec2(0.0F, code_letters), area.corner.x + area.size.x);
        if (!is_focused || editor.caret() < begin || editor.caret() > end) return;
        const glm::vec2 caret = corner + glm::vec2(line.x_of(editor.caret() - begin), 0.0F);
        gui.fill({caret, {1.5F, code_pitch}}, style::gold);
        if (!editor.composition().empty()) {
            gui.fill({caret, {gui.width_of(editor.composition(), code_letters), code_pitch}}, style::panel);
            gui.label(editor.composition(), caret + glm::vec2(0.0F, code_letters), 0.0F, style::gold, code_letters);
        }
        gui.focus({{area.corner.x, corner.y}, {area.size.x, code_pitch}}, caret.x);
    }

    void draw(bool is_focused) const {
        state.top = std::clamp(state.top, 0, std::max(0, count() - rows));
        const int last = std::min(count(), state.top + rows);
        gui.fill(rect, style::well);
        if (is_focused) gui.frame(rect, 1.0F, style::brass);
        // It takes typing also while its caret is out of view.
        if (is_focused) gui.focus(rect, area.corner.x);
        for (int row = state.top; row < last; ++row) {
            const float y = area.corner.y + code_pitch * static_cast<float>(row - state.top);
            if (row + 1 == state.marked) gui.fill({{rect.corner.x, y}, {rect.size.x, code_pitch}}, code_fault_colour);
            gui.label(text("{}", row + 1), {area.corner.x - 12.0F, y + code_letters}, 1.0F, style::faint, 12.0F);
        }
        gui.clip(area.grown(2.0F), [&] {
            for (int row = state.top; row < last; ++row) draw_line(row, is_focused);
        });
        if (count() <= rows) return;
        const float each = area.size.y / static_cast<float>(count());
        gui.fill({track().corner + glm::vec2(0.0F, each * static_cast<float>(state.top)),
                  {code_rim, std::max(4.0F, each * static_cast<float>(rows))}},
                 style::faint);
    }

    Gui& gui;
    CodeBoxState& state;
    Rect rect;
    /// Of the text alone.
    Rect area;
    std::vector<std::string_view> lines;
    int rows;
};

/// Returns whether the caret is to be brought into view.
bool point_into_code(const CodeView& view) {
    CodeBoxState& state = view.state;
    const GuiEvent& event = view.gui.event();
    if (event.kind == GuiEvent::Kind::click) {
        state.is_scrolling = view.gui.hovers(view.track().grown(3.0F));
        state.is_selecting = !state.is_scrolling && !event.right && view.gui.hovers(view.rect);
        state.editor.cancel_composition();
    }
    if (state.is_scrolling) {
        const float share = (view.gui.pointer().y - view.area.corner.y) / view.area.size.y;
        state.top = static_cast<int>(share * static_cast<float>(view.count())) - view.rows / 2;
    }
    if (!state.is_selecting) return false;
    if (event.kind == GuiEvent::Kind::click && event.clicks > 1) {
        state.editor.select_word(view.offset_under_pointer());
        state.is_selecting = false;
    } else {
        state.editor.move_caret(view.offset_under_pointer(), event.kind == GuiEvent::Kind::drag || event.shift);
    }
    return true;
}

/// Returns whether the text has changed, which leaves the view out of date.
bool type_into_code(const CodeView& view) {
    using Kind = GuiEvent::Kind;
    TextEditor& editor = view.state.editor;
    GuiEvent event = view.gui.event();
    if (event.kind == Kind::up || event.kind == Kind::down) {
        const int rows = (event.kind == Kind::up ? -1 : 1) * (event.control ? view.rows : 1);
        editor.move_caret(view.offset_at(view.row_of(editor.caret()) + rows, view.caret_x()), event.shift);
        return false;
    }
    if (event.kind == Kind::enter) {
        // A new line is indented as the last one was.
        const int row = view.row_of(editor.selection_begin());
        const size_t indent =
            std::min(view.lines[row].find_first_not_of(' '), editor.selection_begin() - view.begin_of(row));
        event.kind = Kind::text;
        event.text = "\n" + std::string(indent, ' ');
    }
    event.text = replace_all(std::move(event.text), "\t", "  ");
    return editor.apply(event, {max_code_bytes, true});
}

}  // namespace

float code_box_height(int lines) {
    return code_pitch * static_cast<float>(lines) + 2.0F * code_rim;
}

bool edit_code(Gui& gui, std::string& words, const Rect& rect, bool is_focused, int marked) {
    using Kind = GuiEvent::Kind;
    // There is one window, and one thread that serves it.
    static CodeBoxState state;
    if (words != state.editor.words()) state = {};
    const bool is_new = state.editor.words().empty();
    state.editor.follow(words);
    if (is_new) state.editor.move_caret(0, false);

    bool follows_caret = false;
    bool is_changed = false;
    if (gui.is(Kind::wheel)) {
        if (gui.hovers(rect)) state.top += code_rows_per_wheel_step * gui.event().steps;
    } else if (gui.is(Kind::click) || gui.is(Kind::drag)) {
        follows_caret = point_into_code(CodeView(gui, state, rect));
    } else if (is_focused && !gui.is(Kind::none)) {
        follows_caret = true;
        is_changed = type_into_code(CodeView(gui, state, rect));
    }
    if (is_changed) words = state.editor.words();

    const CodeView view(gui, state, rect);
    if (follows_caret) view.show_caret();
    if (std::exchange(state.marked, marked) != marked && marked > 0 &&
        (marked <= state.top || marked > state.top + view.rows)) {
        state.top = marked - view.rows / 2;
    }
    view.draw(is_focused);
    return is_changed;
}

}  // namespace unmoor

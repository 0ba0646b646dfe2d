#include "ui/text_editor.hpp"

#include "base/graphemes.hpp"
#include "base/unicode.hpp"
#include "ui/gui.hpp"

namespace unmoor {
namespace {

constexpr size_t max_undo_steps = 100;

bool begins_with_word_character(std::string_view words) {
    return !words.empty() &&
           (words[0] == '_' || class_of(take_character(words).code.value_or(0)) != CharacterClass::other);
}

/// What may go into a field of some text from outside: no controls, no noncharacters, and only the first line unless
/// the field has lines.
std::string typeable(std::string_view words, bool has_lines) {
    std::string kept;
    while (!words.empty()) {
        const char32_t code = take_character(words).code.value_or(U'\uFFFD');
        if (code == '\n' && !has_lines) break;
        const bool is_noncharacter = code >= 0xfdd0 && code <= 0xfdef;
        if (code == '\t') kept += ' ';
        if (code == '\n' || (!is_control(code) && !is_noncharacter)) kept += encode_utf8({&code, 1});
    }
    return kept;
}

}  // namespace

void TextEditor::follow(const std::string& words) {
    std::optional<Snapshot> before = std::exchange(unconfirmed_, std::nullopt);
    if (words == now_.words) return;
    if (before && before->words == words) {
        if (!done_.empty() && done_.back().words == words) done_.pop_back();
        now_ = *std::move(before);
        last_edit_ = EditKind::other;
        return;
    }
    *this = {};
    now_ = {words, words.size(), words.size()};
}

void TextEditor::move_caret(size_t offset, bool selects) {
    const std::vector<size_t> bounds = grapheme_bounds(now_.words);
    now_.caret = *std::ranges::lower_bound(bounds, std::min(offset, now_.words.size()));
    if (!selects) now_.anchor = now_.caret;
    last_edit_ = EditKind::other;
}

void TextEditor::select_word(size_t offset) {
    move_caret(offset, false);
    const std::string_view words = now_.words;
    // A click on the far half of a word's last letter is still on that word.
    if (!begins_with_word_character(words.substr(now_.caret))) {
        const size_t before = step(false, false);
        if (!begins_with_word_character(words.substr(before))) return move_caret(step(true, false), true);
        now_.caret = before;
    }
    const size_t end = now_.caret = step(true, true);
    now_.anchor = step(false, true);
    now_.caret = end;
}

void TextEditor::select_all() {
    move_caret(0, false);
    move_caret(now_.words.size(), true);
}

void TextEditor::forget_history() {
    done_.clear();
    undone_.clear();
    last_edit_ = EditKind::other;
}

size_t TextEditor::step(bool forward, bool by_word) const {
    const std::vector<size_t> bounds = grapheme_bounds(now_.words);
    auto at = std::ranges::lower_bound(bounds, now_.caret);
    const auto last = forward ? bounds.end() - 1 : bounds.begin();
    const auto faces_word = [&] {
        return begins_with_word_character(std::string_view(now_.words).substr(forward ? at[0] : at[-1]));
    };
    const int way = forward ? 1 : -1;
    if (!by_word) return at == last ? *at : at[way];
    while (at != last && !faces_word()) at += way;
    while (at != last && faces_word()) at += way;
    return *at;
}

void TextEditor::move(const GuiEvent& event, bool is_right_to_left) {
    using enum GuiEvent::Kind;
    const std::string_view words = now_.words;
    if (event.kind == home) {
        return move_caret(event.control ? 0 : words.substr(0, now_.caret).rfind('\n') + 1, event.shift);
    }
    if (event.kind == end) return move_caret(event.control ? words.size() : words.find('\n', now_.caret), event.shift);
    const bool forward = (event.kind == right) != is_right_to_left;
    if (now_.caret != now_.anchor && !event.shift && !event.control) {
        return move_caret(forward ? selection_end() : selection_begin(), false);
    }
    move_caret(step(forward, event.control), event.shift);
}

void TextEditor::replace(size_t begin, size_t end, std::string_view words, EditKind kind, const TextLimits& limits) {
    const size_t kept = now_.words.size() - (end - begin);
    const std::vector<size_t> bounds = grapheme_bounds(words);
    for (size_t count = bounds.size(); count-- > (words.empty() ? 0 : 1);) {
        if (!words.empty() && kept + bounds[count] > limits.max_bytes) continue;
        std::string next = std::string(now_.words).replace(begin, end - begin, words.substr(0, bounds[count]));
        if (limits.fits && !limits.fits(next)) continue;
        if (next != now_.words) {
            if (kind == EditKind::other || kind != last_edit_ || now_.caret != now_.anchor) done_.push_back(now_);
            if (done_.size() > max_undo_steps) done_.pop_front();
            undone_.clear();
        }
        now_.words = std::move(next);
        move_caret(begin + bounds[count], false);
        last_edit_ = kind;
        return;
    }
}

void TextEditor::insert(const GuiEvent& event, const TextLimits& limits) {
    const bool is_pasted = event.kind == GuiEvent::Kind::paste;
    // An address or a password is often copied with a space beside it.
    const bool fills_field = selection_end() - selection_begin() == now_.words.size();
    const std::string_view given = is_pasted && fills_field && !limits.has_lines ? trimmed(event.text) : event.text;
    const std::string words = event.kind == GuiEvent::Kind::enter ? "\n" : typeable(given, limits.has_lines);
    if (words.empty()) return;
    // Each word is a step of the history.
    if (words == " " || words == "\n") last_edit_ = EditKind::other;
    replace(selection_begin(), selection_end(), words, is_pasted ? EditKind::other : EditKind::typing, limits);
}

void TextEditor::erase(const GuiEvent& event, const TextLimits& limits) {
    if (now_.caret != now_.anchor) return replace(selection_begin(), selection_end(), "", EditKind::other, limits);
    const size_t to = step(event.kind == GuiEvent::Kind::delete_ahead, event.control);
    if (to != now_.caret) replace(std::min(to, now_.caret), std::max(to, now_.caret), "", EditKind::erasing, limits);
}

void TextEditor::restore(std::deque<Snapshot>& from, std::deque<Snapshot>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(now_, std::move(from.back())));
    from.pop_back();
    last_edit_ = EditKind::other;
}

bool TextEditor::apply(const GuiEvent& event, const TextLimits& limits, bool is_right_to_left) {
    using Kind = GuiEvent::Kind;
    if (event.kind == Kind::none) return false;
    Snapshot before = now_;
    switch (event.kind) {
    case Kind::compose: {
        composition_ = typeable(event.text, false);
        if (!composition_.empty() && now_.caret != now_.anchor) erase(event, limits);
        const std::u32string codes = decode_utf8(composition_);
        composition_caret_ = encode_utf8(codes.substr(0, static_cast<size_t>(event.composed_caret))).size();
        break;
    }
    case Kind::text:
    case Kind::paste:
        composition_.clear();
        insert(event, limits);
        break;
    case Kind::enter:
        if (limits.has_lines) insert(event, limits);
        break;
    case Kind::backspace:
    case Kind::delete_ahead: erase(event, limits); break;
    case Kind::left:
    case Kind::right:
    case Kind::home:
    case Kind::end: move(event, is_right_to_left); break;
    case Kind::select_all: select_all(); break;
    case Kind::cut:
    case Kind::copy:
        if (now_.caret == now_.anchor || !event.to_clipboard) break;
        event.to_clipboard(now_.words.substr(selection_begin(), selection_end() - selection_begin()));
        if (event.kind == Kind::cut) erase(event, limits);
        break;
    case Kind::undo: restore(done_, undone_); break;
    case Kind::redo: restore(undone_, done_); break;
    default: break;
    }
    if (now_.words == before.words) return false;
    unconfirmed_ = std::move(before);
    return true;
}

}  // namespace unmoor

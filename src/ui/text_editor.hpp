#pragma once

#include <deque>
#include <optional>
#include <string>

namespace unmoor {

struct GuiEvent;

/// What a field may hold.
struct TextLimits {
    size_t max_bytes = 48;
    /// Enter then breaks the line.
    bool has_lines = false;
    /// A further test, or null.
    bool (*fits)(std::string_view) = nullptr;
};

/// The text of a field with its caret, its selection and its history. It knows nothing of pixels. Offsets are bytes,
/// and always lie between graphemes.
class TextEditor {
public:
    /// Call it before each use, with the text that the field's owner has. If the owner has not kept the last edit, that
    /// is taken back. Any other text is a new one, which has the caret at its end and no history.
    void follow(const std::string& words);
    /// Acts on a key or on typing, and returns whether the text has changed. In a line that runs from right to left,
    /// the left arrow goes forward.
    bool apply(const GuiEvent& event, const TextLimits& limits, bool is_right_to_left = false);

    void move_caret(size_t offset, bool selects);
    void select_word(size_t offset);
    void select_all();
    void forget_history();
    void cancel_composition() { composition_.clear(); }

    const std::string& words() const { return now_.words; }
    size_t caret() const { return now_.caret; }
    size_t selection_begin() const { return std::min(now_.caret, now_.anchor); }
    size_t selection_end() const { return std::max(now_.caret, now_.anchor); }
    /// What an input method has so far. It is shown at the caret, and is not part of the text yet.
    const std::string& composition() const { return composition_; }
    size_t composition_caret() const { return composition_caret_; }

private:
    struct Snapshot {
        std::string words;
        size_t caret = 0;
        /// The other end of the selection.
        size_t anchor = 0;
    };
    /// A run of edits of one kind is undone as one, unless it is `other`.
    enum class EditKind { other, typing, erasing };

    /// Where a step from the caret leads.
    size_t step(bool forward, bool by_word) const;
    void move(const GuiEvent& event, bool is_right_to_left);
    void insert(const GuiEvent& event, const TextLimits& limits);
    void erase(const GuiEvent& event, const TextLimits& limits);
    /// Puts as much of `words` as the limits allow in place of a range.
    void replace(size_t begin, size_t end, std::string_view words, EditKind kind, const TextLimits& limits);
    void restore(std::deque<Snapshot>& from, std::deque<Snapshot>& to);

    Snapshot now_;
    /// How it was before an edit that the owner has not seen yet.
    std::optional<Snapshot> unconfirmed_;
    std::deque<Snapshot> undone_;
    std::deque<Snapshot> done_;
    EditKind last_edit_ = EditKind::other;
    std::string composition_;
    size_t composition_caret_ = 0;
};

}  // namespace unmoor

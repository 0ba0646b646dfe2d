#pragma once

#include <functional>
#include <optional>
#include <string>

#include "model/difficulty.hpp"
#include "ui/bindings.hpp"
#include "ui/canvas.hpp"
#include "ui/icons.hpp"

namespace unmoor {

/// Something that the player does to a screen.
struct GuiEvent {
    enum class Kind : u8 {
        none,
        click,
        drag,
        right_drag,
        /// A mouse button has gone up.
        release,
        wheel,
        text,
        backspace,
        enter,
        escape,
        tab,
        up,
        down,
        left,
        right,
        home,
        end,
        delete_ahead,
        select_all,
        cut,
        copy,
        paste,
        undo,
        redo,
        /// An input method has `text` so far.
        compose
    };
    Kind kind = Kind::none;
    /// Where the pointer is, in pixels from the top left.
    glm::vec2 pointer{-1.0F};
    /// The button and the modifier of a click.
    bool right = false;
    bool shift = false;
    /// The steps that the wheel has turned, downward.
    int steps = 0;
    KeyPress key;
    std::string text;
    /// With Ctrl, a key that edits text goes by words.
    bool control = false;
    /// 2 for a double click.
    int clicks = 1;
    /// The caret within what is being composed, in code points. It is negative for the end.
    int composed_caret = -1;
    /// Takes what is cut or copied.
    void (*to_clipboard)(const std::string&) = nullptr;
};

struct TextBox;

/// A rectangle in GUI units, in which the screen is 720 high and the origin is its middle.
struct Rect {
    glm::vec2 corner{0.0F};
    glm::vec2 size{0.0F};

    glm::vec2 middle() const { return corner + size / 2.0F; }
    Rect grown(float by) const { return {corner - by, size + 2.0F * by}; }
};

/// Where text is being typed, in pixels from the top left, so that an input method can put its window beside it.
struct TextArea {
    glm::vec2 corner{0.0F};
    glm::vec2 size{0.0F};
    /// From the area's left edge.
    float caret = 0.0F;

    bool operator==(const TextArea&) const = default;
};

namespace style {
constexpr float slot_side = 44.0F;
constexpr float slot_pitch = 48.0F;
constexpr float margin = 16.0F;
constexpr float letters = 15.0F;
/// Text.
constexpr glm::vec4 white{1.0F, 0.98F, 0.92F, 1.0F};
constexpr glm::vec4 faint{0.98F, 0.92F, 0.8F, 0.72F};
constexpr glm::vec4 gold{1.0F, 0.84F, 0.45F, 1.0F};
/// The timber of panels, and of buttons.
constexpr glm::vec4 panel{0.235F, 0.15F, 0.095F, 1.0F};
constexpr glm::vec4 oak{0.45F, 0.285F, 0.145F, 1.0F};
constexpr glm::vec4 tar{0.09F, 0.055F, 0.03F, 1.0F};
constexpr glm::vec4 brass{0.76F, 0.57F, 0.24F, 1.0F};
/// Tooltips, and what is written on them.
constexpr glm::vec4 parchment{0.94F, 0.87F, 0.7F, 1.0F};
constexpr glm::vec4 ink{0.22F, 0.14F, 0.08F, 1.0F};
constexpr glm::vec4 red_ink{0.55F, 0.14F, 0.07F, 1.0F};
/// What is chosen, the floor of a slot, the ground of words over the game, and that of a field.
constexpr glm::vec4 sea{0.09F, 0.42F, 0.45F, 1.0F};
constexpr glm::vec4 shoal{0.2F, 0.3F, 0.31F, 1.0F};
constexpr glm::vec4 veil{0.03F, 0.1F, 0.12F, 0.66F};
constexpr glm::vec4 well{0.04F, 0.1F, 0.115F, 0.92F};
}  // namespace style

/// Drawing in immediate mode: a screen is a function that is called once for each event, and once to be drawn. Most
/// leave the placing to a `Layout`.
class Gui {
public:
    /// Screens fill the window when they are this many times their usual size.
    static constexpr float max_screen_zoom = 1.15F;

    Gui(Canvas& canvas, ItemIcons& icons, const Content& content, glm::vec2 pixels, GuiEvent event, float zoom = 1.0F);

    const GuiEvent& event() const { return event_; }
    bool is(GuiEvent::Kind kind) const { return event_.kind == kind; }
    Rect whole() const { return {-middle_ / scale_, 2.0F * middle_ / scale_}; }
    glm::vec2 pointer() const { return (event_.pointer - middle_) / scale_; }
    /// Acts from now on as if the pointer were there.
    void point_at(glm::vec2 at) { event_.pointer = middle_ + at * scale_; }
    const Content& content() const { return content_; }
    /// Pixels to a GUI unit.
    float scale() const { return scale_; }
    void set_scale(float scale) { scale_ = scale; }
    glm::vec2 to_pixels(glm::vec2 at) const { return glm::round(middle_ + at * scale_); }
    /// What `draw` draws outside the window is cut off, and the pointer hovers over none of that.
    void clip(const Rect& window, const std::function<void()>& draw);
    bool hovers(const Rect& rect) const;
    bool clicks(const Rect& rect) const { return is(GuiEvent::Kind::click) && hovers(rect); }
    /// Whether the pointer is over any panel that has been drawn so far.
    bool over_panel() const { return over_panel_; }

    void fill(const Rect& rect, glm::vec4 colour);
    void fade(const Rect& rect, glm::vec4 top, glm::vec4 bottom);
    void frame(const Rect& rect, float width, glm::vec4 colour);
    void panel(const Rect& rect);
    /// As `Canvas::picture`.
    void picture(const Rect& rect, const Rect& texels) {
        canvas_.picture(to_pixels(rect.corner), to_pixels(rect.corner + rect.size), texels.corner,
                        texels.corner + texels.size);
    }
    /// Fills a polygon, which must be convex.
    void polygon(std::span<const glm::vec2> corners, glm::vec4 colour);
    /// Likewise, with edges that are blended over a pixel. The corners run clockwise.
    void smooth_polygon(std::span<const glm::vec2> corners, glm::vec4 colour);
    /// `anchor` is on the baseline; `align` is 0 for the left end there, and 1 for the right.
    void label(std::string_view line, glm::vec2 anchor, float align = 0.0F, glm::vec4 colour = style::white,
               float letters = style::letters);
    float width_of(std::string_view line, float letters = style::letters);
    /// Breaks a text into lines of at most that width: at its spaces, or within a word that is too long. At least one.
    std::vector<std::string> wrap(std::string_view words, float width, float letters = style::letters);
    /// A small picture from rows of text, in which `#` is `colour`, `+` is lighter, `o` is dark and `.` is nothing.
    /// Only the columns from `from` to `to`, as shares of its width, are drawn.
    void glyph(std::span<const std::string_view> rows, glm::vec2 corner, float dot, glm::vec4 colour, float from = 0.0F,
               float to = 1.0F);
    /// Draws an item with its count and its wear.
    void item(const ItemStack& stack, const Rect& rect);

    /// Draws a button, and returns whether it was clicked.
    bool button(std::string_view title, const Rect& rect, bool chosen = false);
    /// Draws an inventory slot, with a tooltip under the pointer. Returns whether it was clicked.
    bool slot(const ItemStack& stack, glm::vec2 corner);
    /// Returns whether the text changed.
    bool text_field(std::string& words, std::string_view hint, const Rect& rect, bool focused, size_t max_bytes = 48);
    /// Shows a text with its caret and selection, on no background, and edits it. Returns whether it changed.
    bool edit_text(std::string& words, const TextBox& box);
    /// The words, or as much of their end as fits that width, after an ellipsis.
    std::string end_that_fits(std::string_view words, float width, float letters = style::letters);
    /// Applies typing to the end of a text. Returns whether it changed.
    bool type_into(std::string& words) const;
    /// Gives the text focus to a rectangle, with the caret at that x. A focused `text_field` does so itself.
    void focus(const Rect& rect, float caret);
    /// Absent unless something has the focus.
    const std::optional<TextArea>& text_area() const { return text_area_; }

    /// Sets the tooltip that `finish` draws over everything else: lines of text, and under them a grid of items three
    /// wide.
    void tooltip(std::vector<std::string> lines, std::vector<ItemStack> items = {});
    /// Draws the tooltip, or else the stack that the pointer carries.
    void finish(const ItemStack& cursor);

private:
    int pixels(float letters) const { return std::max(1, static_cast<int>(std::lround(letters * scale_))); }

    Canvas& canvas_;
    ItemIcons& icons_;
    const Content& content_;
    glm::vec2 middle_;
    float scale_;
    GuiEvent event_;
    bool over_panel_ = false;
    std::optional<Rect> window_;
    std::optional<TextArea> text_area_;
    std::vector<std::string> tip_lines_;
    std::vector<ItemStack> tip_items_;
};

/// "oak_planks" as "Oak planks".
std::string title_of(std::string_view name);
/// Whether each word of a search is part of a name, whatever their case and accents.
bool matches_search(std::string_view name, std::string_view search);
/// The same for an item's name and its title together.
bool matches_search(const ItemType& item, std::string_view search);
/// In the player's language.
std::string shown_title(const ItemType& item);
std::string shown_title(const BlockType& block);
std::string shown_title(Difficulty difficulty);

}  // namespace unmoor

#pragma once

#include <functional>

#include "ui/gui.hpp"

// What screens are made of. A screen builds a tree of elements afresh each time, and hands it to a `Layout`. Sizes are
// in GUI units, and words are shown as they are given, so the screen translates them.
namespace unmoor::layout {

struct Element {
    enum class Kind : u8 { leaf, text, row, column, table, grid };

    Kind kind = Kind::leaf;
    std::vector<Element> children;
    /// By which it keeps its focus and its scrolling from one time to the next. Those that share one are numbered.
    std::string key;
    std::string tip;

    /// It is at least this large, unless the window has no room. For one that scrolls, y is the height in view.
    glm::vec2 size{0.0F};
    glm::vec2 padding{0.0F};
    /// Moves it from its place, and nothing else with it.
    glm::vec2 shift{0.0F};
    float gap = 10.0F;
    /// Where its text or its children go if there is width to spare: 0 is left, and 1 is right.
    float align = 0.0F;
    /// It shares the room that is left over along its row or column.
    bool grows = false;
    /// A column does not stretch it to its own width.
    bool is_rigid = false;
    bool scrolls = false;
    bool is_disabled = false;

    std::string words;
    float letters = style::letters;
    glm::vec4 colour = style::white;
    /// The text keeps to one line, and loses its beginning if that is too long. Otherwise it wraps.
    bool is_one_line = false;

    /// Of a table or a grid.
    int columns = 1;
    /// A grid's cells, which are not elements, so that those out of view cost nothing. Cells with no width share the
    /// grid's.
    int count = 0;
    glm::vec2 cell{0.0F};
    std::function<void(Gui&, int index, const Rect&)> paint_cell;
    std::function<void(int index)> press_cell;

    /// Draws what lies behind its children.
    std::function<void(Gui&, const Element&, bool is_focused)> paint;
    /// A click, Enter or Space; for one that takes typing, only Enter.
    std::function<void()> press;
    /// It is clicked or dragged to that share of its width; or the left or right arrow key is pressed, as -1 or 1.
    std::function<void(float share)> slide;
    std::function<void(int steps)> step;
    bool takes_typing = false;
    /// Enter and the arrow keys are its own too.
    bool has_lines = false;
    /// It scrolls by itself, so the wheel is left to its `paint` while the pointer is over it.
    bool takes_wheel = false;
    /// It has the focus until the player moves that.
    bool is_first_focus = false;

    // What `arrange` works out.
    glm::vec2 natural{0.0F};
    glm::vec2 least{0.0F};
    Rect rect;
    /// How far one that scrolls can, and has.
    float overflow = 0.0F;
    float scroll = 0.0F;
    /// It is in another that scrolls, whose bar may lie where its own would.
    bool is_inner_scroller = false;
    std::vector<std::string> lines;

    Element& add(Element child) { return children.emplace_back(std::move(child)); }
    Rect cell_rect(int index) const;

    // These change an element as it is made.
    Element&& named(std::string name) && { return std::move(*this).with(&Element::key, std::move(name)); }
    Element&& tooltip(std::string line) && { return std::move(*this).with(&Element::tip, std::move(line)); }
    Element&& sized(float x, float y = 0.0F) && { return std::move(*this).with(&Element::size, {x, y}); }
    Element&& padded(float x, float y) && { return std::move(*this).with(&Element::padding, {x, y}); }
    Element&& spaced(float by) && { return std::move(*this).with(&Element::gap, by); }
    Element&& aligned(float share) && { return std::move(*this).with(&Element::align, share); }
    Element&& centred() && { return std::move(*this).aligned(0.5F); }
    Element&& growing() && { return std::move(*this).with(&Element::grows, true); }
    Element&& rigid() && { return std::move(*this).with(&Element::is_rigid, true); }
    Element&& scrolling() && { return std::move(*this).with(&Element::scrolls, true); }
    Element&& disabled(bool is_so) && { return std::move(*this).with(&Element::is_disabled, is_so); }
    Element&& one_line() && { return std::move(*this).with(&Element::is_one_line, true); }
    Element&& first_focus() && { return std::move(*this).with(&Element::is_first_focus, true); }
    Element&& tinted(glm::vec4 background) &&;

private:
    template <class T>
    Element&& with(T Element::* member, std::type_identity_t<T> value) && {
        this->*member = std::move(value);
        return std::move(*this);
    }
};

constexpr float small_letters = 13.0F;
constexpr float heading_letters = 20.0F;
constexpr float control_height = 36.0F;
constexpr glm::vec4 chosen_colour = style::sea;

template <class... Children>
Element container(Element::Kind kind, Children&&... children) {
    Element made;
    made.kind = kind;
    (made.add(std::forward<Children>(children)), ...);
    return made;
}

template <class... Children>
Element row(Children&&... children) {
    return container(Element::Kind::row, std::forward<Children>(children)...);
}

template <class... Children>
Element column(Children&&... children) {
    return container(Element::Kind::column, std::forward<Children>(children)...);
}

/// Its children go row by row, and each column is as wide as its widest.
Element table(int columns);
/// Puts a row, a column or a table on a panel.
Element panel(Element content);
/// A panel with a heading, a body that scrolls if it must, and a row of buttons.
Element dialog(std::string title, Element body, Element buttons);
/// Takes the room that is left over.
Element spring();
Element drawing(glm::vec2 size, std::function<void(Gui&, const Rect&)> draw);

Element label(std::string words, glm::vec4 colour = style::white, float letters = style::letters);
Element heading(std::string words);
Element note(std::string words);
/// A label on a veil, to be read over the game.
Element caption(std::string words, float opacity = 1.0F);
Element bar(float share, glm::vec4 colour = style::gold);

Element button(std::string words, std::function<void()> press, bool is_chosen = false);
/// One for the foot of a dialog.
Element dialog_button(std::string words, std::function<void()> press);
/// A button with anything in it.
Element button_around(Element content, std::function<void()> press, bool is_chosen = false);
Element toggle(std::string words, bool is_on, std::function<void()> press);
Element slider(std::string reading, float share, std::function<void(float)> slide, std::function<void(int)> step);
/// `words` must outlive the element.
Element field(std::string& words, std::string hint, size_t max_bytes = 48, std::function<void()> changed = {});

/// Item slots. With `rows`, that many are in view and it scrolls.
Element slot_grid(int count, int columns, int rows, std::function<void(Gui&, int, const Rect&)> paint,
                  std::function<void(int)> press);
/// Entries of one height, of which `rows` are in view. `chosen` is -1 for none.
Element list(int count, int rows, int chosen, std::function<void(Gui&, int, const Rect&)> paint,
             std::function<void(int)> press);

/// Draws one line in the middle of a rectangle's height, smaller and then cut short if it is too wide.
void write_in(Gui& gui, std::string_view words, const Rect& rect, float align = 0.0F, glm::vec4 colour = style::white);

}  // namespace unmoor::layout

#include "ui/element.hpp"

#include "ui/theme.hpp"

namespace unmoor::layout {

Rect Element::cell_rect(int index) const {
    const auto across = static_cast<float>(columns);
    const glm::vec2 each(cell.x > 0.0F ? cell.x : (rect.size.x - gap * (across - 1.0F)) / across, cell.y);
    const glm::vec2 place(glm::ivec2(index % columns, index / columns));
    return {rect.corner + place * (each + gap) - glm::vec2(0.0F, scroll), each};
}

Element&& Element::tinted(glm::vec4 background) && {
    paint = [background](Gui& gui, const Element& self, bool /*is_focused*/) { gui.fill(self.rect, background); };
    return std::move(*this);
}

Element table(int columns) {
    Element made = container(Element::Kind::table);
    made.columns = columns;
    return made;
}

Element panel(Element content) {
    content.padding = glm::vec2(style::margin);
    content.paint = [](Gui& gui, const Element& self, bool /*is_focused*/) { gui.panel(self.rect); };
    return content;
}

Element dialog(std::string title, Element body, Element buttons) {
    return panel(column(heading(std::move(title)), column(std::move(body)).scrolling().growing(), std::move(buttons))
                     .spaced(style::margin)
                     .sized(600.0F));
}

Element spring() {
    return Element().growing();
}

Element drawing(glm::vec2 size, std::function<void(Gui&, const Rect&)> draw) {
    Element made = Element().sized(size.x, size.y).rigid();
    made.paint = [draw = std::move(draw)](Gui& gui, const Element& self, bool /*is_focused*/) { draw(gui, self.rect); };
    return made;
}

Element label(std::string words, glm::vec4 colour, float letters) {
    Element made = container(Element::Kind::text);
    made.words = std::move(words);
    made.colour = colour;
    made.letters = letters;
    return made;
}

Element heading(std::string words) {
    return label(std::move(words), style::gold, heading_letters);
}

Element note(std::string words) {
    return label(std::move(words), style::faint, small_letters);
}

Element caption(std::string words, float opacity) {
    const glm::vec4 fade(1.0F, 1.0F, 1.0F, opacity);
    return label(std::move(words), style::white * fade).padded(8.0F, 1.5F).centred().rigid().tinted(style::veil * fade);
}

Element bar(float share, glm::vec4 colour) {
    Element made = Element().sized(160.0F, 8.0F);
    made.paint = [=](Gui& gui, const Element& self, bool /*is_focused*/) {
        gui.fill(self.rect, style::well);
        if (share > 0.0F) gui.fill({self.rect.corner, self.rect.size * glm::vec2(std::min(share, 1.0F), 1.0F)}, colour);
    };
    return made;
}

Element button_around(Element content, std::function<void()> press, bool is_chosen) {
    Element made = row(std::move(content).growing()).padded(12.0F, 3.0F).sized(0.0F, control_height);
    made.press = std::move(press);
    made.paint = [is_chosen](Gui& gui, const Element& self, bool /*is_focused*/) {
        gui.button("", self.rect.grown(-2.0F), is_chosen);
    };
    return made;
}

Element button(std::string words, std::function<void()> press, bool is_chosen) {
    Element content = label(words, style::white).centred();
    return button_around(std::move(content), std::move(press), is_chosen).named(std::move(words));
}

Element dialog_button(std::string words, std::function<void()> press) {
    return button(std::move(words), std::move(press)).sized(170.0F, 42.0F);
}

Element toggle(std::string words, bool is_on, std::function<void()> press) {
    Element made = row(drawing({44.0F, 22.0F}, [is_on](Gui& gui, const Rect& rect) {
        theme::hollow(gui, rect, is_on ? chosen_colour : style::well);
        theme::board(gui, {rect.corner + glm::vec2(is_on ? 25.0F : 3.0F, 3.0F), glm::vec2(16.0F)},
                     is_on ? style::brass : style::oak);
    }));
    if (!words.empty()) made.add(label(words));
    made.press = std::move(press);
    return std::move(made).sized(0.0F, 28.0F).rigid().named(std::move(words));
}

Element slider(std::string reading, float share, std::function<void(float)> slide, std::function<void(int)> step) {
    Element made = label(std::move(reading)).centred().padded(12.0F, 0.0F).sized(200.0F, 32.0F).one_line();
    const bool has_grip = static_cast<bool>(slide);
    made.slide = std::move(slide);
    made.step = std::move(step);
    made.paint = [=](Gui& gui, const Element& self, bool /*is_focused*/) {
        const Rect& rect = self.rect;
        theme::hollow(gui, rect, style::well);
        if (!has_grip) return;
        const float filled = (rect.size.x - 6.0F) * std::clamp(share, 0.0F, 1.0F);
        if (filled > 0.0F) gui.fill({rect.corner, {filled, rect.size.y}}, chosen_colour);
        gui.fill({rect.corner + glm::vec2(filled, 0.0F), {6.0F, rect.size.y}}, style::brass);
    };
    return made;
}

Element field(std::string& words, std::string hint, size_t max_bytes, std::function<void()> changed) {
    Element made = Element().sized(200.0F, control_height).named(hint);
    made.takes_typing = true;
    made.paint = [&words, hint = std::move(hint), max_bytes, changed = std::move(changed)](
                     Gui& gui, const Element& self, bool is_focused) {
        if (gui.text_field(words, hint, self.rect, is_focused, max_bytes) && changed) changed();
    };
    return made;
}

Element slot_grid(int count, int columns, int rows, std::function<void(Gui&, int, const Rect&)> paint,
                  std::function<void(int)> press) {
    Element made = container(Element::Kind::grid).rigid().spaced(style::slot_pitch - style::slot_side);
    made.count = count;
    made.columns = columns;
    made.cell = glm::vec2(style::slot_side);
    made.scrolls = rows > 0;
    if (made.scrolls) made.size.y = style::slot_pitch * static_cast<float>(rows) - made.gap;
    made.paint_cell = std::move(paint);
    made.press_cell = std::move(press);
    return made;
}

Element list(int count, int rows, int chosen, std::function<void(Gui&, int, const Rect&)> paint,
             std::function<void(int)> press) {
    Element made = container(Element::Kind::grid).spaced(2.0F).scrolling().tinted(style::well);
    made.count = count;
    made.cell = {0.0F, control_height};
    made.size = {240.0F, (control_height + made.gap) * static_cast<float>(rows) - made.gap};
    made.paint_cell = [chosen, paint = std::move(paint)](Gui& gui, int index, const Rect& rect) {
        gui.fill(rect, index == chosen ? chosen_colour : glm::vec4(1.0F, 1.0F, 1.0F, gui.hovers(rect) ? 0.18F : 0.06F));
        paint(gui, index, {rect.corner + glm::vec2(10.0F, 0.0F), rect.size - glm::vec2(20.0F, 0.0F)});
    };
    made.press_cell = std::move(press);
    return made;
}

void write_in(Gui& gui, std::string_view words, const Rect& rect, float align, glm::vec4 colour) {
    const bool fits = gui.width_of(words) <= rect.size.x;
    const float letters = fits ? style::letters : small_letters;
    std::string line(words);
    if (!fits && gui.width_of(words, letters) > rect.size.x) {
        line = gui.wrap(words, rect.size.x - letters, letters).front() + "…";
    }
    gui.label(line, {rect.corner.x + align * rect.size.x, rect.middle().y + letters / 3.0F}, align, colour, letters);
}

}  // namespace unmoor::layout

#include "ui/form_screen.hpp"

#include "base/translation.hpp"
#include "model/code_field.hpp"
#include "model/crafting.hpp"
#include "ui/arrange.hpp"
#include "ui/code_box.hpp"
#include "ui/text_box.hpp"

namespace unmoor {
namespace {

constexpr std::array<std::string_view, 9> form_arrow{
    ".......#....", ".......##...", ".......###..", "###########.", "############",
    "###########.", ".......###..", ".......##...", ".......#....",
};
constexpr std::array<std::string_view, 9> form_flame{
    "....#....", "...##....", "...###.#.", "..######.", ".###+###.", ".##+++##.", ".##+++##.", "..#+++#..", "...###...",
};
constexpr glm::vec4 unlit_glyph(0.45F, 0.34F, 0.24F, 1.0F);
constexpr float glyph_dot = 3.0F;
constexpr float explanation_width = 244.0F;

layout::Element arrow_bar(float share, glm::vec4 colour) {
    return layout::drawing({16.0F * glyph_dot, 9.0F * glyph_dot}, [=](Gui& gui, const Rect& rect) {
        const glm::vec2 corner = rect.middle() - glm::vec2(6.0F, 4.5F) * glyph_dot;
        gui.glyph(form_arrow, corner, glyph_dot, unlit_glyph);
        gui.glyph(form_arrow, corner, glyph_dot, colour, 0.0F, share);
    });
}

layout::Element flame_bar(float share, glm::vec4 colour) {
    return layout::drawing(glm::vec2(9.0F * glyph_dot), [=](Gui& gui, const Rect& rect) {
        const glm::vec2 corner = rect.middle() - 4.5F * glyph_dot;
        // The flame burns down from its tip.
        std::array<std::string_view, form_flame.size()> left = form_flame;
        std::fill_n(left.begin(), static_cast<size_t>((1.0F - share) * form_flame.size()), "");
        gui.glyph(form_flame, corner, glyph_dot, unlit_glyph);
        gui.glyph(left, corner, glyph_dot, colour);
    });
}

float share_in(const Widget& widget, double value) {
    return static_cast<float>(std::clamp((value - widget.min) / (widget.max - widget.min), 0.0, 1.0));
}

/// Edits the text of a field that is more than one plain line. Returns whether it changed.
bool edit_form_lines(Gui& gui, std::string& words, const Widget& field, const Rect& rect, bool is_focused) {
    const std::string hint = tr(field.text);
    std::string typed = words;
    const bool is_changed = gui.edit_text(typed, {.rect = rect,
                                                  .hint = hint,
                                                  .limits = {form_limits.text_bytes, field.lines > 1},
                                                  .is_focused = is_focused,
                                                  .lines = field.lines,
                                                  .letters = letters_of(field.size),
                                                  .padding = 2.0F,
                                                  .is_centred = field.align == Alignment::centre});
    if (!is_changed || !fits_field(field, typed)) return false;
    words = std::move(typed);
    return true;
}

/// Turns the widgets of the client's form into elements.
struct FormBuilder {
    using Element = layout::Element;

    /// Adds the widgets from `next` on that are that deep, with all that is in them.
    void add_widgets(Element& parent, int depth) {
        const std::vector<Widget>& widgets = form.form().widgets;
        while (next < widgets.size() && widgets[next].depth >= depth) {
            const Widget& widget = widgets[next++];
            if (widget.hidden || widget.depth > depth) continue;
            Element element = element_of(widget);
            if (widget.has_children()) add_widgets(element, depth + 1);
            if (!widget.id.empty()) element.key = widget.id.starts_with('#') ? element.key : widget.id;
            if (!widget.tooltip.empty() && !explains_itself(widget)) element.tip = tr(widget.tooltip);
            if (widget.width > 0.0F) element.size.x = widget.width;
            if (widget.height > 0.0F) element.size.y = widget.height;
            element.grows = widget.grows;
            element.is_disabled = widget.disabled;
            parent.add(std::move(element));
        }
    }

    /// What a helm's button does cannot be guessed from its name, so its tooltip is written on it.
    bool explains_itself(const Widget& widget) const {
        return widget.type == WidgetType::button && client.menu().kind == screen::helm && !widget.tooltip.empty();
    }

    Element element_of(const Widget& widget) {
        const float align = static_cast<float>(raw(widget.align)) / 2.0F;
        switch (widget.type) {
        case WidgetType::row: return layout::row().aligned(align).spaced(12.0F);
        case WidgetType::column: {
            Element made = layout::column().aligned(align).spaced(6.0F);
            made.scrolls = widget.scrolls;
            return made;
        }
        case WidgetType::space: return Element().sized(4.0F, 4.0F);
        case WidgetType::label: {
            const glm::vec4 usual = widget.size == TextSize::small ? style::faint : style::white;
            Element made = layout::label(tr(widget.text), colour_or(widget.colour, usual), letters_of(widget.size));
            made.is_rigid = widget.align == Alignment::left;
            return std::move(made).aligned(align);
        }
        case WidgetType::picture: return picture(widget.picture, style::slot_side, std::max<u8>(widget.count, 1));
        case WidgetType::bar: return bar(widget);
        case WidgetType::button: return button(widget);
        case WidgetType::slider: return slider(widget);
        case WidgetType::toggle: {
            const bool is_on = form.value_of(widget) != 0.0;
            return layout::toggle(tr(widget.text), is_on,
                                  [&copy = form, &widget, is_on] { copy.set_value(widget, is_on ? 0.0 : 1.0); });
        }
        case WidgetType::list: return list(widget);
        case WidgetType::field: return field(widget);
        case WidgetType::slots:
            return slots(widget.area, widget.first,
                         slots_shown_by(widget, input.shown().inventory, input.shown().block), widget.columns)
                .named("slots");
        case WidgetType::inventory: {
            constexpr int across = Inventory::hotbar_size;
            const std::span<const ItemStack> carried(input.shown().inventory.slots);
            return layout::column(slots(SlotArea::carried, across, carried.subspan(across), across).named("carried"),
                                  slots(SlotArea::carried, 0, carried.first(across), across).named("hotbar"))
                .spaced(14.0F)
                .rigid();
        }
        case WidgetType::crafting: return crafting(widget.count);
        case WidgetType::recipes: return recipes.build(gui, client, state);
        }
        return {};
    }

    Element picture(const std::string& name, float side, u8 count) const {
        return layout::drawing(glm::vec2(side), [&all = pictures, &name, count](Gui& drawn, const Rect& rect) {
            all.draw(drawn, name, rect, count);
        });
    }

    static Element bar(const Widget& widget) {
        const float share = share_in(widget, widget.value);
        if (widget.style == BarStyle::arrow) return arrow_bar(share, colour_or(widget.colour, style::gold));
        if (widget.style == BarStyle::flame) {
            return flame_bar(share, colour_or(widget.colour, {1.0F, 0.5F, 0.1F, 1.0F}));
        }
        Element made = layout::label(tr(widget.text)).centred().one_line().padded(8.0F, 0.0F).sized(160.0F);
        made.paint = layout::bar(share, colour_or(widget.colour, layout::chosen_colour)).paint;
        return made;
    }

    Element button(const Widget& widget) const {
        const auto press = [&copy = form, &widget] { copy.press(widget); };
        if (explains_itself(widget)) {
            Element words = layout::column(layout::label(tr(widget.text), style::gold, 17.0F),
                                           layout::label(tr(widget.tooltip), style::white, layout::small_letters));
            words.children[1].size.x = explanation_width;
            return layout::button_around(std::move(words).spaced(0.0F).padded(0.0F, 4.0F), press)
                .named(tr(widget.text));
        }
        if (widget.picture.empty()) return layout::button(tr(widget.text), press);
        // Wooden things would be lost on the button's timber.
        Element content = layout::row(layout::row(picture(widget.picture, 30.0F, 1)).rigid().tinted(style::shoal))
                              .centred()
                              .spaced(6.0F);
        if (!widget.text.empty()) content.add(layout::label(tr(widget.text)));
        return layout::button_around(std::move(content), press).named(tr(widget.text));
    }

    Element slider(const Widget& widget) const {
        const double value = form.value_of(widget);
        const double range = widget.max - widget.min;
        const auto set = [&copy = form, &widget, value](double wanted) {
            if (const double next_value = nearest_step(widget, wanted); next_value != value) {
                copy.set_value(widget, next_value);
            }
        };
        // A slider without steps shows about a hundredth of its range.
        const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(range))), 0, 9);
        const std::string number = widget.step > 0.0 ? text("{:.12g}", value) : text("{:.{}f}", value, decimals);
        const double stride = widget.step > 0.0 ? widget.step : range / 20.0;
        return layout::slider(
            widget.text.empty() ? number : tr("{}: {}", tr(widget.text), number), share_in(widget, value),
            [set, &widget](float share) { set(std::lerp(widget.min, widget.max, double{share})); },
            [set, value, stride](int steps) { set(value + stride * steps); });
    }

    Element list(const Widget& widget) const {
        const auto paint = [&all = pictures, &widget](Gui& drawn, int index, Rect rect) {
            const ListEntry& entry = widget.entries[index];
            if (!entry.picture.empty()) {
                all.draw(drawn, entry.picture, Rect{rect.corner, glm::vec2(rect.size.y)}.grown(-2.0F));
                const glm::vec2 indent(rect.size.y + 6.0F, 0.0F);
                rect = {rect.corner + indent, rect.size - indent};
            }
            layout::write_in(drawn, tr(entry.text), rect);
        };
        // The list may have changed since the player chose.
        const double chosen = std::min(form.value_of(widget), static_cast<double>(form_limits.entries));
        return layout::list(static_cast<int>(widget.entries.size()), widget.lines, static_cast<int>(chosen) - 1, paint,
                            [&copy = form, &widget](int index) { copy.set_value(widget, index + 1); });
    }

    Element field(const Widget& widget) {
        std::string& words = typed[widget.id] = form.words_of(widget);
        const auto changed = [&copy = form, &widget, &words] {
            if (fits_field(widget, words)) copy.set_words(widget, words);
        };
        Element made = layout::field(words, tr(widget.text), form_limits.text_bytes, changed);
        made.is_first_focus = std::exchange(offers_first_focus, false);
        made.has_lines = widget.lines > 1;
        made.press = [&copy = form, &widget] { copy.press(widget); };
        if (is_code_field(widget)) {
            made.size.y = code_box_height(widget.lines);
            made.takes_wheel = true;
            made.paint = [&widget, &words, changed](Gui& drawn, const Element& self, bool is_focused) {
                const auto marked = static_cast<int>(std::clamp<double>(widget.value, 0.0, max_code_bytes + 1));
                if (edit_code(drawn, words, self.rect, is_focused, marked)) changed();
            };
            return made;
        }
        if (!made.has_lines && widget.size == TextSize::normal && widget.align == Alignment::left &&
            widget.colour == 0) {
            return made;
        }
        made.size.y = 16.0F + layout::line_spacing * letters_of(widget.size) * static_cast<float>(widget.lines);
        made.paint = [&widget, &words, changed](Gui& drawn, const Element& self, bool is_focused) {
            drawn.fill(self.rect, colour_or(widget.colour, style::well));
            if (is_focused) drawn.frame(self.rect, 1.0F, style::brass);
            if (edit_form_lines(drawn, words, widget, self.rect.grown(-8.0F), is_focused)) changed();
        };
        return made;
    }

    /// `index_of` gives the slot that a cell stands for.
    Element slots_at(SlotArea area, const std::vector<ItemStack>& stacks, int columns,
                     std::function<int(int)> index_of) const {
        const auto count = static_cast<int>(stacks.size());
        const auto slot_of = [area, index_of = std::move(index_of)](int index) {
            return SlotRef{area, static_cast<u8>(index_of(index))};
        };
        return layout::slot_grid(
            count, std::clamp(count, 1, columns), 0,
            [&to = client, &moves = input, stacks, slot_of](Gui& drawn, int index, const Rect& rect) {
                drawn.slot(stacks[index], rect.corner);
                if (drawn.hovers(rect.grown(2.0F))) moves.hover(to, drawn.event(), slot_of(index));
            },
            [&to = client, &moves = input, &event = gui.event(), stacks, slot_of](int index) {
                moves.press(to, event, slot_of(index), static_cast<bool>(stacks[index]));
            });
    }

    Element slots(SlotArea area, int first, std::span<const ItemStack> stacks, int columns) const {
        return slots_at(area, {stacks.begin(), stacks.end()}, columns, [first](int index) { return first + index; });
    }

    Element crafting(int side) const {
        const CraftingGrid& grid = input.shown().inventory.grid;
        const auto index_of = [side](int index) { return index / side * Recipe::max_side + index % side; };
        std::vector<ItemStack> stacks(static_cast<size_t>(side) * side);
        for (int index = 0; index < side * side; ++index) stacks[index] = grid[index_of(index)];
        const Recipe* recipe = match_recipe(gui.content(), grid);
        const ItemStack made = recipe ? recipe->makes : ItemStack();
        return layout::row(slots_at(SlotArea::grid, stacks, side, index_of).named("grid"),
                           arrow_bar(recipe ? 1.0F : 0.0F, style::gold),
                           slots(SlotArea::result, 0, {&made, 1}, 1).named("result"))
            .rigid();
    }

    Gui& gui;
    Client& client;
    Layout& state;
    Pictures& pictures;
    RecipeList& recipes;
    SlotInput& input;
    std::map<std::string, std::string>& typed;
    /// The next field gets the focus.
    bool offers_first_focus;
    FormCopy& form = client.form();
    size_t next = 0;
};

}  // namespace

float letters_of(TextSize size) {
    return std::array{layout::small_letters, style::letters, 22.0F, 44.0F}[raw(size)];
}

layout::Element FormScreen::build(Gui& gui, Client& client, Layout& state, Pictures& pictures,
                                  std::optional<u8> hotbar_key) {
    slots_.begin(client, gui.event(), hotbar_key);
    const Form& form = client.form().form();
    std::erase_if(typed_, [&](const auto& each) { return !form.find(each.first); });
    // Among items and beside the game, the key that closes the screen is wanted more than typing is.
    const bool has_items =
        std::ranges::any_of(form.widgets, [](const Widget& widget) { return widget.type >= WidgetType::slots; });
    layout::Element body = layout::column().scrolling();
    FormBuilder{gui, client, state, pictures, recipes_, slots_, typed_, !has_items && !form.is_overlay}.add_widgets(
        body, 0);

    const BlockType& block = gui.content()[client.menu().block];
    const bool is_titled = !form.title.empty() || client.menu().block != BlockId::air;
    layout::Element whole = layout::column().sized(220.0F);
    if (is_titled) whole.add(layout::heading(form.title.empty() ? shown_title(block) : tr(form.title)));
    whole.add(std::move(body));
    return layout::panel(std::move(whole));
}

}  // namespace unmoor

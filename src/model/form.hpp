#pragma once

#include <functional>

#include "model/menu.hpp"

// A screen as data. The server describes it and checks the answers; a client lays it out.
namespace unmoor {

struct FormLimits {
    size_t widgets = 512;
    int depth = 12;
    size_t id_bytes = 64;
    /// Of one text, and of all that a form has.
    size_t text_bytes = 2000;
    size_t all_text_bytes = size_t{128} << 10U;
    size_t entries = 1000;
    size_t filter_names = 64;
    /// In GUI units, of which the window is 720 high.
    float size = 2000.0F;
    double number = 1e15;
    int field_length = 500;
    int field_lines = 16;
    int list_rows = 30;
    int slot_columns = 18;
    /// A form's own slots are the player's crafting grid, so that their items are never outside a save.
    int own_slots = Recipe::max_side * Recipe::max_side;
};
constexpr FormLimits form_limits;

enum class WidgetType : u8 {
    row,
    column,
    space,
    label,
    picture,
    bar,
    button,
    slider,
    toggle,
    list,
    field,
    slots,
    inventory,
    crafting,
    recipes
};
/// As mods name them.
constexpr std::array<std::string_view, 15> widget_type_names{"row",   "column", "space",     "label",    "picture",
                                                             "bar",   "button", "slider",    "switch",   "list",
                                                             "field", "slots",  "inventory", "crafting", "recipes"};

enum class TextSize : u8 { small, normal, large, huge };
enum class Alignment : u8 { left, centre, right };
enum class BarStyle : u8 { bar, arrow, flame };

struct ListEntry {
    std::string text;
    std::string picture;

    bool operator==(const ListEntry&) const = default;
    UNMOOR_FIELDS(text, picture)
};

/// One part of a form. Each type uses only some of the fields, as `docs/mod-screens.md` lists.
struct Widget {
    WidgetType type{};
    /// How many rows and columns it is in. Its parent is the last widget before it that is less deep.
    u8 depth = 0;
    /// No other widget of the form has it. It may be empty, unless the widget takes answers.
    std::string id;
    /// A caption, or a field's hint.
    std::string text;
    std::string tooltip;
    /// The name of an item, or of a mod's texture.
    std::string picture;

    /// Of a slider or a bar; 0 or 1 for a switch; for a list the chosen entry, from 1, or 0.
    double value = 0.0;
    double min = 0.0;
    double max = 1.0;
    /// 0 lets a slider take any value.
    double step = 0.0;
    /// What a field holds.
    std::string words;
    std::vector<ListEntry> entries;
    /// A field's characters in each line.
    u16 max_length = 64;
    /// A field's lines, or the entries of a list that are in view.
    u8 lines = 1;

    /// `SlotArea::grid` stands for the form's own slots.
    SlotArea area = SlotArea::block;
    /// From 0.
    u8 first = 0;
    /// The number of slots, where 0 is all the rest; the side of a crafting grid; or the number on a picture.
    u8 count = 0;
    u8 columns = 9;
    SlotFilter filter;

    /// In GUI units. With 0 it is as large as its content.
    float width = 0.0F;
    float height = 0.0F;
    /// 0xffRRGGBB, or 0 for the usual one.
    u32 colour = 0;
    TextSize size = TextSize::normal;
    Alignment align = Alignment::left;
    BarStyle style = BarStyle::bar;
    /// It takes the room that is left over in its row or column.
    bool grows = false;
    bool scrolls = false;
    /// Pressing it closes the form.
    bool closes = false;
    /// These two also hold for all that is in it.
    bool disabled = false;
    bool hidden = false;

    bool has_children() const { return type == WidgetType::row || type == WidgetType::column; }
    /// Whether the player can change `value` or `words`.
    bool is_input() const { return type >= WidgetType::slider && type <= WidgetType::field; }

    bool operator==(const Widget&) const = default;
    UNMOOR_FIELDS(type, depth, id, text, tooltip, picture, value, min, max, step, words, entries, max_length, lines,
                  area, first, count, columns, filter, width, height, colour, size, align, style, grows, scrolls,
                  closes, disabled, hidden)
};

struct Form {
    /// With an empty one, the form of a block has the block's title.
    std::string title;
    /// It stands at the side, and leaves the game in view.
    bool is_overlay = false;
    /// From top to bottom. What is in a row or a column follows it.
    std::vector<Widget> widgets;

    /// Null if there is none.
    const Widget* find(std::string_view id) const;
    Widget* find(std::string_view id) { return const_cast<Widget*>(std::as_const(*this).find(id)); }

    bool operator==(const Form&) const = default;
};

/// What a player has done to a widget.
struct FormAnswer {
    /// That of the `MenuView` which the player saw.
    u32 serial = 0;
    /// Counts the answers of one connection.
    u32 number = 0;
    std::string id;
    /// A button was pressed, or Enter in a field. Otherwise a value has changed.
    bool is_press = false;
    double value = 0.0;
    /// What a field holds, or the text of the list's entry, in case the list has changed meanwhile.
    std::string words;

    UNMOOR_FIELDS(serial, number, id, is_press, value, words)
};

/// Fails if the form is malformed, or past a limit.
Result<> check_form(const Form& form);
/// Fails if it names an item, a tag or a picture that the content lacks.
Result<> check_form_names(const Form& form, const Content& content);
Result<> check_picture_name(const std::string& name, const Content& content);
/// As in `the slider "throttle"`, for an error.
std::string name_of(const Widget& widget);

/// Visits the widgets that are not hidden, and says whether each is enabled.
void for_each_shown(const Form& form, const std::function<void(const Widget&, bool is_enabled)>& visit);
/// Null unless there is such a widget, and it is neither hidden nor disabled.
const Widget* find_usable(const Form& form, std::string_view id);

/// Whether a field can hold the text.
bool fits_field(const Widget& field, std::string_view words);
/// The nearest value that a slider can have.
double nearest_step(const Widget& slider, double value);
/// The widget as it is after an answer. Fails if no player could have given that answer.
Result<Widget> answered(const Form& form, const FormAnswer& answer);

/// The slots that a player can reach through the form.
MenuLayout layout_of(const Form& form);
/// The filters of all the block's slots that the form has, hidden ones too.
std::vector<SlotRange> block_filters_of(const Form& form);
/// The stacks in a widget of slots.
std::span<const ItemStack> slots_shown_by(const Widget& widget, const Inventory& inventory,
                                          std::span<const ItemStack> block);
/// The side of its crafting grid, or 0.
int grid_side_of(const Form& form);

}  // namespace unmoor

#include "script/form_definition.hpp"

#include <charconv>
#include <lua.hpp>

#include "base/random.hpp"
#include "script/api.hpp"

namespace unmoor::lua {
namespace {

constexpr i64 usual_update_ticks = 5;
constexpr i64 longest_update_ticks = 72'000;
constexpr u8 usual_list_rows = 6;

constexpr std::string_view common_widget_keys = "tooltip disabled hidden grow width height";
/// By `WidgetType`.
constexpr std::array<std::string_view, widget_type_names.size()> own_widget_keys{
    "align",
    "align scroll",
    "",
    "text colour size align",
    "picture count",
    "value min max text colour style",
    "text picture closes on_press",
    "value min max step text on_change",
    "value text on_change",
    "value entries rows on_change",
    "value hint max_length lines colour size align closes on_change on_press",
    "of first count columns accepts output on_change",
    "",
    "side",
    ""};

bool is_among_keys(std::string_view keys, std::string_view key) {
    return !key.empty() && std::ranges::count(split(keys, ' '), key) > 0;
}

/// Visits the fields with text keys of a table that may also be a list. The value is on top of the stack.
void for_each_named_field(lua_State* state, int index,
                          const std::function<void(const std::string&, const Value&)>& visit) {
    if (lua_checkstack(state, 8) == 0) throw ScriptError("Lua's stack is full");
    const auto length = static_cast<lua_Integer>(lua_rawlen(state, index));
    lua_pushnil(state);
    const int key_index = lua_gettop(state);
    while (lua_next(state, index) != 0) {
        if (lua_type(state, key_index) == LUA_TSTRING) {
            const std::string key = Value(state, key_index, "a key").string();
            visit(key, Value(state, key_index + 1, key));
        } else if (const lua_Integer position = lua_tointeger(state, key_index); position < 1 || position > length) {
            throw ScriptError("a list of widgets has a gap: write false for one that is left out");
        }
        lua_settop(state, key_index);
    }
}

void read_widget_value(Widget& widget, const Value& value) {
    if (widget.type == WidgetType::field) {
        widget.words = caption_of(value);
    } else if (widget.type == WidgetType::toggle) {
        widget.value = value.boolean() ? 1.0 : 0.0;
    } else if (widget.type == WidgetType::list) {
        widget.value = static_cast<double>(value.integer(0, static_cast<i64>(form_limits.entries)));
    } else {
        widget.value = value.number();
    }
}

std::vector<ListEntry> read_list_entries(SceneState& scene, const Value& list) {
    std::vector<ListEntry> entries;
    list.for_each_item([&](const Value& entry) {
        scene.lua.admit(false);
        if (entries.size() == form_limits.entries) list.reject(text("at most {} entries", form_limits.entries));
        if (!entry.is_table()) return entries.push_back({caption_of(entry)});
        entry.options({"text", "picture"});
        entries.push_back({caption_of(entry["text"]), entry["picture"].given() ? caption_of(entry["picture"]) : ""});
    });
    return entries;
}

std::vector<std::string> read_filter_names(const Value& value) {
    if (!value.is_table()) return {caption_of(value)};
    std::vector<std::string> names;
    value.for_each_item([&](const Value& name) {
        if (names.size() == form_limits.filter_names) value.reject(text("at most {} names", form_limits.filter_names));
        names.push_back(caption_of(name));
    });
    if (names.empty()) value.reject("a name, or a list of at least one");
    return names;
}

/// Those fields that are a flag or a small number. False if the key is none of them.
bool read_small_widget_field(Widget& widget, std::string_view key, const Value& value) {
    for (const auto& [name, flag] :
         {std::pair("disabled", &widget.disabled), std::pair("hidden", &widget.hidden),
          std::pair("grow", &widget.grows), std::pair("scroll", &widget.scrolls), std::pair("closes", &widget.closes),
          std::pair("output", &widget.filter.is_output)}) {
        if (key != name) continue;
        *flag = value.boolean();
        return true;
    }
    for (const auto& [name, number, most] :
         {std::tuple("rows", &widget.lines, form_limits.list_rows),
          std::tuple("lines", &widget.lines, form_limits.field_lines), std::tuple("count", &widget.count, 255),
          std::tuple("side", &widget.count, Recipe::max_side),
          std::tuple("columns", &widget.columns, form_limits.slot_columns)}) {
        if (key != name) continue;
        *number = static_cast<u8>(value.integer(1, most));
        return true;
    }
    return false;
}

void read_widget_field(SceneState& scene, Widget& widget, std::string_view key, const Value& value) {
    constexpr std::array<std::string_view, 3> alignments{"left", "centre", "right"};
    constexpr std::array<std::string_view, 3> styles{"bar", "arrow", "flame"};
    constexpr std::array<std::string_view, 4> owners{"player", "armour", "form", "block"};
    constexpr std::array areas{SlotArea::carried, SlotArea::armour, SlotArea::grid, SlotArea::block};
    if (read_small_widget_field(widget, key, value)) return;
    if (key == "text" || key == "hint") widget.text = caption_of(value);
    if (key == "tooltip") widget.tooltip = caption_of(value);
    if (key == "picture") widget.picture = caption_of(value);
    if (key == "value") read_widget_value(widget, value);
    if (key == "min") widget.min = value.number();
    if (key == "max") widget.max = value.number();
    if (key == "step") widget.step = value.number();
    if (key == "entries") widget.entries = read_list_entries(scene, value);
    if (key == "max_length") widget.max_length = static_cast<u16>(value.integer(1, form_limits.field_length));
    if (key == "of") widget.area = areas[choice_of<size_t>(value, owners)];
    if (key == "first") widget.first = static_cast<u8>(value.integer(1, 255) - 1);
    if (key == "accepts") widget.filter.accepts = read_filter_names(value);
    if (key == "width") widget.width = static_cast<float>(number_within(value, 0, form_limits.size));
    if (key == "height") widget.height = static_cast<float>(number_within(value, 0, form_limits.size));
    if (key == "colour") widget.colour = screen_colour_of(value);
    if (key == "size") widget.size = text_size_of(value);
    if (key == "align") widget.align = choice_of<Alignment>(value, alignments);
    if (key == "style") widget.style = choice_of<BarStyle>(value, styles);
}

void check_widget_key(const Widget& widget, const std::string& key) {
    const std::string_view own = own_widget_keys[raw(widget.type)];
    if (is_among_keys(own, key) || is_among_keys(common_widget_keys, key)) return;
    throw ScriptError(text("there is no field \"{}\"; it has {}", key,
                           replace_all(std::string(trimmed(text("{} {}", own, common_widget_keys))), " ", ", ")));
}

/// Makes the value fit the other fields, once all have been read.
void settle_widget(Widget& widget) {
    if (widget.type == WidgetType::slider && widget.min < widget.max) widget.value = nearest_step(widget, widget.value);
    if (widget.type == WidgetType::list && widget.value > std::ssize(widget.entries)) widget.value = 0.0;
    if (widget.type == WidgetType::field && !fits_field(widget, widget.words)) {
        throw ScriptError(text("value must be at most {} lines of {} characters", widget.lines, widget.max_length));
    }
    const bool is_players = widget.area == SlotArea::carried || widget.area == SlotArea::armour;
    if (is_players && widget.filter != SlotFilter()) throw ScriptError("the player's own slots take no filter");
}

/// Names the widget in any error.
void about_widget(const Widget& widget, const std::function<void()>& read) {
    try {
        read();
    } catch (const ScriptError& error) {
        throw ScriptError(text("{}: {}", name_of(widget), error.what()));
    }
}

struct FormReader {
    /// Reads the list part of the table at `index`.
    void read_children(int index, int depth) {
        if (depth > form_limits.depth) {
            throw ScriptError(text("rows and columns may nest at most {} deep", form_limits.depth));
        }
        const int top = lua_gettop(state);
        for (int position = 1; std::cmp_less_equal(position, lua_rawlen(state, index)); ++position) {
            scene.lua.admit(false);
            const Value child = Value(state, index, "widgets").item(position);
            if (!child.given() || (child.is_boolean() && !child.boolean())) {
                lua_settop(state, top);
                continue;
            }
            if (form.widgets.size() == form_limits.widgets) {
                throw ScriptError(text("a form may have at most {} widgets", form_limits.widgets));
            }
            if (child.is_table()) {
                read_widget(top + 1, depth);
            } else {
                form.widgets.push_back(
                    {.type = WidgetType::label, .depth = static_cast<u8>(depth), .text = caption_of(child)});
            }
            lua_settop(state, top);
        }
    }

    void read_widget(int index, int depth) {
        const Value table(state, index, "a widget");
        Widget widget{choice_of<WidgetType>(table["type"], widget_type_names), static_cast<u8>(depth)};
        widget.id = table["id"].string("");
        if (widget.id.starts_with('#')) table["id"].reject("a name that does not begin with #");
        if (widget.type == WidgetType::list) widget.lines = usual_list_rows;
        if (widget.type == WidgetType::crafting) widget.count = Recipe::max_side;
        about_widget(widget, [&] {
            for_each_named_field(state, index, [&](const std::string& key, const Value& value) {
                if (key == "type" || key == "id") return;
                check_widget_key(widget, key);
                read_widget_field(scene, widget, key, value);
            });
            settle_widget(widget);
            if (!widget.has_children() && lua_rawlen(state, index) > 0) {
                throw ScriptError("only a row or a column holds other widgets");
            }
            if (widget.id.empty() && widget.type >= WidgetType::button) {
                // With its text in it, a late press cannot reach another button that has taken its place.
                widget.id = text("#{}.{:x}", form.widgets.size(), fnv1a(widget.text) & 0xffffffU);
            }
            keep_callback(table["on_press"], callbacks.on_press, widget.id);
            keep_callback(table["on_change"], callbacks.on_change, widget.id);
        });
        if (widget.is_input() && table["value"].given()) given_values.insert(widget.id);
        const bool has_children = widget.has_children();
        form.widgets.push_back(std::move(widget));
        if (has_children && lua_rawlen(state, index) > 0) read_children(index, depth + 1);
    }

    void keep_callback(const Value& function, std::map<std::string, Callback>& kept, const std::string& id) const {
        if (function.given() && !kept.contains(id)) kept.emplace(id, scene.lua.keep(function));
    }

    SceneState& scene;
    lua_State* state;
    Form& form;
    FormCallbacks& callbacks;
    std::set<std::string>& given_values;
};

}  // namespace

FormCallbacks::~FormCallbacks() {
    for (const Callback& callback : {update, on_close}) {
        if (callback) discarded->push_back(callback.reference);
    }
    for (const auto& [id, callback] : on_press) discarded->push_back(callback.reference);
    for (const auto& [id, callback] : on_change) discarded->push_back(callback.reference);
}

std::string caption_of(const Value& value) {
    if (value.is_number()) return text("{}", value.number());
    std::string words = value.string();
    if (words.size() > form_limits.text_bytes) {
        throw ScriptError(text("a text may have at most {} bytes", form_limits.text_bytes));
    }
    return words;
}

u32 screen_colour_of(const Value& value) {
    const std::string digits = value.string();
    u32 colour = 0;
    const char* const end = digits.data() + digits.size();
    if (digits.size() != 7 || digits[0] != '#' || std::from_chars(digits.data() + 1, end, colour, 16).ptr != end) {
        value.reject("a colour, as in \"#e04870\"");
    }
    return colour | 0xff000000U;
}

TextSize text_size_of(const Value& value) {
    constexpr std::array<std::string_view, 4> sizes{"small", "normal", "large", "huge"};
    return choice_of<TextSize>(value, sizes);
}

FormDefinition read_form(SceneState& scene, lua_State* state, int index) {
    const Value table(state, index <= lua_gettop(state) ? index : 0, "form");
    if (!table.is_table()) table.reject("a table");
    auto form = std::make_shared<Form>();
    auto callbacks = std::make_shared<FormCallbacks>(scene.forms.discarded);
    FormDefinition definition{.form = form, .update_ticks = usual_update_ticks, .callbacks = callbacks};
    for_each_named_field(state, index, [&](const std::string& key, const Value& value) {
        if (!is_among_keys("title name overlay update update_ticks on_close", key)) {
            throw ScriptError(
                text("a form has no field \"{}\"; it has title, name, overlay, update, update_ticks and "
                     "on_close, and then its widgets",
                     key));
        }
        if (key == "title") form->title = caption_of(value);
        if (key == "name") definition.name = caption_of(value);
        if (key == "overlay") form->is_overlay = value.boolean();
        if (key == "update") callbacks->update = scene.lua.keep(value);
        if (key == "update_ticks") definition.update_ticks = static_cast<u64>(value.integer(1, longest_update_ticks));
        if (key == "on_close") callbacks->on_close = scene.lua.keep(value);
    });
    FormReader{scene, state, *form, *callbacks, definition.given_values}.read_children(index, 0);
    must(check_form(*form));
    return definition;
}

std::set<std::string> read_form_changes(SceneState& scene, lua_State* state, int index, Form& form) {
    const Value changes(state, index <= lua_gettop(state) ? index : 0, "the changes");
    std::set<std::string> given_values;
    changes.for_each_field([&](const std::string& id, const Value& change) {
        scene.lua.admit(false);
        Widget* widget = form.find(id);
        if (!widget) throw ScriptError(text("the form has no widget with the id \"{}\"", id));
        const auto set = [&](const std::string& key, const Value& value) {
            check_widget_key(*widget, key);
            if (key.starts_with("on_")) throw ScriptError("its functions can be changed only by `show_form`");
            read_widget_field(scene, *widget, key, value);
            if (key == "value" && widget->is_input()) given_values.insert(id);
        };
        about_widget(*widget, [&] {
            const bool is_text = widget->type == WidgetType::label || widget->type == WidgetType::button;
            if (change.is_table()) {
                change.for_each_field(set);
            } else {
                set(is_text ? "text" : widget->type == WidgetType::picture ? "picture" : "value", change);
            }
            settle_widget(*widget);
        });
    });
    return given_values;
}

void check_block_forms(const FormDefinitions& forms, const Content& content) {
    for (const auto& [name, definition] : forms.of_blocks) {
        if (!content.find_block(name)) throw ScriptError(text("there is a form for \"{}\", which is no block", name));
        const BlockType& type = content[*content.find_block(name)];
        // The game's own blocks may have slots from a behaviour, which the content knows nothing of.
        const bool has_unknown_slots = type.slots == 0 && name.find(':') == std::string::npos;
        for (const Widget& widget : definition.form->widgets) {
            if (widget.type == WidgetType::slots && widget.area == SlotArea::block && !has_unknown_slots &&
                widget.first + std::max<int>(widget.count, 1) > type.slots) {
                throw ScriptError(
                    text("the form of {} shows more slots than its `slots`, which is {}", name, type.slots));
            }
        }
        if (const Result<> checked = check_form_names(*definition.form, content); !checked) {
            throw ScriptError(text("the form of {}: {}", name, checked.error().message));
        }
    }
}

}  // namespace unmoor::lua

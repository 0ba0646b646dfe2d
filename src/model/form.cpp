#include "model/form.hpp"

#include "base/unicode.hpp"
#include "content/screen_pictures.hpp"
#include "model/code_field.hpp"

namespace unmoor {
namespace {

Result<> check_widget_numbers(const Widget& widget) {
    const FormLimits& limits = form_limits;
    for (const double number : {widget.value, widget.min, widget.max, widget.step}) {
        if (!(std::abs(number) <= limits.number)) return fail("its numbers must be within ±{:g}", limits.number);
    }
    if (widget.min >= widget.max) return fail("min must be less than max");
    if (widget.step < 0.0) return fail("step must not be negative");
    if (std::min(widget.width, widget.height) < 0.0F || std::max(widget.width, widget.height) > limits.size) {
        return fail("its width and height must be from 0 to {}", limits.size);
    }
    if (widget.type == WidgetType::list && (widget.value < 0.0 || widget.value > std::ssize(widget.entries))) {
        return fail("it has no entry {}", widget.value);
    }
    const bool is_sound = widget.area <= SlotArea::block && widget.area != SlotArea::result &&
                          widget.size <= TextSize::huge && widget.align <= Alignment::right &&
                          widget.style <= BarStyle::flame && widget.lines >= 1 && widget.lines <= limits.list_rows &&
                          widget.columns >= 1 && widget.columns <= limits.slot_columns;
    if (!is_sound) return fail("it is malformed");
    if (widget.type == WidgetType::crafting && (widget.count < 1 || widget.count > Recipe::max_side)) {
        return fail("side must be from 1 to {}", Recipe::max_side);
    }
    const int slots = widget.area == SlotArea::grid      ? limits.own_slots
                      : widget.area == SlotArea::armour  ? armour_slot_count
                      : widget.area == SlotArea::carried ? Inventory::size
                                                         : 255;
    if (widget.type == WidgetType::slots && widget.first + std::max<int>(widget.count, 1) > slots) {
        return fail("there are only {} such slots", slots);
    }
    return {};
}

/// Adds the length of its texts to `bytes`.
Result<> check_widget_texts(const Widget& widget, size_t& bytes) {
    const FormLimits& limits = form_limits;
    if (widget.id.size() > limits.id_bytes) return fail("an id may have at most {} bytes", limits.id_bytes);
    if (widget.entries.size() > limits.entries) return fail("a list may have at most {} entries", limits.entries);
    if (widget.filter.accepts.size() > limits.filter_names) {
        return fail("a filter may have at most {} names", limits.filter_names);
    }
    size_t longest = 0;
    const auto count = [&](const std::string& each) {
        bytes += each.size() + 1;
        longest = std::max(longest, each.size());
    };
    for (const std::string* each : {&widget.text, &widget.tooltip, &widget.picture}) count(*each);
    for (const std::string& each : widget.filter.accepts) count(each);
    for (const ListEntry& entry : widget.entries) {
        count(entry.text);
        count(entry.picture);
    }
    // What a player types does not count toward the whole, so that no answer can make a form malformed.
    if (is_code_field(widget) && widget.words.size() > max_code_bytes) {
        return fail("code may have at most {} bytes", max_code_bytes);
    }
    if (std::max(longest, is_code_field(widget) ? 0 : widget.words.size()) > limits.text_bytes) {
        return fail("a text may have at most {} bytes", limits.text_bytes);
    }
    return {};
}

Result<> in_widget(const Widget& widget, const Result<>& checked) {
    return checked ? Result<>() : fail("{}: {}", name_of(widget), checked.error().message);
}

SlotRange slot_range_of(const Widget& widget) {
    return {widget.area, widget.first, widget.count == 0 ? 255 : int{widget.count}, widget.filter};
}

}  // namespace

const Widget* Form::find(std::string_view id) const {
    const auto found = std::ranges::find(widgets, id, &Widget::id);
    return id.empty() || found == widgets.end() ? nullptr : &*found;
}

std::string name_of(const Widget& widget) {
    const bool is_named = !widget.id.empty() && !widget.id.starts_with('#');
    const std::string_view name = utf8_prefix(is_named ? widget.id : widget.text, form_limits.id_bytes);
    const std::string_view type = widget_type_names[raw(widget.type)];
    return name.empty() ? text("the {}", type) : text("the {} \"{}\"", type, printable(name));
}

Result<> check_form(const Form& form) {
    const FormLimits& limits = form_limits;
    if (form.widgets.size() > limits.widgets) return fail("a form may have at most {} widgets", limits.widgets);
    if (form.title.size() > limits.text_bytes) return fail("a title may have at most {} bytes", limits.text_bytes);
    std::set<std::string_view> ids;
    size_t bytes = 0;
    int deepest = 0;
    bool crafts = false;
    bool has_own_slots = false;
    for (const Widget& widget : form.widgets) {
        if (widget.type > WidgetType::recipes || widget.depth > deepest) return fail("a widget is malformed");
        if (widget.depth > limits.depth) return fail("rows and columns may nest at most {} deep", limits.depth);
        deepest = widget.depth + (widget.has_children() ? 1 : 0);
        UNMOOR_TRY(in_widget(widget, check_widget_numbers(widget)));
        UNMOOR_TRY(in_widget(widget, check_widget_texts(widget, bytes)));
        if (!widget.id.empty() && !ids.insert(widget.id).second) {
            return fail("two widgets have the id \"{}\"", printable(widget.id));
        }
        crafts |= widget.type == WidgetType::crafting;
        has_own_slots |= widget.type == WidgetType::slots && widget.area == SlotArea::grid;
    }
    if (bytes > limits.all_text_bytes) return fail("a form may have at most {} bytes of text", limits.all_text_bytes);
    if (std::ranges::count(form.widgets, WidgetType::recipes, &Widget::type) > 1) {
        return fail("a form may have only one list of recipes");
    }
    return crafts && has_own_slots ? fail("a form cannot have both a crafting grid and slots of its own") : Result<>();
}

Result<> check_picture_name(const std::string& name, const Content& content) {
    if (name.empty() || content.pictures().contains(name) || content.find_item(name)) return {};
    if (find_screen_picture(content, name)) return {};
    return fail("\"{}\" is neither an item nor a mod's texture that could be read", printable(name));
}

Result<> check_form_names(const Form& form, const Content& content) {
    for (const Widget& widget : form.widgets) {
        UNMOOR_TRY(in_widget(widget, check_picture_name(widget.picture, content)));
        for (const ListEntry& entry : widget.entries) {
            UNMOOR_TRY(in_widget(widget, check_picture_name(entry.picture, content)));
        }
        for (const std::string& name : widget.filter.accepts) {
            if (is_filter_name(content, name)) continue;
            return fail("{}: \"{}\" is neither an item nor a \"#tag\"", name_of(widget), printable(name));
        }
    }
    return {};
}

void for_each_shown(const Form& form, const std::function<void(const Widget&, bool)>& visit) {
    constexpr int nowhere = 256;
    // The depths of the outermost hidden and disabled widgets that the walk is in.
    int hidden_at = nowhere;
    int disabled_at = nowhere;
    for (const Widget& widget : form.widgets) {
        if (widget.depth <= hidden_at) hidden_at = widget.hidden ? widget.depth : nowhere;
        if (widget.depth <= disabled_at) disabled_at = widget.disabled ? widget.depth : nowhere;
        if (hidden_at == nowhere) visit(widget, disabled_at == nowhere);
    }
}

const Widget* find_usable(const Form& form, std::string_view id) {
    const Widget* found = nullptr;
    for_each_shown(form, [&](const Widget& widget, bool is_enabled) {
        if (is_enabled && !id.empty() && widget.id == id) found = &widget;
    });
    return found;
}

bool fits_field(const Widget& field, std::string_view words) {
    if (words.size() > (is_code_field(field) ? max_code_bytes : form_limits.text_bytes)) return false;
    int lines = 1;
    int length = 0;
    while (!words.empty()) {
        const std::optional<char32_t> code = take_character(words).code;
        const bool breaks = code == U'\n';
        if (!code || (!breaks && is_control(*code))) return false;
        lines += breaks ? 1 : 0;
        length = breaks ? 0 : length + 1;
        if (!is_code_field(field) && (lines > field.lines || length > field.max_length)) return false;
    }
    return true;
}

double nearest_step(const Widget& slider, double value) {
    if (const double steps = (value - slider.min) / slider.step; slider.step > 0.0 && std::isfinite(steps)) {
        // Dividing by 10 gives the number that a mod writes as 0.3, where multiplying by 0.1 does not.
        const double per_unit = 1.0 / slider.step;
        const bool divides = per_unit >= 1.0 && per_unit == std::round(per_unit);
        value = divides ? (slider.min * per_unit + std::round(steps)) / per_unit
                        : slider.min + std::round(steps) * slider.step;
    }
    return std::isnan(value) ? slider.min : std::clamp(value, slider.min, slider.max);
}

Result<Widget> answered(const Form& form, const FormAnswer& answer) {
    const Widget* shown = find_usable(form, answer.id);
    if (!shown) return fail("the form has no widget \"{}\" that can be used", printable(answer.id));
    const bool can_be_pressed = shown->type == WidgetType::button || shown->type == WidgetType::field;
    if (answer.is_press ? !can_be_pressed : !shown->is_input()) {
        return fail("{} {}", name_of(*shown), answer.is_press ? "cannot be pressed" : "takes no value");
    }
    Widget widget = *shown;
    const double value = answer.value;
    if (widget.type == WidgetType::field) {
        if (!fits_field(widget, answer.words)) {
            if (is_code_field(widget)) return fail("{} holds {} bytes of plain text", name_of(widget), max_code_bytes);
            return fail("{} holds {} lines of {} characters", name_of(widget), widget.lines, widget.max_length);
        }
        widget.words = answer.words;
    } else if (widget.type == WidgetType::slider) {
        if (value < widget.min || value > widget.max) {
            return fail("{} goes from {} to {}", name_of(widget), widget.min, widget.max);
        }
        widget.value = nearest_step(widget, value);
    } else if (widget.type == WidgetType::toggle) {
        if (value != 0.0 && value != 1.0) return fail("{} is on or off", name_of(widget));
        widget.value = value;
    } else if (widget.type == WidgetType::list) {
        if (value < 1.0 || value > std::ssize(widget.entries) || value != std::floor(value) ||
            widget.entries[static_cast<size_t>(value) - 1].text != answer.words) {
            return fail("{} has no such entry", name_of(widget));
        }
        widget.value = value;
    }
    return widget;
}

std::span<const ItemStack> slots_shown_by(const Widget& widget, const Inventory& inventory,
                                          std::span<const ItemStack> block) {
    std::span<const ItemStack> all = block;
    if (widget.area == SlotArea::carried) all = inventory.slots;
    if (widget.area == SlotArea::armour) all = inventory.armour;
    if (widget.area == SlotArea::grid) all = inventory.grid;
    all = all.subspan(std::min<size_t>(widget.first, all.size()));
    return widget.count == 0 ? all : all.first(std::min<size_t>(widget.count, all.size()));
}

int grid_side_of(const Form& form) {
    int side = 0;
    for_each_shown(form, [&](const Widget& widget, bool is_enabled) {
        if (is_enabled && widget.type == WidgetType::crafting) side = std::max<int>(side, widget.count);
    });
    return side;
}

MenuLayout layout_of(const Form& form) {
    MenuLayout layout{grid_side_of(form)};
    for_each_shown(form, [&](const Widget& widget, bool is_enabled) {
        const bool is_players = widget.area == SlotArea::carried || widget.area == SlotArea::armour;
        if (is_enabled && widget.type == WidgetType::slots && !is_players) {
            layout.ranges.push_back(slot_range_of(widget));
        }
    });
    return layout;
}

std::vector<SlotRange> block_filters_of(const Form& form) {
    std::vector<SlotRange> ranges;
    for (const Widget& widget : form.widgets) {
        if (widget.type == WidgetType::slots && widget.area == SlotArea::block) ranges.push_back(slot_range_of(widget));
    }
    return ranges;
}

}  // namespace unmoor

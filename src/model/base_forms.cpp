#include "model/base_forms.hpp"

namespace unmoor {
namespace {

Widget slot_caption(u8 depth, const char* words) {
    return {.type = WidgetType::label, .depth = depth, .text = words, .size = TextSize::small};
}

Widget furnace_slot_widget(u8 depth, u8 slot, SlotFilter filter) {
    return {.type = WidgetType::slots, .depth = depth, .first = slot, .count = 1, .filter = std::move(filter)};
}

Widget helm_button(HelmOrder order, const char* words, const char* tooltip) {
    return {.type = WidgetType::button,
            .id = std::string(helm_order_names[raw(order)]),
            .text = words,
            .tooltip = tooltip,
            .closes = order != HelmOrder::trim,
            .hidden = true};
}

/// The recipes on the left, and on the right `upper` over the player's own slots. `upper` is three deep.
Form crafting_form(const char* title, const std::vector<Widget>& upper) {
    using enum WidgetType;
    Form form{.title = title,
              .widgets = {{.type = row, .align = Alignment::centre},
                          {.type = recipes, .depth = 1},
                          {.type = column, .depth = 1},
                          {.type = row, .depth = 2, .align = Alignment::centre, .grows = true}}};
    form.widgets.insert(form.widgets.end(), upper.begin(), upper.end());
    form.widgets.push_back({.type = inventory, .depth = 2});
    return form;
}

}  // namespace

Form inventory_form() {
    using enum WidgetType;
    std::vector<Widget> upper{{.type = column, .depth = 3, .grows = true}};
    upper.reserve(2 + 3 * armour_slot_count);
    for (u8 piece = 0; const char* name : {"Head", "Body", "Legs", "Feet"}) {
        upper.push_back({.type = row, .depth = 4});
        upper.push_back({.type = slots, .depth = 5, .area = SlotArea::armour, .first = piece++, .count = 1});
        upper.push_back(slot_caption(5, name));
    }
    upper.push_back({.type = crafting, .depth = 3, .count = 2});
    return crafting_form("Inventory", upper);
}

Form workbench_form() {
    return crafting_form("", {{.type = WidgetType::crafting, .depth = 3, .count = 3}});
}

Form storage_form() {
    return {.widgets = {{.type = WidgetType::slots}, {.type = WidgetType::space}, {.type = WidgetType::inventory}}};
}

Form furnace_form() {
    using enum WidgetType;
    // Logs both smelt and burn. The input comes first, so they are fuel once there is something else to smelt.
    return {.widgets = {{.type = row, .align = Alignment::centre},
                        {.type = column, .depth = 1, .align = Alignment::centre},
                        slot_caption(2, "To smelt"),
                        furnace_slot_widget(2, furnace_slot::input, {{"#smeltable"}}),
                        {.type = bar, .depth = 2, .id = "fuel", .style = BarStyle::flame},
                        furnace_slot_widget(2, furnace_slot::fuel, {{"#fuel"}}),
                        slot_caption(2, "Fuel"),
                        {.type = bar, .depth = 1, .id = "progress", .style = BarStyle::arrow},
                        furnace_slot_widget(1, furnace_slot::output, {.is_output = true}),
                        {.type = inventory}}};
}

Form sign_form() {
    using enum WidgetType;
    return {.title = "Write on the sign",
            .widgets = {{.type = field,
                         .id = "text",
                         .max_length = max_sign_line_length,
                         .lines = max_sign_lines,
                         .width = 412.0F,
                         .colour = 0xff735430U,
                         .size = TextSize::large,
                         .align = Alignment::centre},
                        {.type = row, .align = Alignment::centre},
                        {.type = button, .depth = 1, .id = "done", .text = "Done", .width = 140.0F, .closes = true}}};
}

Form helm_form() {
    using enum HelmOrder;
    return {.is_overlay = true,
            .widgets = {
                {.type = WidgetType::label, .id = "readings", .width = 268.0F},
                helm_button(launch, "Launch", "Hauls it over the ground to the nearest water that floats it"),
                helm_button(assemble, "Assemble", "Sets what is marked loose, trimmed to float level"),
                helm_button(assemble_as_built, "Assemble as built", "Sets it loose with its true weight"),
                helm_button(moor, "Moor", "Makes it part of the world again, where it is"),
                helm_button(trim, "Trim", "Makes it float level, as it is now. In survival it only ballasts."),
                helm_button(undo, "Undo", "Puts it back where it was assembled"),
            }};
}

}  // namespace unmoor

#include "client/screen_copy.hpp"
#include "fuzz/targets.hpp"
#include "model/base_forms.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

Form form_with_every_input() {
    using enum WidgetType;
    return {.title = "All",
            .widgets = {{.type = row},
                        {.type = button, .depth = 1, .id = "go", .text = "Go"},
                        {.type = slider, .depth = 1, .id = "speed", .max = 10.0, .step = 0.5},
                        {.type = toggle, .id = "on"},
                        {.type = list, .id = "who", .entries = {{"Ann", "stone"}, {"Bob"}}},
                        {.type = field, .id = "name", .max_length = 8, .lines = 2}}};
}

std::vector<Bytes> screens_seeds() {
    std::vector<Bytes> seeds;
    for (const Form& form : {form_with_every_input(), inventory_form(), storage_form(), furnace_form(), helm_form()}) {
        protocol::FormChanged message{1, form.title, form.is_overlay, static_cast<u16>(form.widgets.size())};
        for (u16 index = 0; index < message.widget_count; ++index) {
            message.changes.push_back({index, form.widgets[index]});
        }
        seeds.push_back(tagged(0, encoded(message)));
    }
    for (const FormAnswer& answer :
         {FormAnswer{.id = "go", .is_press = true}, FormAnswer{.id = "speed", .value = 2.5},
          FormAnswer{.id = "who", .value = 2.0, .words = "Bob"}, FormAnswer{.id = "name", .words = "Möwe\nII"}}) {
        seeds.push_back(tagged(1, encoded(answer)));
    }
    const protocol::HudChanged hud{{"gone"},
                                   {{.id = "lap", .type = HudType::timer, .value = 9.0},
                                    {.id = "ship", .type = HudType::marker, .target = {VolumeId{3}}}}};
    seeds.push_back(tagged(2, encoded(hud)));
    return seeds;
}

/// A form that the client takes is then used as a server would use it.
bool take_fuzzed_form(const protocol::FormChanged& message) {
    FormCopy copy;
    if (!copy.apply(message)) return false;
    Inventory inventory;
    inventory.add(content(), *content().find_item("coal"), 9);
    std::array<ItemStack, 5> block{};
    Menu(content(), layout_of(copy.form()), inventory, block).click({.area = SlotArea::carried, .quick = true});
    for (const Widget& widget : copy.form().widgets) {
        slots_shown_by(widget, inventory, block);
        copy.set_value(widget, nearest_step(widget, 1.0));
    }
    return true;
}

bool take_screen_message(ByteSpan input) {
    if (input.empty()) return false;
    const ByteSpan rest = input.subspan(1);
    if (input[0] == 0) {
        const auto message = decoded<protocol::FormChanged>(rest);
        return message && take_fuzzed_form(*message);
    }
    if (input[0] == 1) {
        const auto answer = decoded<FormAnswer>(rest);
        Form form = form_with_every_input();
        const Result<Widget> widget = answer ? answered(form, *answer) : Result<Widget>(Error{"it is malformed"});
        if (!widget) return false;
        // No answer may leave a form that a client would refuse.
        *form.find(widget->id) = *widget;
        ok(check_form(form));
        return true;
    }
    const auto message = decoded<protocol::HudChanged>(rest);
    HudCopy hud;
    if (!message || !hud.apply(*message)) return false;
    const Replica replica(shared_content());
    for (const auto& [id, element] : hud.elements()) place_of_marker(replica, element.target, 0.5);
    return true;
}

}  // namespace

FuzzTarget screens_target() {
    return {"screens", screens_seeds, take_screen_message};
}

}  // namespace unmoor::test

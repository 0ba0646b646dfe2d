#include "base/marked_text.hpp"
#include "base/translation.hpp"
#include "script/api_screens.hpp"
#include "script/player_self.hpp"
#include "script/reader_language.hpp"
#include "script/scripted_forms.hpp"

// A scripted player reads the form and the HUD that their client has been sent, and answers through it.
namespace unmoor::lua {
namespace {

/// A scripted player whose client has heard all that the server has to say.
struct FormViewer : PuppetSelf {
    explicit FormViewer(const Call& call) : PuppetSelf(call) { must(stage.catch_up(actor)); }

    /// The shown widget with that id, or else the first with that text, and whether it is enabled.
    std::pair<const Widget*, bool> find(const std::string& wanted) const {
        std::pair<const Widget*, bool> found{};
        for_each_shown(actor.client.form().form(), [&](const Widget& widget, bool is_enabled) {
            if (widget.id == wanted || (!found.first && untranslated(widget.text) == wanted)) {
                found = {&widget, is_enabled};
            }
        });
        return found;
    }

    const Widget& usable(const Value& wanted) const {
        const auto [widget, is_enabled] = find(wanted.string());
        if (!widget) throw ScriptError(text("{} sees no widget \"{}\"", name, wanted.string()));
        if (!is_enabled) throw ScriptError(name_of(*widget) + " is disabled");
        return *widget;
    }

    /// Lets a tick pass, in which the form's callbacks hear of the answer.
    int send() const {
        actor.client.send_answers();
        must(stage.catch_up(actor));
        must(stage.step());
        must(stage.catch_up(actor));
        return 0;
    }
};

void give_shown_slots(Call& call, const Client& client, const Widget& widget) {
    const std::span<const ItemStack> stacks = slots_shown_by(widget, client.inventory(), client.menu().slots);
    call.give_table();
    for (const ItemStack& stack : stacks) {
        call.give_table();
        if (stack) call.set("item", client.replica()->content()[stack.item].name);
        call.set("count", int{stack.count});
        call.append();
    }
    call.set_field("slots");
}

int give_shown_widget(Call& call, const Client& client, const Widget& widget, bool is_enabled) {
    call.give_table();
    call.set("type", widget_type_names[raw(widget.type)]);
    if (!widget.id.empty() && !widget.id.starts_with('#')) call.set("id", widget.id);
    call.set("text", tr(widget.text));
    call.set("tooltip", tr(widget.tooltip));
    call.set("picture", widget.picture);
    call.set("disabled", !is_enabled);
    give_widget_value(call, widget);
    call.set_field("value");
    if (widget.type == WidgetType::slots) give_shown_slots(call, client, widget);
    if (widget.type != WidgetType::list) return 1;
    call.give_table();
    for (const ListEntry& entry : widget.entries) {
        call.give(tr(entry.text));
        call.append();
    }
    call.set_field("entries");
    return 1;
}

int read_shown_form(Call& call) {
    const FormViewer self(call);
    const Client& client = self.actor.client;
    const ReaderLanguage language(client, self.actor.language);
    if (client.menu().kind == screen::inventory) return call.give_nil();
    call.give_table();
    call.set("title", tr(client.form().form().title));
    for_each_shown(client.form().form(), [&](const Widget& widget, bool is_enabled) {
        give_shown_widget(call, client, widget, is_enabled);
        call.append();
    });
    return 1;
}

int read_shown_widget(Call& call) {
    const FormViewer self(call);
    const ReaderLanguage language(self.actor.client, self.actor.language);
    const auto [widget, is_enabled] = self.find(call.arg(2, "widget").string());
    return widget ? give_shown_widget(call, self.actor.client, *widget, is_enabled) : call.give_nil();
}

int press_widget(Call& call) {
    const FormViewer self(call);
    FormCopy& form = self.actor.client.form();
    const Widget& widget = self.usable(call.arg(2, "widget"));
    must(answered(form.form(), {.id = widget.id, .is_press = true, .words = widget.words}));
    form.press(widget);
    return self.send();
}

int answer_widget(Call& call) {
    const FormViewer self(call);
    FormCopy& form = self.actor.client.form();
    const Widget& widget = self.usable(call.arg(2, "widget"));
    const Value value = call.arg(3, "value");
    FormAnswer answer{.id = widget.id};
    if (widget.type == WidgetType::field) {
        answer.words = value.string();
    } else if (widget.type == WidgetType::list) {
        const auto entry = value.is_string()
                               ? std::ranges::find(widget.entries, value.string(),
                                                   [](const ListEntry& each) { return untranslated(each.text); })
                               : widget.entries.begin() + value.integer(1, std::ssize(widget.entries)) - 1;
        if (entry == widget.entries.end()) value.reject("one of the list's entries");
        answer.value = static_cast<double>(entry - widget.entries.begin() + 1);
        answer.words = entry->text;
    } else if (widget.is_input()) {
        answer.value = widget.type != WidgetType::toggle ? value.number() : value.boolean() ? 1.0 : 0.0;
    }
    must(answered(form.form(), answer));
    widget.type == WidgetType::field ? form.set_words(widget, answer.words) : form.set_value(widget, answer.value);
    return self.send();
}

int read_shown_hud(Call& call) {
    const FormViewer self(call);
    const Client& client = self.actor.client;
    const ReaderLanguage language(client, self.actor.language);
    const Replica& replica = *client.replica();
    call.give_table();
    for (const auto& [id, element] : client.hud()) {
        const std::optional<WorldPos> place = place_of_marker(replica, element.target, 1.0);
        if (element.hidden || !place) continue;
        call.give_table();
        call.set("type", hud_type_names[raw(element.type)]);
        call.set("text", tr(element.text));
        call.set("picture", element.picture);
        if (element.type == HudType::bar) call.set("value", element.value);
        if (element.type == HudType::bar) call.set("max", element.max);
        if (element.type == HudType::lens) call.set("zoom", element.value);
        if (element.type == HudType::timer) {
            call.set("seconds", element.seconds_at(static_cast<double>(replica.server_tick())));
        }
        if (element.type == HudType::marker) {
            call.set("position", place->xyz);
            call.set("shown", marker_shown_names[raw(element.shown)]);
        } else {
            call.set("anchor", hud_anchor_names[raw(element.anchor)]);
        }
        call.set_field(id);
    }
    return 1;
}

}  // namespace

std::span<const Function> screen_puppet_methods() {
    static constexpr Function functions[]{{"form", read_shown_form},
                                          {"widget", read_shown_widget},
                                          {"press", press_widget},
                                          {"answer", answer_widget},
                                          {"hud", read_shown_hud}};
    return functions;
}

}  // namespace unmoor::lua

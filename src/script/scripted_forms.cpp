#include "script/scripted_forms.hpp"

#include <lua.hpp>

#include "script/event_tables.hpp"
#include "systems/menus/menus.hpp"
#include "world/behaviours.hpp"
#include "world/relocation.hpp"

namespace unmoor::lua {
namespace {

/// One opening of a script's form. Its events keep it alive after it has closed.
struct FormSession {
    FormDefinition definition;
    /// By id, the value that the script last gave each input. While it gives the same, what the player enters stays.
    std::map<std::string, std::pair<double, std::string>> described;
    /// The tick in which `update` is next due, and whether it is waiting in the mailbox.
    u64 update_at = 0;
    bool is_update_posted = false;
    bool is_open = true;
    /// A script has closed or replaced it, so the answers that are still waiting are void.
    bool is_revoked = false;
};

/// A component of an actor. The session is null unless a script's form is open.
struct OpenScriptedForm {
    std::shared_ptr<FormSession> session;
};

/// A component of the registry.
struct FormHost {
    SceneState* scene = nullptr;
    std::map<MenuKind, const FormDefinition*> of_blocks;
};

/// What a callback is told: the form and its block as they were when the player acted.
struct FormEvent {
    std::string player;
    OpenMenu menu;
    /// Empty for the form itself.
    std::string id;
};

FormEvent form_event_of(const World& world, const Actor& player, std::string id = {}) {
    FormEvent event{player.record.name, player.get<OpenMenu>(), std::move(id)};
    event.menu.form = form_of(world, player);
    return event;
}

/// The event's block, wherever it has gone since. None if the form has none, or the block is no more.
std::optional<Site> block_of_form_event(World& world, const FormEvent& event) {
    if (!event.menu.has_block()) return std::nullopt;
    const Relocation way = follow(world, event.menu.volume, event.menu.cell);
    Site site(world, way.to, way.apply(event.menu.cell));
    return site.content()[site.state()].block == event.menu.block ? std::optional(site) : std::nullopt;
}

void call_form_callback(SceneState& scene, size_t stage, const Callback& callback, const FormEvent& event,
                        const std::function<void(const Call&)>& take = {}) {
    if (callback.author->stopped) return;
    const std::optional<Site> site = block_of_form_event(scene.stages[stage]->world(), event);
    Happening about{.player = event.player};
    if (site) about = {{}, event.player, site->volume, site->cell, site->state(), site->center()};
    const auto give = [&](Call& call) {
        give_handle(call, world_type, {stage});
        give_event(call, *scene.stages[stage], stage, about);
        const Form& form = *event.menu.form;
        if (const Widget* widget = form.find(event.id)) {
            if (!event.id.starts_with('#')) call.set("id", event.id);
            give_widget_value(call, *widget);
            call.set_field("value");
        }
        call.give_table();
        for (const Widget& widget : form.widgets) {
            if (!widget.is_input() || widget.id.starts_with('#')) continue;
            give_widget_value(call, widget);
            call.set_field(widget.id);
        }
        call.set_field("values");
    };
    const Result<> done = scene.lua.call(callback, {}, give, take);
    if (!done) scene.dispatcher.report(callback, done.error());
}

void post_form_call(SceneState& scene, World& world, const Callback& to, std::function<void(World&, size_t)> run) {
    Mailbox::Delivery delivery{to};
    delivery.run = std::move(run);
    scene.dispatcher.post(world, std::move(delivery));
}

/// The place, from 1, that a list's chosen entry has among new ones; 0 if it is not among them.
double choice_in_new_list(const Widget& list, const std::vector<ListEntry>& entries) {
    const auto chosen = static_cast<size_t>(list.value);
    if (chosen == 0) return 0.0;
    if (chosen <= entries.size() && entries[chosen - 1] == list.entries[chosen - 1]) return list.value;
    const auto same = std::ranges::find(entries, list.entries[chosen - 1]);
    return same == entries.end() ? 0.0 : static_cast<double>(same - entries.begin() + 1);
}

/// Gives the inputs of `next` what the player has entered in `shown`, except where the script has a new value for one.
void keep_entered_values(FormSession& session, const Form& shown, const std::set<std::string>& given_values,
                         Form& next) {
    for (Widget& widget : next.widgets) {
        if (!widget.is_input()) continue;
        if (given_values.contains(widget.id)) {
            const std::pair value(widget.value, widget.words);
            const auto [described, is_new] = session.described.try_emplace(widget.id, value);
            if (is_new || std::exchange(described->second, value) != value) continue;
        }
        const Widget* old = shown.find(widget.id);
        if (!old || old->type != widget.type) continue;
        if (widget.type == WidgetType::list) {
            widget.value = choice_in_new_list(*old, widget.entries);
        } else if (widget.type != WidgetType::field) {
            widget.value = nearest_step(widget, old->value);
        } else if (fits_field(widget, old->words)) {
            widget.words = old->words;
        }
    }
    std::erase_if(session.described, [&](const auto& each) { return !next.find(each.first); });
}

/// With `overrules`, the values that are given replace what the player has entered even if they are not new.
void apply_form_changes(SceneState& scene, World& world, Actor& player, lua_State* state, int index, bool overrules) {
    FormSession& session = *player.get<OpenScriptedForm>().session;
    const std::shared_ptr<const Form> shown = form_of(world, player);
    auto next = std::make_shared<Form>(*shown);
    const std::set<std::string> given_values = read_form_changes(scene, state, index, *next);
    must(check_form(*next));
    must(check_form_names(*next, *world.content));
    if (overrules) {
        for (const std::string& id : given_values) session.described.erase(id);
    }
    keep_entered_values(session, *shown, given_values, *next);
    player.get<OpenMenu>().form = std::move(next);
}

void run_form_update(SceneState& scene, size_t stage, Actor& player, const std::shared_ptr<FormSession>& session) {
    World& world = scene.stages[stage]->world();
    const std::shared_ptr<const FormCallbacks> callbacks = session->definition.callbacks;
    session->update_at = world.record.tick + session->definition.update_ticks;
    if (!session->is_open || !callbacks->update) return;
    const FormEvent event = form_event_of(world, player);
    if (event.menu.has_block() && !block_of_form_event(world, event)) return;
    call_form_callback(scene, stage, callbacks->update, event, [&](const Call& results) {
        if (!session->is_open || !results.arg(1, "the changes").given()) return;
        // The first of two results.
        apply_form_changes(scene, world, player, results.state(), lua_gettop(results.state()) - 1, false);
    });
}

void deliver_form_answer(SceneState& scene, size_t stage, FormSession& session, const FormEvent& event, bool is_press) {
    World& world = scene.stages[stage]->world();
    if (session.is_revoked || (event.menu.has_block() && !block_of_form_event(world, event))) return;
    // An earlier callback may have disabled the widget, as for a prize that is given once. After the form has closed
    // none can, so only one press is heard then.
    if (session.is_open && !find_usable(*form_of(world, world.players.at(event.player)), event.id)) return;
    const std::shared_ptr<const FormCallbacks> callbacks = session.definition.callbacks;
    const auto& listeners = is_press ? callbacks->on_press : callbacks->on_change;
    const auto listener = listeners.find(event.id);
    if (listener == listeners.end()) return;
    session.described.erase(event.id);
    call_form_callback(scene, stage, listener->second, event);
    if (is_press && !session.is_open) session.is_revoked = true;
}

void post_form_update(SceneState& scene, World& world, Actor& player) {
    const std::shared_ptr<FormSession>& session = player.get<OpenScriptedForm>().session;
    const Callback& update = session->definition.callbacks->update;
    if (!update || std::exchange(session->is_update_posted, true)) return;
    post_form_call(scene, world, update, [&scene, session, name = player.record.name](World& now, size_t stage) {
        session->is_update_posted = false;
        run_form_update(scene, stage, now.players.at(name), session);
    });
}

void hear_form_answer(SceneState& scene, World& world, const FormAnswered& answer) {
    const std::shared_ptr<FormSession> session = std::as_const(answer.player).get<OpenScriptedForm>().session;
    if (!session) return;
    // It goes after the answer, whose callback may change what it shows.
    session->update_at = 0;
    const std::shared_ptr<const FormCallbacks> callbacks = session->definition.callbacks;
    const auto& listeners = answer.is_press ? callbacks->on_press : callbacks->on_change;
    const auto listener = listeners.find(answer.widget.id);
    if (listener == listeners.end()) return;
    post_form_call(scene, world, listener->second,
                   [&scene, session, callbacks, event = form_event_of(world, answer.player, answer.widget.id),
                    is_press = answer.is_press](World& /*world*/, size_t stage) {
                       deliver_form_answer(scene, stage, *session, event, is_press);
                   });
}

void hear_form_closing(SceneState& scene, World& world, Actor& player) {
    auto* open = player.find<OpenScriptedForm>();
    if (!open || !open->session) return;
    const std::shared_ptr<FormSession> session = std::exchange(open->session, nullptr);
    session->is_open = false;
    const std::shared_ptr<const FormCallbacks> callbacks = session->definition.callbacks;
    if (!callbacks->on_close) return;
    post_form_call(scene, world, callbacks->on_close,
                   [&scene, callbacks, event = form_event_of(world, player)](World& /*world*/, size_t stage) {
                       call_form_callback(scene, stage, callbacks->on_close, event);
                   });
}

void begin_form_session(Actor& player, const FormDefinition& definition) {
    auto session = std::make_shared<FormSession>(FormSession{definition});
    for (const Widget& widget : definition.form->widgets) {
        if (definition.given_values.contains(widget.id)) session->described[widget.id] = {widget.value, widget.words};
    }
    player.get<OpenScriptedForm>().session = std::move(session);
}

void tend_scripted_forms(World& world) {
    SceneState& scene = *world.registry.get<FormHost>().scene;
    for (const int reference : std::exchange(*scene.forms.discarded, {})) {
        Call(scene.lua.worker(), nullptr).release(reference);
    }
    for (Actor& player : world.online_players()) {
        const auto* open = player.find<OpenScriptedForm>();
        if (open && open->session && world.record.tick >= open->session->update_at) {
            post_form_update(scene, world, player);
        }
    }
}

}  // namespace

void install_scripted_forms(SceneState& scene, Registry& registry) {
    auto& host = registry.get<FormHost>();
    host.scene = &scene;
    for (const auto& [block, definition] : scene.forms.of_blocks) {
        const MenuKind kind("form of " + block);
        host.of_blocks[kind] = &definition;
        registry.get<ScreenRegistry>().all[kind].form = definition.form;
        registry.own_behaviours[block] = {.use = open_menu, .screen = kind};
    }
    registry.every_tick(Phase::players, "tend_scripted_forms", tend_scripted_forms);
    registry.listen<FormOpened>([](World& world, FormOpened& event) {
        const auto& of_blocks = world.registry.get<FormHost>().of_blocks;
        const auto found = of_blocks.find(event.player.get<OpenMenu>().kind);
        if (found != of_blocks.end() && event.player.is_player()) begin_form_session(event.player, *found->second);
    });
    registry.listen<FormAnswered>(
        [&scene](World& world, FormAnswered& event) { hear_form_answer(scene, world, event); });
    registry.listen<FormClosing>(
        [&scene](World& world, FormClosing& event) { hear_form_closing(scene, world, event.player); });
}

void show_scripted_form(SceneState& scene, size_t stage, Actor& player, const FormDefinition& definition,
                        const Site* site) {
    World& world = scene.stages[stage]->world();
    auto& menu = player.get<OpenMenu>();
    std::shared_ptr<FormSession> session = player.get<OpenScriptedForm>().session;
    const bool is_same_place =
        site ? menu.has_block() && menu.volume == site->volume && menu.cell == site->cell : menu.is_free;
    if (session && is_same_place && !definition.name.empty() && definition.name == session->definition.name) {
        auto next = std::make_shared<Form>(*definition.form);
        keep_entered_values(*session, *form_of(world, player), definition.given_values, *next);
        menu.form = std::move(next);
        session->definition = definition;
        // An `update` may itself show the form again, so it is not run from here.
        return;
    }
    if (session) session->is_revoked = true;
    open_form(world, player, definition.form, site);
    begin_form_session(player, definition);
    session = player.get<OpenScriptedForm>().session;
    run_form_update(scene, stage, player, session);
}

bool change_scripted_form(SceneState& scene, World& world, Actor& player, lua_State* state, int index) {
    if (!scripted_form_of(player)) return false;
    apply_form_changes(scene, world, player, state, index, true);
    return true;
}

void close_scripted_form(World& world, Actor& player) {
    if (const auto& session = player.get<OpenScriptedForm>().session) session->is_revoked = true;
    if (player.get<OpenMenu>().kind != screen::inventory) close_menu(world, player);
}

const FormDefinition* scripted_form_of(const Actor& player) {
    const auto& session = player.get<OpenScriptedForm>().session;
    return session ? &session->definition : nullptr;
}

void check_form_slots(const Form& form, const Site* site) {
    const int slots = site ? slot_count(site->world, site->type()) : 0;
    for (const Widget& widget : form.widgets) {
        if (widget.type != WidgetType::slots || widget.area != SlotArea::block) continue;
        if (!site) throw ScriptError("the form shows a block's slots, so it needs a volume and a cell");
        if (widget.first + std::max<int>(widget.count, 1) > slots) {
            throw ScriptError(text("{}: {} has only {} slots", name_of(widget), site->type().name, slots));
        }
    }
}

int give_widget_value(Call& call, const Widget& widget) {
    if (widget.type == WidgetType::field) return call.give(widget.words);
    if (widget.type == WidgetType::toggle) return call.give(widget.value != 0.0);
    if (!widget.is_input() && widget.type != WidgetType::bar) return call.give_nil();
    if (widget.type == WidgetType::list && widget.value == 0.0) return call.give_nil();
    // A whole number is an integer, so that it can be joined to text or passed as a count.
    return widget.value == std::floor(widget.value) ? call.give(static_cast<i64>(widget.value))
                                                    : call.give(widget.value);
}

}  // namespace unmoor::lua

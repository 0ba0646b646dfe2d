#include "script/dispatcher.hpp"

#include <lua.hpp>

#include "base/log.hpp"
#include "base/process.hpp"
#include "base/unicode.hpp"
#include "script/api.hpp"
#include "script/api_places.hpp"
#include "script/api_rules.hpp"
#include "script/event_tables.hpp"
#include "script/load_callbacks.hpp"
#include "script/open_tables.hpp"
#include "script/saved_tables.hpp"
#include "script/scripted_forms.hpp"
#include "script/timers.hpp"
#include "server/chat_outbox.hpp"
#include "server/mod_commands.hpp"
#include "systems/survival/survival.hpp"
#include "world/islands.hpp"
#include "world/relocation.hpp"
#include "world/site.hpp"

namespace unmoor::lua {
namespace {

struct DeliveryRules {
    /// Once a mod has taken this many steps in a tick, or this much processor time, its other events wait for the next.
    /// Time differs from run to run, so a world in lockstep allows more.
    i64 steps_in_a_tick = 5'000'000;
    double seconds_in_a_tick = 0.03;
    double seconds_in_lockstep = 0.5;
    int most_ticks_behind = 200;
    i64 steps_for_an_event = 100;
    size_t most_waiting = 200'000;
    /// Of one mod's, and of all.
    size_t most_faults = 20;
    size_t most_announced = 200;
    size_t longest_reply = 4000;
    /// A scheduled tick that a stopped mod cannot take is asked for again after this many.
    int put_off_ticks = 200;
};
constexpr DeliveryRules delivery_rules;

bool is_scheduled_tick(const Mailbox::Delivery& delivery) {
    const auto* happening = std::get_if<Happening>(&delivery.event);
    return happening && happening->what == Happening::What::scheduled_tick;
}

bool is_timer(const Mailbox::Delivery& delivery) {
    const auto* happening = std::get_if<Happening>(&delivery.event);
    return happening && (happening->what == Happening::What::timer || happening->what == Happening::What::saved_timer);
}

/// Adds what the player holds now to the event of an item, so that a stack which is written back takes the place of
/// itself. False if they have put the item away meanwhile.
bool add_held_stack(const World& world, Happening& about) {
    const Actor* player = world.find_player(about.player);
    if (!player || player->record.inventory.held().item != about.item) return false;
    HappeningDetails details = about.details ? *about.details : HappeningDetails();
    details.stack = player->record.inventory.held();
    about.details = std::make_shared<HappeningDetails>(std::move(details));
    return true;
}

/// Brings a delivery up to date with the world. False if it is void.
bool refresh_delivery(World& world, Mailbox::Delivery& delivery) {
    auto* about = std::get_if<Happening>(&delivery.event);
    if (!about) return true;
    if (is_timer(delivery)) return begin_timer(world, *about);
    if (about->what == Happening::What::item_used || about->what == Happening::What::item_swung) {
        return add_held_stack(world, *about) || about->what == Happening::What::item_used;
    }
    if (!delivery.needs_block) return true;
    const Relocation way = follow(world, about->volume, about->cell);
    const Site site(world, way.to, way.apply(about->cell));
    if (&site.type() != (*world.content)[about->block].type) return false;
    std::tie(about->volume, about->cell, about->block, about->at) =
        std::tuple(site.volume, site.cell, site.state(), site.center());
    return true;
}

/// Gives a block back the scheduled tick that its mod will not hear of, so that it comes once the mod runs again.
void put_off(World& world, const Mailbox::Delivery& delivery, int ticks) {
    if (!is_scheduled_tick(delivery)) return;
    const auto& about = std::get<Happening>(delivery.event);
    const Relocation way = follow(world, about.volume, about.cell);
    Site site(world, way.to, way.apply(about.cell));
    if (&site.type() == (*world.content)[about.block].type) site.schedule(ticks);
}

/// In each save, so many tables are checked whose groups are not in memory and that have not just been asked for.
constexpr size_t tables_in_turn = 256;

/// The owners of the tables that a save looks at.
std::set<VolumeId> tables_to_check(const World& world, Mailbox& mailbox, bool is_exact) {
    std::set<VolumeId> owners = std::exchange(mailbox.tables_asked_for, {VolumeId::world});
    const auto& tables = mailbox.tables;
    auto next = tables.upper_bound(mailbox.last_table_checked);
    for (size_t left = is_exact ? tables.size() : std::min(tables.size(), tables_in_turn); left > 0; --left, ++next) {
        if (next == tables.end()) next = tables.begin();
        owners.insert(mailbox.last_table_checked = next->first);
    }
    if (is_exact || tables.size() <= tables_in_turn) return owners;
    for (const auto& [id, group] : world.groups) {
        if (tables.contains(id)) owners.insert(id);
    }
    return owners;
}

}  // namespace

std::optional<size_t> Dispatcher::stage_of_world(World& world) {
    auto& stages = scripts_.stages;
    for (size_t index = stages.size(); index-- > 0;) {
        if (stages[index] && &stages[index]->world() == &world) return index;
    }
    if (scripts_.is_scene) return std::nullopt;
    stages.push_back(std::make_unique<Stage>(world));
    return stages.size() - 1;
}

void Dispatcher::post(World& world, Mailbox::Delivery delivery) {
    const bool is_heard = !delivery.to.author->stopped || is_scheduled_tick(delivery);
    const std::optional<size_t> stage = is_heard ? stage_of_world(world) : std::nullopt;
    if (!stage) return;
    auto& [due, ticks_behind] = scripts_.stages[*stage]->mailbox.queues[delivery.to.author->rank];
    const auto* happening = std::get_if<Happening>(&delivery.event);
    if (happening && happening->what == Happening::What::tick && ticks_behind > 0) return;
    if (happening && happening->what == Happening::What::world_opened) {
        // Before all that loading the world has caused.
        const auto is_opening = [](const Mailbox::Delivery& each) {
            return each.event.index() == 0 && std::get<Happening>(each.event).what == Happening::What::world_opened;
        };
        due.insert(std::ranges::find_if_not(due, is_opening), std::move(delivery));
    } else if (due.size() < delivery_rules.most_waiting || !delivery.to.author->is_mod() ||
               is_scheduled_tick(delivery) || is_timer(delivery)) {
        due.push_back(std::move(delivery));
    } else {
        report(delivery.to, Error{"it does not keep up with its events, and misses some"});
    }
}

void Dispatcher::install(Registry& registry) {
    registry.listen<LuaTyped>(
        [this](World& world, LuaTyped& typed) { run_at_prompt(scripts_, stage_of_world(world), typed); });
    install_happenings(registry);
    install_rule_calls(registry);
    install_before_events(scripts_, registry);
    install_open_tables(registry);
    install_timers(registry);
    install_load_callbacks(*this, registry);
    install_scripted_forms(scripts_, registry);
    install_moving_scripts(scripts_, registry);
    install_structures(scripts_, registry);
    registry.listen<Happening>([this](World& world, Happening& happening) { hear(world, happening); });
    registry.listen<GroupEvent>([this](World& world, GroupEvent& event) { hear(world, event); });
}

void Dispatcher::hear(World& world, const GroupEvent& event) {
    if (!hears(event.what)) return;
    for (const Callback& listener : group_listeners.at(event.what)) post(world, {listener, event});
}

void Dispatcher::hear(World& world, const Happening& happening) {
    using enum Happening::What;
    const bool is_of_item = happening.what == item_used || happening.what == item_swung;
    std::shared_ptr<const HappeningDetails> details = happening.details;
    const auto send = [&](const Callback& callback, bool needs_block) {
        // The block is still there, and will not be when this is delivered.
        if (happening.what == block_broken && !details) {
            details = std::make_shared<HappeningDetails>(
                HappeningDetails{.data = table_bytes_of({world, happening.volume, happening.cell})});
        }
        Happening copy = happening;
        copy.details = details;
        post(world, {callback, std::move(copy), needs_block});
    };
    if (!own_callbacks.empty() && happening.what <= item_swung) {
        const Content& content = *world.content;
        const auto own = own_callbacks.find(
            {happening.what, is_of_item ? content[happening.item].name : content[happening.block].type->name});
        if (own != own_callbacks.end()) send(own->second, !is_of_item && happening.what != block_broken);
    }
    if (const auto found = listeners.find(happening.what); found != listeners.end()) {
        for (const Callback& listener : found->second) send(listener, false);
    }
}

void Dispatcher::watch_players(World& world, Mailbox& mailbox) {
    using enum Happening::What;
    for (const auto& [name, player] : world.players) {
        if (!player.online() && mailbox.present.empty()) continue;
        auto known = mailbox.present.find(name);
        if (known != mailbox.present.end() && (!player.online() || known->second.visit != player.visit)) {
            hear(world, Happening{player_left, name});
            mailbox.present.erase(std::exchange(known, mailbox.present.end()));
        }
        if (!player.online()) continue;
        const bool alive = player.record.health.alive();
        if (known == mailbox.present.end()) {
            known = mailbox.present.emplace(name, Mailbox::Presence{player.visit, alive}).first;
            hear(world, Happening{player_joined, name});
        }
        if (std::exchange(known->second.alive, alive) && !alive) {
            hear(world, Happening{.what = player_died, .player = name, .words = player.get<Survival>().death});
        }
        for (size_t& told = known->second.faults_told; player.is_operator && told < faults_.size(); ++told) {
            post_error(world, name, private_paths(faults_[told]));
        }
    }
}

void Dispatcher::act(World& world) {
    const std::optional<size_t> stage = stage_of_world(world);
    if (!stage) return;
    Mailbox& mailbox = scripts_.stages[*stage]->mailbox;
    if (!mailbox.has_begun) check_moving_scripts(scripts_, world);
    if (!std::exchange(mailbox.has_begun, true)) hear(world, Happening{Happening::What::world_opened});
    watch_players(world, mailbox);
    post_load_callbacks(*this, world);
    post_timers(*this, world);
    hear(world, Happening{Happening::What::tick});
    for (auto& [rank, queue] : mailbox.queues) work_off(world, *stage, queue);
    write_open_tables(world, TablesToWrite::asked_for);
    run_moving_scripts(scripts_, world, *stage);
}

void Dispatcher::finish(World& world) {
    const std::optional<size_t> stage = stage_of_world(world);
    if (!stage || !scripts_.stages[*stage]->mailbox.has_begun) return;
    Mailbox& mailbox = scripts_.stages[*stage]->mailbox;
    watch_players(world, mailbox);
    for (auto& [rank, queue] : mailbox.queues) {
        work_off(world, *stage, queue);
        for (const Mailbox::Delivery& unheard : std::exchange(queue.due, {})) put_off(world, unheard, 1);
    }
}

void Dispatcher::work_off(World& world, size_t stage, Mailbox::Queue& queue) {
    if (queue.due.empty()) return;
    const DeliveryRules& rules = delivery_rules;
    Author& author = *queue.due.front().to.author;
    author.lines = 0;
    random = Random(keyed(world.random_key(), fnv1a(author.name)));
    i64 last_step = scripts_.lua.steps_taken() + rules.steps_in_a_tick;
    const double end =
        thread_seconds() + (world.options.lockstep ? rules.seconds_in_lockstep : rules.seconds_in_a_tick);
    const auto may_go_on = [&] {
        return !author.is_mod() ||
               (!author.stopped && scripts_.lua.steps_taken() < last_step && thread_seconds() < end);
    };
    // What it causes now is told in the next tick.
    size_t left = queue.due.size();
    for (; left > 0 && may_go_on(); --left, last_step -= rules.steps_for_an_event) {
        Mailbox::Delivery delivery = std::move(queue.due.front());
        queue.due.pop_front();
        deliver(world, stage, delivery);
        if (author.stopped) put_off(world, delivery, rules.put_off_ticks);
    }
    queue.ticks_behind = left > 0 ? queue.ticks_behind + 1 : 0;
    if (queue.ticks_behind > rules.most_ticks_behind && !std::exchange(author.stopped, true)) {
        const Callback next = queue.due.front().to;
        report(next, fail("{}: it does not keep up with its events", scripts_.lua.place_of_function(next)));
    }
    if (!author.stopped) return;
    for (const Mailbox::Delivery& unheard : std::exchange(queue, {}).due) put_off(world, unheard, rules.put_off_ticks);
}

void Dispatcher::deliver(World& world, size_t stage, Mailbox::Delivery& delivery) {
    if (delivery.run) return delivery.run(world, stage);
    if (refresh_delivery(world, delivery)) {
        const Result<> done = scripts_.lua.call(delivery.to, {}, [&](Call& call) {
            give_handle(call, world_type, {stage});
            std::visit([&](const auto& event) { give_event(call, *scripts_.stages[stage], stage, event); },
                       delivery.event);
        });
        if (!done) report(delivery.to, done.error());
    }
    if (is_timer(delivery)) end_timer(world, std::get<Happening>(delivery.event), scripts_.lua.worker());
}

bool Dispatcher::ask(const Callback& hook, const std::function<void(Call&)>& give,
                     const std::function<void(const Call&)>& take) {
    if (hook.author->stopped) return false;
    const Result<> answered = scripts_.lua.call(hook, {.pure = true}, give, take);
    if (!answered) report(hook, answered.error());
    return static_cast<bool>(answered);
}

void Dispatcher::report(const Callback& callback, const Error& error) {
    Author& author = *callback.author;
    if (!author.is_mod()) {
        for (const auto& stage : scripts_.stages) {
            if (stage && !stage->fault) stage->fault = error;
        }
    } else if (author.stopped ||
               (author.faults.size() < delivery_rules.most_faults && author.faults.insert(error.message).second)) {
        announce(text("the mod {} {}: {}", author.name, author.stopped ? "is stopped" : "has failed", error.message));
    }
}

void Dispatcher::announce(const std::string& fault) {
    if (faults_.size() == delivery_rules.most_announced || std::ranges::count(faults_, fault) > 0) return;
    const std::string lines = printable_with_traceback(fault);
    for (const std::string_view line : split(lines, '\n')) log::error("{}", line);
    faults_.push_back(fault);
}

void Dispatcher::store(World& world, bool is_exact) {
    const std::optional<size_t> stage = stage_of_world(world);
    if (!stage) return;
    write_open_tables(world, is_exact ? TablesToWrite::all : TablesToWrite::also_some_others);
    lua_State* const state = scripts_.lua.worker();
    Mailbox& mailbox = scripts_.stages[*stage]->mailbox;
    for (const VolumeId id : tables_to_check(world, mailbox, is_exact)) {
        const auto entry = mailbox.tables.find(id);
        if (entry == mailbox.tables.end()) continue;
        Mailbox::Table& table = entry->second;
        if (!world.has_volume(id)) {
            luaL_unref(state, LUA_REGISTRYINDEX, table.reference);
            mailbox.tables.erase(entry);
            continue;
        }
        Call(state, nullptr).give_anchored(table.reference);
        SavedTable saved = save_table(state, table.stored);
        if (!saved.fault.empty()) {
            const std::optional<GroupSummary> summary = summary_of(world, id);
            announce(text("{}.{}", summary ? summary->kind + " group" : "world", saved.fault));
        }
        if (saved.bytes == table.stored) continue;
        // A table can be changed while its group is not in memory.
        const Result<Group*> group = load_group(world, id);
        if (!group) log::error("{}", group.error().message);
        if (id != VolumeId::world && (!group || !*group)) continue;
        (id == VolumeId::world ? world.record.data : (*group)->record.data) = table.stored = std::move(saved.bytes);
    }
}

std::vector<const ModCommand*> Dispatcher::commands() const {
    std::vector<const ModCommand*> list;
    list.reserve(added_commands.size());
    for (const auto& [name, command] : added_commands) list.push_back(&command.first);
    return list;
}

Result<std::string> Dispatcher::obey(World& world, std::string_view command, const Actor* player,
                                     std::span<const std::string_view> words) {
    const Callback& callback = added_commands.find(command)->second.second;
    const std::optional<size_t> stage = stage_of_world(world);
    if (!stage) return fail("the world is closed");
    if (callback.author->stopped) return fail("the mod {} is stopped", callback.author->name);
    Result<std::string> reply = std::string();
    const auto give = [&](Call& call) {
        give_handle(call, world_type, {*stage});
        player ? give_player(call, *scripts_.stages[*stage], *stage, player->record.name) : call.give_nil();
        call.give_table();
        for (const std::string_view word : words) {
            call.give(word);
            call.append();
        }
    };
    const Agent earlier = std::exchange(caller, player ? player->agent() : caller);
    const Result<> done = scripts_.lua.call(callback, {}, give, [&](const Call& answer) {
        const Value refusal = answer.arg(2, "its refusal");
        const std::string whole = (refusal.given() ? refusal : answer.arg(1, "its reply")).string("");
        std::string line;
        for (const std::string_view part : split(utf8_prefix(whole, delivery_rules.longest_reply), '\n')) {
            line += (line.empty() ? "" : "\n") + printable(part);
        }
        reply = refusal.given() ? Result<std::string>(Error{line}) : line;
    });
    caller = earlier;
    if (done) return reply;
    if (callback.author->is_mod()) report(callback, done.error());
    return player ? Error{printable_with_traceback(done.error().message)} : done.error();
}

}  // namespace unmoor::lua

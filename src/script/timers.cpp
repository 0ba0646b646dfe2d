#include "script/timers.hpp"

#include "script/api_rules.hpp"
#include "script/stack_tables.hpp"

namespace unmoor::lua {
namespace {

struct TimerLimits {
    /// Of one mod.
    size_t most_waiting = 100'000;
    /// Of a world. They are part of its record, which is encoded once a second.
    size_t most_saved = 10'000;
    size_t key_bytes = 100;
    size_t data_bytes = 1024;
};
constexpr TimerLimits timer_limits;

/// A component of the world.
struct WaitingTimers {
    struct Timer {
        Callback callback;
        u64 due = 0;
        /// 0 for one that runs once.
        u64 period = 0;
        /// It is among its mod's events, or running, so its function must be kept.
        bool is_posted = false;
        bool is_over = false;
    };
    std::map<u64, Timer> by_id;
    /// Due ticks and ids of those that are not posted.
    std::set<std::pair<u64, u64>> queue;
    std::map<const Author*, size_t> counts;
    u64 last_id = 0;

    void forget(u64 id, lua_State* state) {
        const Timer timer = by_id.extract(id).mapped();
        queue.erase({timer.due, id});
        --counts[timer.callback.author];
        Call(state, nullptr).release(timer.callback.reference);
    }
};

struct SavedTimer {
    std::string name;
    std::string key;
    u64 due = 0;
    u64 period = 0;
    std::string data;
    bool is_posted = false;

    auto identity() const { return std::tie(name, key); }
    UNMOOR_FIELDS(name, key, due, period, data)
};

/// A component of the world.
struct SavedTimers {
    static constexpr std::string_view component_name = "timers";

    /// In order of name and key.
    std::vector<SavedTimer> all;
    /// None needs posting before this tick.
    u64 earliest = 0;

    std::vector<SavedTimer>::iterator place_of(const SavedTimer& like) {
        return std::ranges::lower_bound(all, like.identity(), {}, &SavedTimer::identity);
    }
    /// The end if there is none.
    std::vector<SavedTimer>::iterator find(const SavedTimer& like) {
        const auto place = place_of(like);
        return place != all.end() && place->identity() == like.identity() ? place : all.end();
    }
    bool is_plausible() const { return std::ranges::is_sorted(all, {}, &SavedTimer::identity); }

    UNMOOR_TAGGED(1, all)
};

World& world_of_timers(const Call& call) {
    return stage_of(call, self_of(call, world_type)).world();
}

int start_waiting_timer(Call& call, bool repeats) {
    World& world = world_of_timers(call);
    Interpreter& interpreter = scene_of(call).lua;
    auto& timers = world.get<WaitingTimers>();
    const auto ticks = static_cast<u64>(call.arg(2, "ticks").integer(repeats ? 1 : 0, INT32_MAX));
    size_t& count = timers.counts[&interpreter.author()];
    if (count == timer_limits.most_waiting) throw ScriptError("at most 100,000 timers may wait");
    const Callback callback = interpreter.keep(call.arg(3, "callback"));
    const u64 id = ++timers.last_id;
    ++count;
    timers.by_id[id] = {callback, world.record.tick + ticks, repeats ? ticks : 0};
    timers.queue.emplace(world.record.tick + ticks, id);
    return give_handle(call, timer_type, {self_of(call, world_type).stage, id});
}

int cancel_waiting_timer(Call& call) {
    const Handle& handle = self_of(call, timer_type);
    auto& timers = stage_of(call, handle).world().get<WaitingTimers>();
    const auto found = timers.by_id.find(handle.id);
    if (found == timers.by_id.end() || std::exchange(found->second.is_over, true)) return call.give(false);
    if (!found->second.is_posted) timers.forget(handle.id, call.state());
    return call.give(true);
}

int register_saved_timer(Call& call) {
    SceneState& scene = scene_of(call);
    const std::string name = name_to_register(call);
    if (name.size() > timer_limits.key_bytes) {
        call.arg(1, "name").reject(text("at most {} bytes", timer_limits.key_bytes));
    }
    if (!scene.dispatcher.timer_callbacks.try_emplace(name, scene.lua.keep(call.arg(2, "callback"))).second) {
        throw ScriptError(text("there is a timer \"{}\" already", name));
    }
    return 0;
}

SavedTimer saved_timer_named(const Value& name, const Value& key) {
    if (key.string("").size() > timer_limits.key_bytes) key.reject(text("at most {} bytes", timer_limits.key_bytes));
    return {name.string(), key.string("")};
}

int start_saved_timer(Call& call) {
    World& world = world_of_timers(call);
    const Value name = call.arg(2, "name");
    if (!scene_of(call).dispatcher.timer_callbacks.contains(name.string())) {
        name.reject("a name that was given to unmoor.register_timer");
    }
    const Value options = call.arg(4, "options").options({"key", "data", "repeats"});
    const bool repeats = options["repeats"].boolean();
    const auto ticks = static_cast<u64>(call.arg(3, "ticks").integer(repeats ? 1 : 0, INT32_MAX));
    SavedTimer timer = saved_timer_named(name, options["key"]);
    timer.due = world.record.tick + ticks;
    timer.period = repeats ? ticks : 0;
    timer.data = saved_bytes_of(call, options["data"], timer_limits.data_bytes);
    auto& timers = world.get<SavedTimers>();
    timers.earliest = std::min(timers.earliest, timer.due);
    if (const auto known = timers.find(timer); known != timers.all.end()) {
        *known = std::move(timer);
    } else if (timers.all.size() < timer_limits.most_saved) {
        const auto place = timers.place_of(timer);
        scene_of(call).lua.spend(timers.all.end() - place);
        timers.all.insert(place, std::move(timer));
    } else {
        throw ScriptError("a world saves at most 10,000 timers");
    }
    return 0;
}

int stop_saved_timer(Call& call) {
    auto& timers = world_of_timers(call).get<SavedTimers>();
    const auto found = timers.find(saved_timer_named(call.arg(2, "name"), call.arg(3, "key")));
    if (found == timers.all.end()) return call.give(false);
    timers.all.erase(found);
    return call.give(true);
}

int ticks_left_of_saved_timer(Call& call) {
    World& world = world_of_timers(call);
    auto& timers = world.get<SavedTimers>();
    const auto found = timers.find(saved_timer_named(call.arg(2, "name"), call.arg(3, "key")));
    if (found == timers.all.end()) return call.give_nil();
    return call.give(static_cast<i64>(found->due - std::min(found->due, world.record.tick)));
}

void post_saved_timers(Dispatcher& dispatcher, World& world) {
    auto& timers = world.get<SavedTimers>();
    if (world.record.tick < timers.earliest) return;
    timers.earliest = UINT64_MAX;
    std::vector<const SavedTimer*> due;
    for (SavedTimer& timer : timers.all) {
        if (timer.due > world.record.tick) {
            timers.earliest = std::min(timers.earliest, timer.due);
        } else if (!std::exchange(timer.is_posted, true)) {
            due.push_back(&timer);
        }
    }
    std::ranges::stable_sort(due, {}, &SavedTimer::due);
    // One whose mod is missing or stopped stays as it is, and comes when the world is next opened with that mod.
    for (const SavedTimer* timer : due) {
        const auto callback = dispatcher.timer_callbacks.find(timer->name);
        if (callback == dispatcher.timer_callbacks.end()) continue;
        Happening happening{.what = Happening::What::saved_timer};
        happening.details =
            std::make_shared<HappeningDetails>(HappeningDetails{.timer = timer->name, .key = timer->key});
        dispatcher.post(world, {callback->second, std::move(happening)});
    }
}

}  // namespace

void install_timers(Registry& registry) {
    registry.add_component<SavedTimers>();
}

void post_timers(Dispatcher& dispatcher, World& world) {
    auto& timers = world.get<WaitingTimers>();
    while (!timers.queue.empty() && timers.queue.begin()->first <= world.record.tick) {
        const u64 id = timers.queue.extract(timers.queue.begin()).value().second;
        WaitingTimers::Timer& timer = timers.by_id.at(id);
        timer.is_posted = true;
        dispatcher.post(world, {timer.callback, Happening{.what = Happening::What::timer, .timer = id}});
    }
    post_saved_timers(dispatcher, world);
}

bool begin_timer(World& world, Happening& timer) {
    if (timer.what == Happening::What::timer) {
        WaitingTimers::Timer& waiting = world.get<WaitingTimers>().by_id.at(timer.timer);
        return !std::exchange(waiting.is_over, waiting.is_over || waiting.period == 0);
    }
    auto& timers = world.get<SavedTimers>();
    const auto saved = timers.find({timer.details->timer, timer.details->key});
    // It has been stopped or started anew.
    if (saved == timers.all.end() || !std::exchange(saved->is_posted, false)) return false;
    timer.details = std::make_shared<HappeningDetails>(
        HappeningDetails{.data = saved->data, .timer = saved->name, .key = saved->key});
    if (saved->period == 0) {
        timers.all.erase(saved);
    } else {
        saved->due = std::max(saved->due + saved->period, world.record.tick + 1);
        timers.earliest = std::min(timers.earliest, saved->due);
    }
    return true;
}

void end_timer(World& world, const Happening& timer, lua_State* state) {
    if (timer.what != Happening::What::timer) return;
    auto& timers = world.get<WaitingTimers>();
    WaitingTimers::Timer& waiting = timers.by_id.at(timer.timer);
    if (waiting.is_over) return timers.forget(timer.timer, state);
    waiting.is_posted = false;
    waiting.due = std::max(waiting.due + waiting.period, world.record.tick + 1);
    timers.queue.emplace(waiting.due, timer.timer);
}

std::span<const Function> timer_functions() {
    static constexpr Function functions[]{{"register_timer", register_saved_timer}};
    return functions;
}

std::span<const Function> timing_methods() {
    static constexpr Function functions[]{
        {"after", [](Call& call) { return start_waiting_timer(call, false); }},
        {"every", [](Call& call) { return start_waiting_timer(call, true); }},
        {"start_timer", start_saved_timer},
        {"stop_timer", stop_saved_timer},
        {"timer", ticks_left_of_saved_timer},
    };
    return functions;
}

std::span<const Function> timer_methods() {
    static constexpr Function functions[]{{"cancel", cancel_waiting_timer}};
    return functions;
}

}  // namespace unmoor::lua

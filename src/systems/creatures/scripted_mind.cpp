#include "systems/creatures/scripted_mind.hpp"

namespace unmoor {
namespace {

/// A mind that falls behind misses the oldest of more events than this.
constexpr size_t most_mind_events = 32;
constexpr u64 ticks_per_look = 10;

void notice_newcomers(World& world, Actor& creature, const MindRule& rule) {
    std::vector<ActorId> seen;
    for (const Actor* other :
         look_around(world, creature, filter_of(*world.content, rule.notices).value_or(ActorFilter()))) {
        seen.push_back(other->record.id);
        if (std::ranges::count(creature.get<MindState>().in_sight, other->record.id) > 0) continue;
        tell_mind(world, creature, {.what = MindEvent::What::seen, .other = other->record.id});
    }
    creature.get<MindState>().in_sight = std::move(seen);
}

void await_script(World& world, const Actor& creature, MindState& state) {
    if (state.events.empty() || std::exchange(state.is_waiting, true)) return;
    world.get<WaitingMinds>().creatures.push_back(creature.record.id);
}

}  // namespace

bool MindState::is_plausible() const {
    return events.size() <= most_mind_events && std::ranges::all_of(events, [](const MindEvent& event) {
               return raw(event.what) < MindEvent::kinds && raw(event.move) < move_names.size() &&
                      raw(event.failure) < move_failure_names.size();
           });
}

const std::string& mind_name_of(const World& world, const Actor& creature) {
    const auto* state = creature.find<MindState>();
    return state && !state->name.empty() ? state->name : (*world.content)[creature.record.kind].mind;
}

const MindRule* mind_rule_of(const World& world, const Actor& creature) {
    const std::string& name = mind_name_of(world, creature);
    if (name.empty()) return nullptr;
    const auto& rules = world.registry.get<MindRegistry>().all;
    const auto found = rules.find(name);
    return found == rules.end() ? nullptr : &found->second;
}

std::optional<ActorFilter> filter_of(const Content& content, std::span<const std::string> names) {
    ActorFilter filter;
    for (const std::string& name : names) {
        if (name == "player") {
            filter.players = true;
        } else if (name == "creature") {
            filter.all_creatures = true;
        } else if (const std::optional<EntityKind> kind = content.find_entity_kind(name)) {
            filter.kinds.push_back(*kind);
        } else {
            return std::nullopt;
        }
    }
    return filter;
}

void tell_mind(World& world, Actor& creature, const MindEvent& event) {
    const MindRule* rule = mind_rule_of(world, creature);
    if (!rule || !rule->hears[raw(event.what)]) return;
    auto& state = creature.get<MindState>();
    const bool is_thought = event.what == MindEvent::What::think;
    if (is_thought && std::ranges::count(state.events, event.what, &MindEvent::what) > 0) return;
    if (state.events.size() == most_mind_events) state.events.erase(state.events.begin());
    state.events.push_back(event);
    await_script(world, creature, state);
}

void tick_mind(World& world, Actor& creature, const MindRule& rule) {
    auto& state = creature.get<MindState>();
    // Events that were saved with it.
    await_script(world, creature, state);
    if (!creature.active()) return;
    const bool begins = !std::exchange(state.has_begun, true);
    if (begins) tell_mind(world, creature, {.what = MindEvent::What::spawn});
    // Going by the id spreads the creatures over the ticks.
    const u64 beat = world.record.tick + raw(creature.record.id);
    if (begins || beat % static_cast<u64>(rule.interval) == 0) {
        tell_mind(world, creature, {.what = MindEvent::What::think});
    }
    if (rule.hears[raw(MindEvent::What::seen)] && beat % ticks_per_look == 0) notice_newcomers(world, creature, rule);
}

}  // namespace unmoor

#pragma once

#include <bitset>

#include "systems/creatures/moves.hpp"
#include "systems/creatures/senses.hpp"

// A creature whose mind is a script. The simulation notes what it has to think about, and the script is asked at the
// end of the tick. What is still to be told is saved with the creature.
namespace unmoor {

struct MindEvent {
    enum class What : u8 { spawn, think, hurt, died, seen, arrived, failed, used };
    static constexpr size_t kinds = 8;

    What what{};
    MoveKind move{};
    MoveFailure failure{};
    /// Who hurt or used it, whom it has seen, or whom its move was about.
    ActorId other{};
    double points = 0.0;

    UNMOOR_FIELDS(what, move, failure, other, points)
};

struct MindRule {
    /// Ticks from one thought to the next.
    int interval = ticks_per_second;
    /// By `MindEvent::What`.
    std::bitset<MindEvent::kinds> hears;
    /// Whose coming into sight it is told of: "player", "creature", or the name of a kind.
    std::vector<std::string> notices;
};

/// A component of the registry.
struct MindRegistry {
    std::map<std::string, MindRule, std::less<>> all;
};

/// A component of a creature.
struct MindState {
    static constexpr std::string_view component_name = "mind";

    /// Empty for that of its kind.
    std::string name;
    bool has_begun = false;
    /// The oldest is first.
    std::vector<MindEvent> events;
    std::vector<ActorId> in_sight;
    /// Not saved: it is among the `WaitingMinds`.
    bool is_waiting = false;

    bool is_plausible() const;

    UNMOOR_TAGGED(1, name, 2, has_begun, 3, events, 4, in_sight)
};

/// A component of the world: the creatures that have events, those that have waited longest first.
struct WaitingMinds {
    std::deque<ActorId> creatures;
};

/// Empty if it has the engine's own mind.
const std::string& mind_name_of(const World& world, const Actor& creature);
/// Null unless it has a mind that a script has registered.
const MindRule* mind_rule_of(const World& world, const Actor& creature);
/// None if a name is neither "player", "creature" nor that of a kind of entity.
std::optional<ActorFilter> filter_of(const Content& content, std::span<const std::string> names);

/// Does nothing unless its mind hears of that.
void tell_mind(World& world, Actor& creature, const MindEvent& event);
/// Notes whether it is time to think, and who has come into sight.
void tick_mind(World& world, Actor& creature, const MindRule& rule);

}  // namespace unmoor

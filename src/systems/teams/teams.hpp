#pragma once

#include "world/world.hpp"

// Teams of players, and the spawns that a team or a player is given.
namespace unmoor {

struct Team {
    static constexpr u32 white = 0xffffff;

    std::string name;
    /// Of its members' name tags, as 0xRRGGBB.
    u32 colour = white;
    /// Whether its members can harm each other.
    bool friendly_fire = false;
    std::optional<Footing> spawn;

    UNMOOR_FIELDS(name, colour, friendly_fire, spawn)
};

/// A component of the world.
struct Teams {
    static constexpr std::string_view component_name = "teams";

    /// In order of name.
    std::vector<Team> all;

    /// Null if there is none.
    const Team* find(std::string_view name) const;
    bool is_plausible() const;

    UNMOOR_TAGGED(1, all)
};

/// A component of a player.
struct TeamMember {
    static constexpr std::string_view component_name = "team_member";

    /// Empty for none.
    std::string team;
    /// Their own, which goes before the team's.
    std::optional<Footing> spawn;

    bool is_plausible() const { return !spawn || is_in_range(spawn->feet.xyz); }

    UNMOOR_TAGGED(1, team, 2, spawn)
};

/// Null for a player who is in none.
const Team* team_of(const World& world, const Actor& player);
/// Fails if they are two of a team whose members cannot harm each other.
Result<> check_friendly_fire(const World& world, const Actor& attacker, const Actor& victim);
/// The player's own spawn, or else their team's. One on a group that is gone does not count.
std::optional<Footing> given_spawn(const World& world, const Actor& player);

void install_teams(Registry& registry);

}  // namespace unmoor

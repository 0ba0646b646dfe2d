#pragma once

#include "world/world.hpp"

// How players stand to one another, and who is near a ship.
namespace unmoor {

/// Whether that is the owner, or shares their claims.
bool trusts(const World& world, const std::string& owner, const std::string& name);
/// The same, or an operator who is here.
bool permits(const World& world, const std::string& owner, const std::string& name);
/// Whether both have let their ships be damaged by other players.
bool are_fighting(const World& world, const std::string& first, const std::string& second);

/// Who is near a place that is a player's.
struct Company {
    /// The owner, or one who shares their claims.
    bool crew = false;
    /// Anyone else but an operator or a willing foe, also for a while after they have left the server.
    bool strangers = false;

    /// Fire, lava, sand and wreckage name no culprit. They are taken for accidents only where no stranger could be one.
    bool allows_accidents() const { return crew && !strangers; }
};
Company company_near(const World& world, const std::string& owner, const WorldBounds& place);

/// Keeps `Claims::present`, once in each tick.
void note_present_players(World& world);

}  // namespace unmoor

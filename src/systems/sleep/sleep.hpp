#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

namespace rule {
constexpr Rule day_cycle{"day_cycle", 1};
}  // namespace rule

/// A component of a player.
struct Sleep {
    static constexpr std::string_view component_name = "sleep";

    /// Where they come back to, if a bed is still under it.
    std::optional<Footing> bed;
    /// The tick at which they fell asleep, and where.
    std::optional<u64> asleep_since;
    Footing lay_down_at;

    bool is_plausible() const { return !bed || is_in_range(bed->feet.xyz); }

    UNMOOR_TAGGED(1, bed)
};

/// Makes a bed the player's place to come back to, and in the dark lets them sleep in it.
bool lie_down(Site& site, Actor& player);
/// Moves the clock on. Once everyone has slept for a moment, it is morning.
void pass_time(World& world);
/// On or beside the player's bed, if that is still there and has room.
Result<std::optional<Footing>> bedside(World& world, const Actor& player);

void install_sleep(Registry& registry);

}  // namespace unmoor

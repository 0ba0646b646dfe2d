#pragma once

#include "world/world.hpp"

namespace unmoor {

namespace behaviour {
constexpr Behaviour scripted_use{"scripted_use"};
constexpr Behaviour scripted_change{"scripted_change"};
constexpr Behaviour scripted_growth{"scripted_growth"};
}  // namespace behaviour

/// An event of the world's stream as Lua is told of it. Each sort fills in only what it has.
struct Happening {
    enum class What : u8 {
        block_placed,
        block_broken,
        block_used,
        block_changed,
        random_tick,
        scheduled_tick,
        item_used,
        explosion,
        entity_died,
        player_said,
        player_joined,
        player_left,
        player_died,
        world_opened,
        tick,
    };
    What what{};
    /// Whose doing it is; empty for nobody's.
    std::string player;
    VolumeId volume{};
    Cell cell;
    StateId block{};
    std::optional<WorldPos> at;
    ItemId item{};
    ActorId entity{};
    double radius = 0.0;
    std::string words;
};

/// Declares the behaviours of scripted blocks, and the listeners that put a `Happening` on the stream for each event
/// that Lua can hear of.
void install_happenings(Registry& registry);

}  // namespace unmoor

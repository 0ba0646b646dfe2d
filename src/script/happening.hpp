#pragma once

#include "world/world.hpp"

namespace unmoor {

namespace behaviour {
constexpr Behaviour scripted_use{"scripted_use"};
constexpr Behaviour scripted_change{"scripted_change"};
constexpr Behaviour scripted_growth{"scripted_growth"};
}  // namespace behaviour

/// The parts of a `Happening` that few sorts have.
struct HappeningDetails {
    /// What the player holds.
    ItemStack stack;
    /// The saved table of a block that is gone, or of a timer.
    std::optional<std::string> data;
    /// Of a swing: the cell on the near side of the block, or the player whom it meets.
    std::optional<Cell> before;
    std::string target;
    std::vector<VolumeId> groups;
    /// Of a saved timer.
    std::string timer;
    std::string key;
    /// Of a click from a seat: "left" or "right".
    std::string_view button;
    /// Of a projectile's hit, which also has `data`, and `before` or `target` as a swing does.
    struct Shot {
        ActorId projectile{};
        EntityKind kind{};
        ActorId owner{};
        bool has_hurt = false;
    };
    std::optional<Shot> shot;
};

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
        item_swung,
        block_loaded,
        island_loaded,
        timer,
        saved_timer,
        explosion,
        projectile_hit,
        seat_clicked,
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
    /// The id of a timer that is not saved.
    u64 timer = 0;
    /// May be null.
    std::shared_ptr<const HappeningDetails> details;
};

/// Declares the behaviours of scripted blocks, and the listeners that put a `Happening` on the stream for each event
/// that Lua can hear of.
void install_happenings(Registry& registry);

}  // namespace unmoor

#pragma once

#include "model/hud_element.hpp"
#include "world/world.hpp"

namespace unmoor {

/// A component of the world, whose elements every player sees, and of a player, whose own go before those with the same
/// id. Neither is saved, and a player's is emptied when they leave.
struct HudBoard {
    HudElements elements;
    /// Counts the changes.
    u64 revision = 0;

    /// Adds or replaces an element. Fails if it is malformed, or one too many.
    Result<> set(const World& world, HudElement element);
    void remove(const std::string& id) { revision += elements.erase(id); }
};

/// Removes elements whose time is up, and keeps markers with what they follow.
void install_hud_boards(Registry& registry);

}  // namespace unmoor

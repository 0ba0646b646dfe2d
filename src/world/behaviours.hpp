#pragma once

#include "model/menu.hpp"
#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// The rules of blocks that need time, items or players. Each call runs the callbacks of the block's behaviours, in
// the order that its data lists them. None knows whether its block is in the world or on a group.

/// The cells this near to a block are loaded when it is ticked.
constexpr int behaviour_reach = 6;

/// The registry's rows for a block's behaviours.
inline std::span<const BlockBehaviour* const> behaviours_of(const World& world, const BlockType& type) {
    return world.block_behaviours[raw((*world.content)[type.first_state].block)];
}

/// Whether any behaviour of a block has that callback or flag.
template <class Member>
bool has_any(const World& world, const BlockType& type, Member BlockBehaviour::* which) {
    return std::ranges::any_of(behaviours_of(world, type),
                               [&](const BlockBehaviour* row) { return static_cast<bool>(row->*which); });
}
/// A quick test of whether a random tick could do anything.
bool is_restless(const Site& site);
/// Whether a later one could do anything, even if nothing near it changes.
bool on_random_tick(Site& site);
void on_scheduled_tick(Site& site);
void on_neighbour_changed(Site& site, Face side);
/// It was put here by a player, a script or a rule.
void on_arrival(Site& site);
/// Whether the block took the right click.
bool on_used(Site& site, Actor& player);
/// Whether bone meal did anything.
bool on_fertilise(Site& site);

int slot_count(const Registry& registry, const BlockType& type);
inline int slot_count(const World& world, const BlockType& type) {
    return slot_count(world.registry, type);
}
/// The screen that a right click on it opens.
std::optional<MenuKind> menu_of(const World& world, const BlockType& type);

}  // namespace unmoor

#pragma once

#include "world/world.hpp"

namespace unmoor {

// Small pieces that a blast, a collapse or an impact broke off.

namespace rule {
constexpr Rule debris_blocks{"debris_blocks", 3, 4096};
constexpr Rule debris_lifetime{"debris_lifetime", 1200, 1'000'000'000};
constexpr Rule max_awake_debris{"max_awake_debris", 500, 100'000};
constexpr Rule stray_lifetime{"stray_lifetime", 12'000, 1'000'000'000};
}  // namespace rule

/// A component of the world: the groups in memory that are not meant to last.
struct DebrisLists {
    std::set<VolumeId> awake_debris;
    /// With the tick at which each fell asleep. An entry may be out of date.
    std::set<std::pair<u64, VolumeId>> sleeping_debris;
    std::set<std::pair<u64, VolumeId>> sleeping_strays;
};

/// Whether one more may be awake, besides that many which are about to be made.
bool has_room_for_debris(const World& world, i64 coming = 0);
/// Ends those that have slept for long enough, unless they hold items.
void crumble_debris(World& world);

/// Whether any block of it has an item in it.
bool holds_items(const Grid& grid);

void install_debris(Registry& registry);

}  // namespace unmoor

#pragma once

#include "world/site.hpp"

namespace unmoor {

// The callbacks that `plants.cpp` registers, by the file that they are in.

namespace behaviour {
constexpr Behaviour farmland{"farmland"};
constexpr Behaviour sapling{"sapling"};
}  // namespace behaviour

/// Plants grow in this much light, from the sky or from blocks.
inline bool is_bright(const Site& site) {
    const Light light = site.light();
    return std::max(light.sky(), light.block()) >= 9;
}

// farming.cpp
bool is_unripe(const Site& site);
bool grow_crop(Site& site);
bool hasten_crop(Site& site);
bool can_grow_taller(const Site& site);
bool grow_stalk(Site& site);
bool soak_farmland(Site& site);

// trees.cpp
/// In place of the block that is there. False if there is no room, or no such kind.
bool grow_tree(Site& site, const std::string& kind);
bool grow_sapling(Site& site);
bool hasten_sapling(Site& site);
void loosen_leaves(Site& site, Face side);
void decay_leaves(Site& site);

// ground.cpp
bool can_green(const Site& site);
bool spread_turf(Site& site);
bool is_smothered(const Site& site);
bool smother_turf(Site& site);
bool melt_ice(Site& site);
bool thaw_snow(Site& site);
bool oxidise(Site& site);

}  // namespace unmoor

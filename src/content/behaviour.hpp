#pragma once

#include <array>
#include <string_view>

#include "base/types.hpp"

namespace unmoor {

/// What a block does, as data names it. `sim/behaviours/table.cpp` has a row of callbacks for each.
enum class Behaviour : u8 {
    connects,
    corners,
    opens,
    hinged,
    tall,
    rails,
    doubles,
    layers,
    falls,
    crop,
    stalk,
    farmland,
    sapling,
    soil,
    turf,
    leaves,
    trunk,
    melts,
    thaws,
    ages,
    bed,
    sign,
    storage,
    workbench,
    furnace,
    campfire,
    cauldron,
    helm,
    pump,
    fire,
    cannon,
    seat,
    gear,
    bearing,
    winch,
    anchor,
};

constexpr std::array<std::string_view, 36> behaviour_names{
    "connects", "corners", "opens",    "hinged",  "tall",    "rails",     "doubles", "layers",   "falls",
    "crop",     "stalk",   "farmland", "sapling", "soil",    "turf",      "leaves",  "trunk",    "melts",
    "thaws",    "ages",    "bed",      "sign",    "storage", "workbench", "furnace", "campfire", "cauldron",
    "helm",     "pump",    "fire",     "cannon",  "seat",    "gear",      "bearing", "winch",    "anchor",
};

}  // namespace unmoor

#pragma once

#include <array>
#include <vector>

#include "base/fields.hpp"

namespace unmoor {

/// Statistics are saved by position, so new ones go at the end.
enum class Statistic : u8 {
    seconds_played,
    metres_walked,
    metres_swum,
    metres_flown,
    jumps,
    blocks_mined,
    blocks_placed,
    items_crafted,
    meals,
    damage_dealt,
    damage_taken,
    kills,
    deaths,
};
constexpr std::array<std::string_view, 13> statistic_names{
    "seconds_played", "metres_walked", "metres_swum",  "metres_flown", "jumps", "blocks_mined", "blocks_placed",
    "items_crafted",  "meals",         "damage_dealt", "damage_taken", "kills", "deaths",
};

/// What a player has done in one world.
struct Statistics {
    std::vector<double> totals;

    double operator[](Statistic which) const { return raw(which) < totals.size() ? totals[raw(which)] : 0.0; }
    void add(Statistic which, double amount = 1.0) {
        if (raw(which) >= totals.size()) totals.resize(raw(which) + 1);
        totals[raw(which)] += amount;
    }

    UNMOOR_FIELDS(totals)
};

}  // namespace unmoor

#pragma once

#include "model/waves.hpp"
#include "world/world.hpp"

// What is built in the sea shelters it as land does: a quay, the walls of a pool, or a moored ship.
namespace unmoor {

/// A square between four nodes of the exposure, named by the first of them.
struct SeaSquare {
    i32 x = 0;
    i32 z = 0;

    auto operator<=>(const SeaSquare&) const = default;
    UNMOOR_FIELDS(x, z)
};

struct Breakwater {
    SeaSquare square;
    /// Built blocks stand in the surface there now.
    bool stands = false;
    /// How much it counts as land, in 255ths. This creeps toward all or nothing, so that the waves never jump.
    u8 firmness = 0;

    UNMOOR_FIELDS(square, stands, firmness)
};

/// A component of the world.
struct Breakwaters {
    static constexpr std::string_view component_name = "breakwaters";

    /// In order of square.
    std::vector<Breakwater> all;
    /// False while each has the firmness that it will keep.
    bool is_easing = false;

    u8 firmness_at(SeaSquare square) const;
    bool is_plausible() const { return std::ranges::is_sorted(all, {}, &Breakwater::square); }

    UNMOOR_TAGGED(1, all, 2, is_easing)
};

/// Looks again at the squares that a box of the terrain touches, if it includes the sea's surface.
void review_breakwaters(World& world, const CellBox& box);
/// Call it once a tick. Returns the squares whose firmness has changed.
std::vector<SeaSquare> ease_breakwaters(World& world);

}  // namespace unmoor

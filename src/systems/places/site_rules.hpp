#pragma once

#include <functional>

#include "content/json.hpp"
#include "model/build_turn.hpp"
#include "terrain/nature.hpp"

// Where a kind of structure may stand. All of this follows from the generator alone, and may run on any thread.
namespace unmoor {

enum class SiteGround : u8 { land, shore, seabed, water, underground, sky };

/// The `where` of a structure, as `docs/mod-places.md` describes it.
struct SiteRules {
    SiteGround on = SiteGround::land;
    /// Empty for any.
    std::vector<std::string> biomes;
    Range heights = any_height;
    Range depths{1, 256};
    /// From the world's origin.
    Range distances{0, 100'000'000};
    /// The most by which the ground within the radius may differ in height.
    int slope = 1024;
    /// Underground and in the sky, the least distance from the surface.
    int clearance = 0;
    /// The side of the squares that each hold one site at most. It is a whole number of columns.
    int spacing = 0;
    double chance = 1.0;
    int tries = 24;
    /// The least distance from the generator's spawn, and from another site of the kind.
    int from_spawn = 0;
    int apart = 0;
    /// On a shore or at sea: a ship can get at least so far away from it.
    int open_sea = 0;

    /// The structure keeps within this many cells of its origin along x and z.
    int radius = 16;
    bool clears_trees = false;

    /// How far from its origin it can change anything: a tree that it displaces reaches further, and so does a spring.
    int reach() const { return radius + 1 + (clears_trees ? 2 * TreeKind::max_reach : 0); }
};

/// `clears_trees` overrules what is usual on that ground.
Result<SiteRules> read_site_rules(const Json& where, int radius, std::optional<bool> clears_trees);

struct SitePlace {
    /// On land and on the seabed, the first cell over the ground. On a shore and on water, the first over the sea.
    Cell origin;
    /// On a shore, the quarter turns that bring north round to the sea.
    u8 seaward = 0;
};

/// Looks for a place in a square, whose x and z count in spacings. All of its reach lies inside the square.
std::optional<SitePlace> find_site_place(const Generator& generator, const SiteRules& rules, Cell square, u64 key,
                                         const std::function<Cell()>& spawn);

}  // namespace unmoor

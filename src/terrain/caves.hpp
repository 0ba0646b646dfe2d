#pragma once

#include "terrain/lattice.hpp"
#include "terrain/noise.hpp"

// Tunnels run where two fields are both near zero; caverns open where a third is high. Far below them, apart, lies the
// underworld: one hall, broken by pillars, over a sea of lava.
namespace unmoor {

struct CaveRules {
    /// The caves and the underworld are filled with lava under these heights. A level fill has no open side.
    int cave_lava = -124;
    int underworld_lava = -226;
    /// Solid rock around this height keeps the two apart.
    int divide = -152;
    int underworld_middle = -206;
    int underworld_half_height = 38;
};
constexpr CaveRules cave_rules;

constexpr bool is_under_lava(int y) {
    return y < (y < cave_rules.divide ? cave_rules.underworld_lava : cave_rules.cave_lava);
}

/// The two tunnel fields, the square of the tunnels' girth in their units, and the cavern field.
using CaveSample = glm::vec4;

CaveSample sample_caves(const Streams& streams, Knot knot);

/// False if no blend of samples that lie between these bounds is hollow.
bool may_be_hollow(CaveSample least, CaveSample most);

/// Returns a bit for each hollow cell of a line, from `y`, where `low` was sampled, up to the next knot. Caves narrow
/// toward `ceiling`, and stay under it.
unsigned hollow_cells(CaveSample low, CaveSample high, int y, float ceiling);

}  // namespace unmoor

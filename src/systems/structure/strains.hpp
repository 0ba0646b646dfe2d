#pragma once

#include "statics/structure.hpp"
#include "systems/structure/pile.hpp"
#include "systems/structure/verdict.hpp"

// What the judgements of groups and of the world have in common.
namespace unmoor {

/// A bond that is overloaded as built is made this many times as strong as it must be.
constexpr float brace_margin = 1.5F;
/// No brace is greater, so that it stays finite.
constexpr float max_brace = 1e20F;

/// The share of its strength that a block with that wear has left. One that is all but worn through has half.
inline float strength_left(float wear) {
    return 1.0F - 0.5F * wear;
}

/// Adds each load, times `share`, to the mass of the cube that it bears on.
void add_point_loads(statics::Structure& structure, std::span<const PointLoad> loads, double share = 1.0);

/// Puts the blocks that creak and those that are crushed into a verdict; and with `lists_all`, every block's strain.
void note_strains(const statics::Structure& structure, const statics::Failure& failure, bool lists_all,
                  Verdict& verdict);

}  // namespace unmoor

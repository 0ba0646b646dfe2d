#pragma once

#include <vector>

#include "base/pose.hpp"

namespace unmoor::statics {

// How a structure of unit cubes carries its weight. This knows positions, masses and strengths, and nothing of blocks,
// groups or worlds. Its calls are pure, and cost what the number of cubes does.

struct Cube {
    Cell cell;
    /// kg.
    float mass = 0.0F;
    /// A bond has that of its weaker cube. Stone's is 1.
    float strength = 1.0F;
    /// Multiplies the strength of the bonds that it rests by, without changing which way its weight goes.
    float brace = 1.0F;
    /// It rests on something outside the structure, which bears anything.
    bool supported = false;
};

/// Cubes are bonded across their faces, and across an edge or a corner where nothing lies between them.
struct Structure {
    static constexpr size_t max_cubes = size_t{1} << 23U;

    std::vector<Cube> cubes;
    /// Empty cells that no bond may cross.
    std::vector<Cell> cuts;
    /// Bonds between cubes that do not touch.
    std::vector<std::pair<Cell, Cell>> ties;
    /// Gravity in the grid's axes, as a multiple of the usual.
    Vec3 gravity{0.0, -1.0, 0.0};
};

/// What a bond of strength 1 bears under the usual gravity, in kg, and in kg·m for bending.
struct BondRules {
    float pressed = 600'000.0F;
    float sideways = 120'000.0F;
    float hanging = 60'000.0F;
    float bending = 120'000.0F;
    /// A bond that is pressed bears this many times the bending.
    float pressed_bending = 2.0F;
    /// A section that is so many cubes deep bears so many times the bending in each of its bonds, up to this.
    int max_depth = 16;
};
constexpr BondRules bond_rules;

/// For each cube, the load on the worst of the bonds that it rests by, as a share of what that bears. It is 0 for a
/// cube that is a support, or has no way to one.
std::vector<float> strains_in(const Structure& structure);

/// How a structure fails. Cubes are named by their place in its list.
struct Failure {
    /// What comes down in one piece.
    std::vector<std::vector<u32>> pieces;
    std::vector<u32> crushed;
    /// Every pair of cubes that touch or are tied, of which one is in a piece and the other is not in that piece.
    std::vector<std::pair<u32, u32>> cracks;
};

/// Breaks the worst bond on each overloaded way to the supports, and lets the weight find other ways, until what is
/// left holds. A structure with no support does not fail.
Failure failure_of(const Structure& structure);

}  // namespace unmoor::statics

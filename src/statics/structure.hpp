#pragma once

#include <vector>

#include "base/pose.hpp"

namespace unmoor::statics {

// Works out how a structure of unit cubes carries its weight. This layer knows positions, masses and strengths, and
// nothing of blocks, groups or worlds. Its functions are pure, and take time linear in the number of cubes.

struct Cube {
    Cell cell;
    /// kg.
    float mass = 0.0F;
    /// Relative to stone, which is 1. A bond has the strength of its weaker cube.
    float strength = 1.0F;
    /// Multiplies the strength of the bonds that the cube rests on. It does not change the paths that weight takes, so
    /// bracing can never make a build fail.
    float brace = 1.0F;
    /// True if the cube rests on something outside the structure, which bears any load.
    bool supported = false;
    /// True if the cube had a path to a support before the latest change. It then falls if it has none now.
    bool was_held = false;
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
    /// It is wreckage or has just been struck, and so breaks clean: no piece hangs on, or tears another off.
    bool breaks_clean = false;
};

/// What a bond of strength 1 bears under the usual gravity, in kg, and in kg·m for bending.
struct BondRules {
    float pressed = 600'000.0F;
    float sideways = 120'000.0F;
    float hanging = 60'000.0F;
    float bending = 120'000.0F;
    /// A bond under compression bears this many times the bending.
    float pressed_bending = 2.0F;
    /// Each bond of a cross-section that is n cubes deep bears n times the bending. This is the greatest n.
    int max_depth = 16;
};
constexpr BondRules bond_rules;

/// Returns each cube's strain: the load on the worst of the bonds that it rests on, as a fraction of what that bond
/// bears. It is 0 for a cube that is a support, or has no path to one.
std::vector<float> strains_in(const Structure& structure);

/// A piece that has broken off along one side hangs on there while it swings down.
struct Hinge {
    /// A cube of the piece, and the cube that stays beside it.
    u32 cube = 0;
    u32 holder = 0;
    /// The middle of the break's lower edge, in the grid, and the level direction of that edge.
    Vec3 point{0.0};
    Vec3 axis{0.0};
};

/// Describes how a structure fails. Cubes are given as indices into `Structure::cubes`.
struct Failure {
    /// Each entry lists cubes that fall together as one piece.
    std::vector<std::vector<u32>> pieces;
    std::vector<u32> crushed;
    std::vector<Hinge> hinges;
    /// Every pair of cubes that touch or are tied, of which one is in a piece and the other is not in that piece.
    std::vector<std::pair<u32, u32>> cracks;
    /// As `strains_in` gives them, before anything broke.
    std::vector<float> strains;
};

/// Breaks the worst bond on each overloaded path to the supports and lets the weight find other paths, for at most four
/// rounds. What is still overloaded then falls with all that it bears. A structure with no support does not fail.
Failure failure_of(const Structure& structure);

}  // namespace unmoor::statics

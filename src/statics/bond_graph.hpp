#pragma once

#include <array>
#include <span>

#include "statics/cube_index.hpp"
#include "statics/structure.hpp"

namespace unmoor::statics {

/// The path cost of passing weight along a bond, by the bond's direction.
constexpr u8 downward_effort = 1;
constexpr u8 slanting_effort = 3;
constexpr u8 sideways_effort = 4;
constexpr u8 hanging_effort = 8;

/// The bonds between the cubes of a structure, and the structure's thickness at each cube.
class BondGraph {
public:
    /// Each bond is listed from both its ends.
    struct Bond {
        u32 to : 23 = 0;
        /// The cost of passing weight to the other cube, and from it.
        u32 effort : 4 = 0;
        u32 effort_back : 4 = 0;
        u32 broken : 1 = 0;
    };

    explicit BondGraph(const Structure& structure);

    std::span<const Bond> bonds_of(u32 cube) const {
        return {bonds_.data() + first_[cube], bonds_.data() + first_[cube + 1]};
    }
    void break_bond(u32 a, u32 b);
    /// Calls `visit(other)` for each cube that touches `cube` at a face, an edge or a corner, or is tied to it. A cube
    /// may be visited twice.
    template <class Visit>
    void for_each_neighbour(u32 cube, Cell cell, Visit visit) {
        for (const u32 other : index_.around(cell)) {
            if (other < cut_cell && other != cube) visit(other);
        }
        if (!has_ties_) return;
        for (const Bond& bond : bonds_of(cube)) visit(bond.to);
    }
    /// The length of the unbroken row along `axis` that the cube lies in, capped at `BondRules::max_depth`.
    int depth(u32 cube, int axis) const { return depths_[cube][axis]; }

private:
    CubeIndex index_;
    bool has_ties_;
    std::vector<Bond> bonds_;
    std::vector<u32> first_;
    std::vector<std::array<u8, 3>> depths_;
};

}  // namespace unmoor::statics

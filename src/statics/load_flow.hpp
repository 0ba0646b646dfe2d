#pragma once

#include "statics/bond_graph.hpp"

namespace unmoor::statics {

/// The load on a cube: a mass (kg) and its first moment (kg·m) about the middle of the cube.
struct Burden {
    float mass = 0.0F;
    glm::vec3 lever{0.0F};
};

/// Works out how weight flows through a structure to its supports. Each cube passes all that it carries, with the
/// leverage of that, to the neighbours that lie on its easiest paths to a support: down is easiest, then sideways, and
/// hanging is hardest.
///
/// A bucket queue finds the paths, and one sweep passes the loads down them. That takes linear time, which an elastic
/// solution does not. The price is that a span counts as two cantilevers, and that weight does not fan out down a wall.
class LoadFlow {
public:
    struct Share {
        /// The cube's strain, as `strains_in` defines it.
        float strain = 0.0F;
        /// The neighbour that takes most of the cube's load.
        u32 bearer = no_cube;
        /// The cube that is crushed, if the worst strain is compression; otherwise `no_cube`.
        u32 crushed = no_cube;
    };

    LoadFlow(const Structure& structure, const BondGraph& graph);
    /// Computes the flow again. Call it after bonds have broken.
    void redo();

    /// The cubes that have a path to a support, each listed after all the cubes that bear it.
    const std::vector<u32>& order() const { return order_; }
    bool is_held(u32 cube) const { return distances_[cube] != unreached; }
    const Share& operator[](u32 cube) const { return shares_[cube]; }
    bool rests_on(u32 cube, const BondGraph::Bond& bond) const {
        return !bond.broken && is_held(bond.to) && distances_[bond.to] + bond.effort == distances_[cube];
    }

private:
    static constexpr u32 unreached = ~0U;

    void find_ways();
    void gather_order();
    void carry();

    const Structure& structure_;
    const BondGraph& graph_;

    std::vector<u32> distances_;
    std::vector<u32> order_;
    std::vector<Share> shares_;
    std::vector<Burden> burdens_;
};

}  // namespace unmoor::statics

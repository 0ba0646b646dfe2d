#pragma once

#include "statics/frame.hpp"

namespace unmoor::statics {

/// kg, and kg·m about the middle of the cube that carries it.
struct Burden {
    float mass = 0.0F;
    glm::vec3 lever{0.0F};
};

/// The way that weight takes through a frame. Each cube passes all that it carries, with the leverage of that, to the
/// neighbours that lie on its easiest ways to a support: down is easiest, then sideways, and hanging is hardest.
class Flow {
public:
    struct Share {
        /// As `strains_in` gives it.
        float strain = 0.0F;
        /// The neighbour that takes most of its load.
        u32 bearer = no_cube;
        /// The cube that gives way, if the strain is that of being pressed.
        u32 crushed = no_cube;
    };

    Flow(const Structure& structure, const Frame& frame);
    /// After bonds of the frame have broken.
    void redo();

    /// The cubes that have a way to a support, each after all that bear it.
    const std::vector<u32>& order() const { return order_; }
    bool is_held(u32 cube) const { return distances_[cube] != unreached; }
    const Share& operator[](u32 cube) const { return shares_[cube]; }
    bool rests_on(u32 cube, const Frame::Bond& bond) const {
        return !bond.broken && is_held(bond.to) && distances_[bond.to] + bond.effort == distances_[cube];
    }

private:
    static constexpr u32 unreached = ~0U;

    void find_ways();
    void gather_order();
    void carry();

    const Structure& structure_;
    const Frame& frame_;

    std::vector<u32> distances_;
    std::vector<u32> order_;
    std::vector<Share> shares_;
    std::vector<Burden> burdens_;
};

}  // namespace unmoor::statics

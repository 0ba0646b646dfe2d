#pragma once

#include <array>
#include <span>

#include "statics/structure.hpp"

namespace unmoor::statics {

constexpr u32 no_cube = ~0U;

/// The bonds of a structure, and how deep it is around each cube.
class Frame {
public:
    /// Each bond is listed from both its ends.
    struct Bond {
        u32 to = 0;
        bool broken = false;
    };

    explicit Frame(const Structure& structure);

    std::span<const Bond> bonds_of(u32 cube) const {
        return {bonds_.data() + first_[cube], bonds_.data() + first_[cube + 1]};
    }
    void break_bond(u32 a, u32 b);
    /// The length of the unbroken row of cubes that it lies in, up to `max_depth`.
    int depth(u32 cube, int axis) const { return depths_[cube][axis]; }

private:
    std::vector<Bond> bonds_;
    std::vector<u32> first_;
    std::vector<std::array<u8, 3>> depths_;
};

}  // namespace unmoor::statics

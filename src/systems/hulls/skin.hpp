#pragma once

#include "voxel/grid.hpp"
#include "world/moments.hpp"

// The outside of a group, as moving fluid meets it.
namespace unmoor {

/// Faces of blocks that have neither a block nor a compartment before them, by the way that they look in the grid.
struct Skin {
    /// m², each weighted by its bluntness: 1 where the surface stands square to that way, and less where it slopes or
    /// is sheltered.
    std::array<Moments, all_faces.size()> blunt;
    /// m².
    std::array<double, all_faces.size()> area{};

    void add(const Skin& other);
    /// Adds the wet part of one layer, of which that share is in fluid. `upright` is the y of the world's up in the
    /// grid.
    void add_layer(const Skin& layer, double wet, double upright);
};

struct BrickSkin {
    /// Null if none of the brick lies on the outside.
    std::unique_ptr<Skin> whole;
    /// Of the layers that have any, with their numbers.
    std::vector<std::pair<int, Skin>> layers;
};

/// A component of a group. A brick's skin is worked out when it is first wet, and again after a change near it.
class SkinCache {
public:
    const BrickSkin& of(const Grid& grid, size_t slot);
    /// The blocks in that box have changed.
    void forget(const Grid& grid, const CellBox& changed);
    /// Takes note of any change to the grid's compartments.
    void follow_hold(const Grid& grid);

private:
    /// By slot.
    std::vector<std::optional<BrickSkin>> bricks_;
    std::shared_ptr<const HoldShape> shape_;
};

}  // namespace unmoor

#pragma once

#include "voxel/bond_search.hpp"

namespace unmoor {

/// The structural blocks of the world, as bricks that are made from its sections when a search asks for them.
///
/// The bricks are laid so that the holes lie in the middle of one. Most searches then need no other.
class WorldBricks final : public BrickSource {
public:
    WorldBricks(const WorldVolume& world, std::span<const Cell> holes);

    /// Adding this to a cell of the bricks gives the cell of the world.
    Int3 offset() const { return offset_; }
    /// The holes as cells of the bricks, sorted by brick.
    std::span<const BrickPatch> holes() const { return holes_; }

    std::optional<BrickBonds> bonds_of(BrickPos pos) override;

private:
    struct StateRole {
        StateId state = StateId::air;
        bool structural = false;
        bool unbreakable = false;
    };

    StateRole role_of(StateId state);
    /// Adds the blocks of `part`, which lies both in the section and in the brick whose lowest cell is `corner`.
    void read_blocks(const Section& section, const CellBox& part, Cell corner, BrickBonds& bonds);

    const WorldVolume& world_;
    Int3 offset_{0};
    std::vector<BrickPatch> holes_;
    /// The states that were met last, each in the place that the low bits of its id give.
    std::array<StateRole, 64> roles_{};
};

}  // namespace unmoor

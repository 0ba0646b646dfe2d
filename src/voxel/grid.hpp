#pragma once

#include <unordered_map>

#include "voxel/brick.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// The blocks of a group, in bricks that exist only where there has been a block. It holds no fluid.
/// Copying is cheap: bricks are shared until one side writes.
class Grid final : public Volume {
public:
    /// A group's cells lie this near to its origin, so that single precision places them to a millimetre.
    static constexpr CellBox limits{Cell{-2048, -2048, -2048}, Cell{2047, 2047, 2047}};
    static constexpr i64 max_blocks = 4'000'000;

    using Volume::place;
    using Volume::Volume;

    /// Does not shrink as blocks are removed.
    CellBox bounds() const override { return bounds_; }
    bool loaded(const CellBox& /*box*/) const override { return true; }
    StateId block(Cell cell) const override;
    Fluid fluid(Cell /*cell*/) const override { return {}; }
    /// Sky light enters from all six sides. The caller caps it by the world's at that place.
    Light light(Cell cell) const override;
    const BlockData* data(Cell cell) const override;
    std::vector<Cell> cells_with_data(const CellBox& box) const override;
    CellBlock copy(const CellBox& box, CellBlock::Layers layers) const override;
    std::shared_ptr<const Volume> snapshot(const CellBox& box) const override;
    void set(Cell cell, CellValue value) override;
    void fill(const CellBox& box, CellValue value) override;
    void set_data(Cell cell, BlockData data) override;

    i64 block_count() const { return block_count_; }
    /// The blocks that have a collision box.
    i64 solid_count() const { return solid_count_; }
    WorldBounds world_bounds() const { return pose().to_world(bounds_of(bounds_)); }

    /// In order of creation. A brick keeps its slot for good.
    size_t brick_count() const { return bricks_.size(); }
    const Brick& brick(size_t slot) const { return *bricks_[slot]; }
    std::shared_ptr<const Brick> share_brick(size_t slot) const { return bricks_[slot]; }
    /// The slots of the bricks that a box touches, in rising order.
    std::vector<u32> slots_in(const CellBox& box) const;
    /// Appends a brick whose `collides` is still to be derived. False if it is outside the limits or its place is
    /// taken.
    bool add_brick(Brick brick);

    /// Calls `visit(cell, state)` for every block.
    template <class Visit>
    void for_each_block(Visit visit) const {
        for (const auto& each : bricks_) {
            each->live.for_each([&](int spot) { visit(cell_at(each->pos, spot), each->block(spot)); });
        }
    }

private:
    void set_spot(Brick& brick, Cell cell, StateId state);

    std::vector<std::shared_ptr<Brick>> bricks_;
    std::unordered_map<BrickPos, u32, GridPointHash> slots_;
    CellBox bounds_;
    i64 block_count_ = 0;
    i64 solid_count_ = 0;
};

}  // namespace unmoor

#pragma once

#include <unordered_map>

#include "voxel/brick.hpp"
#include "voxel/hold.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// Identifies a block within one grid: its brick's slot times 512, plus its spot. It never changes, and outlives the
/// block.
enum class CellId : u32 {};

/// The blocks of a group, in bricks that exist only where there has been a block. Its fluid is kept in `hold`, which
/// `set` and `fill` leave alone. Copying is cheap: bricks are shared until one side writes.
class Grid final : public Volume {
public:
    /// A group's cells must lie within these limits, so that single precision places them to a millimetre.
    static constexpr CellBox limits{Cell{-2048, -2048, -2048}, Cell{2047, 2047, 2047}};
    static constexpr i64 max_blocks = 4'000'000;

    using Volume::place;
    using Volume::Volume;

    /// The bounds grow with edits, and shrink only in `tighten`.
    CellBox bounds() const override { return bounds_; }
    bool loaded(const CellBox& /*box*/) const override { return true; }
    StateId block(Cell cell) const override;
    bool gives_way(Cell cell) const override { return kind(cell) != CellKind::solid; }
    bool stops_entities() const override { return traits().solid_to_entities; }
    /// The level tells how far up the cell the compartment's pool stands.
    Fluid fluid(Cell cell) const override;
    const Pool* pool_at(Cell cell) const override { return hold.pool_at(cell); }
    /// Sky light enters from all six sides. The caller caps it by the world's at that place.
    Light light(Cell cell) const override;
    std::optional<Flame> flame(Cell cell) const override;
    std::vector<Cell> flames_in(const CellBox& box) const override;
    const BlockData* data(Cell cell) const override;
    std::vector<Cell> cells_with_data(const CellBox& box) const override;
    CellBlock copy(const CellBox& box, CellBlock::Layers layers) const override;
    std::shared_ptr<const Volume> snapshot(const CellBox& box) const override;
    void set(Cell cell, CellValue value) override;
    void fill(const CellBox& box, CellValue value) override;
    void set_data(Cell cell, BlockData data) override;

    i64 block_count() const { return block_count_; }
    i64 solid_count() const { return solid_count_; }
    /// Whether any solid block has a collision box. An open gate has none.
    bool has_body() const { return colliding_count_ > 0; }
    bool has_soft_blocks() const { return soft_count_ > 0; }
    void tighten();
    WorldBounds world_bounds() const { return pose().to_world(bounds_of(bounds_)); }

    /// Sets the rules of a group's kind. With `sort_cells`, every block is also given the `CellKind` that they assign.
    void adopt(std::shared_ptr<const GridRules> rules, bool sort_cells);
    GroupTraits traits() const { return rules_ ? rules_->traits : GroupTraits(); }
    CellTraits traits_of(StateId state) const {
        if (rules_ && !rules_->cells.empty()) return rules_->cells[raw(state)];
        const BlockState& own = content()[state];
        return {.density = own.type->density, .kind = own.collides() ? CellKind::solid : CellKind::loose};
    }

    /// The kind of the block that is in a cell, or was last there.
    CellKind kind(Cell cell) const;
    /// The kind that `set` would give a block there.
    CellKind kind_for(Cell cell, StateId state) const;
    void put(Cell cell, StateId state, CellKind kind);
    /// Whether a solid block was removed here, and nothing has been put in its place.
    bool is_cut(Cell cell) const;

    /// Returns nothing where there has never been a block.
    std::optional<CellId> id_at(Cell cell) const;
    Cell cell_of(CellId id) const;
    bool is_live(CellId id) const;
    void remove(CellId id) { set(cell_of(id), {}); }
    void clear(const BrickPatch& patch);
    /// Brings a removed block back, without its data.
    void restore(CellId id);

    /// Bonds two blocks that do not touch.
    void tie(Cell a, Cell b);
    /// Ends the ties of a cell. Returns the cells at their other ends.
    std::vector<Cell> untie(Cell cell);
    std::span<const Tie> ties_at(Cell cell) const;
    /// Copies those live blocks into a new grid at the same coordinates, with their kinds, data and ties and the cuts
    /// among them.
    Grid subset(std::span<const Cell> cells) const;

    /// Slots number the bricks in order of creation. A brick keeps its slot for good.
    size_t brick_count() const { return bricks_.size(); }
    const Brick& brick(size_t slot) const { return *bricks_[slot]; }
    /// Null if there is none.
    const Brick* find_brick(BrickPos pos) const;
    std::shared_ptr<const Brick> share_brick(size_t slot) const { return bricks_[slot]; }
    /// The slots of the bricks that a box touches, in rising order.
    std::vector<u32> slots_in(const CellBox& box) const;
    /// Returns false if the brick is malformed or outside `limits`, or if its place is taken.
    bool add_brick(Brick brick);

    /// Calls `visit(cell, state)` for every block.
    template <class Visit>
    void for_each_block(Visit visit) const {
        for (const auto& each : bricks_) {
            each->live.for_each([&](int spot) { visit(cell_at(each->pos, spot), each->block(spot)); });
        }
    }

    Hold hold;
    /// The group's flames. They lie in empty cells, also just outside the bounds. `set` and `fill` leave them alone.
    std::map<Cell, Flame> flames;

private:
    Brick& writable(BrickPos pos, StateId first_state = StateId::air);
    CellKind kind_for(const Brick* brick, int spot, StateId state) const;
    void put_in(Brick& brick, int spot, StateId state, CellKind kind);
    void take_out(Brick& brick, int spot);
    void count(const Brick& brick, int spot, int sign);

    std::vector<std::shared_ptr<Brick>> bricks_;
    std::unordered_map<BrickPos, u32, GridPointHash> slots_;
    CellBox bounds_;
    i64 block_count_ = 0;
    i64 solid_count_ = 0;
    i64 colliding_count_ = 0;
    i64 soft_count_ = 0;
    std::shared_ptr<const GridRules> rules_;
};

}  // namespace unmoor

#pragma once

#include "systems/blueprints/blueprint.hpp"
#include "systems/places/structure_kind.hpp"

// A structure as its builder has drawn it, in cells of the world, before it is fitted to the land.
namespace unmoor {

struct DraftCell {
    StateId state = Layer::left_alone;
    /// Without one, the sea fills the cell where it would by nature.
    Fluid fluid;
    /// The sea stays out of it.
    bool is_dry = false;
    /// It counts as ground, and not as built.
    bool is_natural = false;
    /// Its arms or its corner are to follow from its neighbours.
    bool joins = false;
    /// It is by a fluid that was drawn, which may have to flow.
    bool stirs = false;

    bool is_drawn() const { return state != Layer::left_alone; }
};

/// Sparse cells, and the data of their blocks.
class CellDraft {
public:
    struct Brick {
        std::array<DraftCell, Bricks::cell_count> cells;
        /// Around those that have been asked for with `at`.
        CellBox bounds;
    };

    /// Null unless something is drawn there.
    const DraftCell* find(Cell cell) const;
    DraftCell& at(Cell cell);
    /// Air where nothing is drawn.
    StateId block(Cell cell) const;
    /// Whether it may have a cell in a box. It is right to within a brick.
    bool touches(const CellBox& box) const;
    CellBox bounds() const;
    const std::map<BrickPos, Brick>& bricks() const { return bricks_; }

    /// Calls `visit(cell, drafted)` for the cells of a box that are drawn or that stir, in a fixed order.
    template <class Visit>
    void for_each_in(const CellBox& box, Visit visit) const {
        const GridBox<Bricks> wanted = containing<Bricks>(box);
        auto each = bricks_.lower_bound(wanted.min);
        for (; each != bricks_.end() && each->first.x <= wanted.max.x; ++each) {
            for (const Cell cell : each->second.bounds.clipped(box)) {
                const DraftCell& drafted = each->second.cells[index_in<Bricks>(cell)];
                if (drafted.is_drawn() || drafted.stirs) visit(cell, drafted);
            }
        }
    }

    std::map<Cell, BlockData> data;

private:
    std::map<BrickPos, Brick> bricks_;
};

struct DraftGroupOptions {
    /// Empty for that of the file, or "build".
    std::string kind;
    bool trim = false;
};

/// Groups that are made once the land is there.
struct DraftedGroup {
    Blueprint blueprint;
    Cell corner;
    DraftGroupOptions options;
    /// The blueprint's first part is among the structure's blocks, and the others are jointed to it.
    bool is_fixed = false;
};

struct StructureDraft {
    StructureSite site;
    CellDraft blocks;
    std::vector<DraftedGroup> groups;
    std::map<std::string, std::vector<Cell>> marks;
    /// For `Foundation::block`.
    StateId foundation{};
};

}  // namespace unmoor

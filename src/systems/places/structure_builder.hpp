#pragma once

#include "systems/places/structure_draft.hpp"
#include "world/world.hpp"

namespace unmoor {

/// What a layout draws with. Its cells count from the site's origin, before the site is turned. It reads the world's
/// generator and content, and nothing that play could have changed.
///
/// A `sheet` is 0 for the blocks that go into the world, or what `add_group` has returned.
class StructureBuilder {
public:
    struct PasteOptions {
        BuildTurn turn;
        bool keeps_air = true;
        bool is_natural = false;
        bool is_dry = false;
        /// For its empty containers. Empty for none.
        std::string loot;
        std::optional<DraftGroupOptions> group;
    };

    StructureBuilder(World& world, const StructureSite& site) : world_(world), draft_{site}, random_(site.key) {}

    World& world() const { return world_; }
    const StructureSite& site() const { return draft_.site; }
    Random& random() { return random_; }
    /// The cells that have been drawn or sampled since the last call, which is what a script is charged by.
    i64 take_work() { return std::exchange(work_, 0); }

    /// The land as it is generated. Its heights are the world's.
    Result<Surface> surface(int x, int z);
    /// A block with its properties, or the name of a fluid.
    Result<DraftCell> brush(const std::string& description);
    /// None where nothing is drawn.
    std::optional<StateId> block(size_t sheet, Cell cell) const;

    Result<> fill(size_t sheet, const CellBox& box, const DraftCell& drawn);
    /// `corner` is its lowest, once it has been turned.
    Result<> paste(size_t sheet, const Blueprint& blueprint, Cell corner, const PasteOptions& options);
    /// Only into cells where nothing solid is drawn.
    Result<> grow_tree(size_t sheet, Cell root, std::string_view kind);
    Result<> put_loot(size_t sheet, Cell cell, std::string_view table);
    Result<> write_sign(size_t sheet, Cell cell, std::string words);
    Result<> mark(const std::string& name, Cell cell);
    Result<size_t> add_group(DraftGroupOptions options);
    size_t sheet_count() const { return 1 + group_sheets_.size(); }

    /// Call it once.
    Result<StructureDraft> finish();

private:
    Cell to_world(Cell cell) const;
    /// Fails unless the box is within the kind's radius.
    Result<CellBox> to_world(const CellBox& box) const;
    CellDraft& sheet_at(size_t sheet) { return sheet == 0 ? draft_.blocks : group_sheets_[sheet - 1].first; }
    /// In cells of the world. What lies outside the world's heights is passed over.
    Result<> put(CellDraft& sheet, Cell cell, const DraftCell& drawn);
    Result<> put_layer(CellDraft& sheet, const Layer& layer, Cell corner, const PasteOptions& options);
    Result<> stock(Blueprint& blueprint, Cell corner, std::string_view table);
    Result<> check_group(const DraftGroupOptions& options) const;
    void join_blocks(CellDraft& sheet) const;
    Result<> finish_sheet(CellDraft& sheet);
    Result<> finish_groups();

    World& world_;
    StructureDraft draft_;
    Random random_;
    /// Each is for the entry of `draft_.groups` that has that index.
    std::deque<std::pair<CellDraft, size_t>> group_sheets_;
    std::map<std::string, DraftCell> brushes_;
    std::map<ColumnPos, std::vector<Surface>> surfaces_;
    size_t brick_count_ = 0;
    size_t mark_count_ = 0;
    i64 work_ = 0;
};

/// Runs a site's layout.
Result<StructureDraft> draft_structure(World& world, const StructureSite& site);

}  // namespace unmoor

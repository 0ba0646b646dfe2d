#include "voxel/connectivity.hpp"

#include <algorithm>
#include <unordered_map>
#include "voxel/bond_search.hpp"
#include "voxel/world_bricks.hpp"

namespace unmoor {

namespace {

class GridBricks final : public BrickSource {
public:
    explicit GridBricks(const Grid& grid) : grid_(grid) {}

    std::optional<BrickBonds> bonds_of(BrickPos pos) override {
        const Brick* brick = grid_.find_brick(pos);
        if (!brick) return std::nullopt;
        return BrickBonds{.solid = brick->solid(),
                          .cut = brick->cut(),
                          .ties = brick->ties ? std::span<const Tie>(*brick->ties) : std::span<const Tie>()};
    }

private:
    const Grid& grid_;
};

Part part_of(const SolidPart& solids, Int3 offset = Int3(0)) {
    Part part{.solids = solids.count};
    part.cells.reserve(solids.count);
    for (const BrickPatch& patch : solids.patches) {
        patch.cells.for_each([&](int spot) { part.cells.push_back(cell_at(patch.pos, spot) + offset); });
    }
    return part;
}

/// Gives the blocks that are not solid to the parts that they hang on.
class Hanger {
public:
    /// A solid block that is in none of `loose` is in the part that stays.
    Hanger(const Grid& grid, std::span<const SolidPart> loose) : grid_(grid), split_(!loose.empty()) {
        for (int part = 0; part < std::ssize(loose); ++part) {
            parts_.push_back(part_of(loose[part]));
            for (const BrickPatch& patch : loose[part].patches) solids_[patch.pos].emplace_back(patch.cells, part);
        }
    }

    std::vector<Part> take_parts() { return std::move(parts_); }

    /// Deals with all that these solid blocks touch or are tied to.
    void hang_on(const BrickPatch& patch) {
        hang_among({patch.pos, patch.cells.with_faces()});
        for (const Face face : all_faces) {
            hang_among({patch.pos + offset_of(face), patch.cells.stepped(axis_of(face), is_positive(face) ? 1 : -1)});
        }
        if (const Brick* brick = grid_.find_brick(patch.pos); brick->ties) {
            patch.cells.for_each([&](int spot) {
                for (const Tie& tie : brick->ties_at(spot)) hang(tie.to);
            });
        }
    }

    void hang_among(const BrickPatch& patch) {
        if (const Brick* brick = grid_.find_brick(patch.pos)) {
            (patch.cells & brick->live.without(brick->collides)).for_each([&](int spot) {
                hang(cell_at(patch.pos, spot));
            });
        }
    }

    void hang_around(Cell cell) {
        hang(cell);
        for_each_link(cell, [&](Cell other) { hang(other); });
    }

    /// Deals with the whole cluster that a block is in.
    void hang(Cell start) {
        if (!hangs(start) || owners_.contains(start)) return;
        std::vector<Cell> cluster{start};
        std::vector<Cell> held;
        owners_[start] = undecided;
        // If nothing solid has come loose, the first hold that is found settles all.
        for (size_t next = 0; next < cluster.size() && (split_ || held.empty()); ++next) {
            const Cell cell = cluster[next];
            for_each_link(cell, [&](Cell other) {
                const auto known = owners_.find(other);
                if (hangs(other) && known == owners_.end()) {
                    owners_[other] = undecided;
                    cluster.push_back(other);
                } else if (owners_[cell] == undecided && grid_.block(other) != StateId::air &&
                           (!hangs(other) || (!split_ && known->second == staying))) {
                    owners_[cell] = hangs(other) ? staying : owner_of_solid(other);
                    held.push_back(cell);
                }
            });
        }
        if (held.empty()) {
            for (const Cell cell : cluster) owners_[cell] = static_cast<int>(parts_.size());
            parts_.push_back({cluster});
        }
        spread(std::move(held));
    }

    bool stays(Cell cell) const { return owners_.at(cell) == staying; }

private:
    static constexpr int staying = -1;
    static constexpr int undecided = -2;

    bool hangs(Cell cell) const { return grid_.block(cell) != StateId::air && grid_.kind(cell) != CellKind::solid; }

    int owner_of_solid(Cell cell) const {
        const auto found = solids_.find(containing<Bricks>(cell));
        if (found == solids_.end()) return staying;
        const auto holds = [&](const auto& entry) { return entry.first.test(index_in<Bricks>(cell)); };
        const auto owner = std::ranges::find_if(found->second, holds);
        return owner == found->second.end() ? staying : owner->second;
    }

    template <class Visit>
    void for_each_link(Cell cell, Visit visit) const {
        // Of two holds that are equally near, the one that it stands or hangs on wins.
        if (const std::optional<Face> support = grid_.content()[grid_.block(cell)].geometry->support) {
            visit(cell + offset_of(*support));
        }
        for (const Face face : {Face::down, Face::north, Face::east, Face::south, Face::west, Face::up}) {
            visit(cell + offset_of(face));
        }
        for (const Tie& tie : grid_.ties_at(cell)) visit(tie.to);
    }

    /// Outward from those that touch a solid.
    void spread(std::vector<Cell> held) {
        for (size_t next = 0; next < held.size(); ++next) {
            const int owner = owners_[held[next]];
            if (owner != staying) parts_[owner].cells.push_back(held[next]);
            for_each_link(held[next], [&](Cell other) {
                if (const auto known = owners_.find(other); known != owners_.end() && known->second == undecided) {
                    known->second = owner;
                    held.push_back(other);
                }
            });
        }
    }

    const Grid& grid_;
    std::vector<Part> parts_;
    bool split_;
    /// The parts that solid blocks have come loose in, and those of the other blocks.
    std::unordered_map<BrickPos, std::vector<std::pair<BrickMask, int>>, GridPointHash> solids_;
    std::unordered_map<Cell, int, GridPointHash> owners_;
};

}  // namespace

std::vector<Part> components(const Grid& grid, std::span<const Crack> cracks) {
    GridBricks bricks(grid);
    BondSearch search(bricks, cracks);
    std::vector<Cell> hanging;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        brick.live.without(brick.collides).for_each([&](int spot) { hanging.push_back(cell_at(brick.pos, spot)); });
        search.seed({brick.pos, brick.live});
        search.run(0);
    }
    std::vector<SolidPart> solids = search.whole_parts();
    if (solids.empty()) solids.emplace_back();
    Hanger hanger(grid, std::span(solids).subspan(1));
    for (const Cell cell : hanging) hanger.hang(cell);
    Part biggest = part_of(solids[0]);
    std::ranges::copy_if(hanging, std::back_inserter(biggest.cells), [&](Cell cell) { return hanger.stays(cell); });
    std::vector<Part> parts = hanger.take_parts();
    if (!biggest.cells.empty()) parts.insert(parts.begin(), std::move(biggest));
    return parts;
}

std::vector<Part> loosened(const Grid& grid, std::span<const Cell> removed, std::span<const Crack> cracks) {
    GridBricks bricks(grid);
    BondSearch search(bricks, cracks);
    for (const BrickPatch& holes : patches_of(removed)) search.seed_around(holes);
    for (const Cell hole : removed) {
        for (const Tie& tie : grid.ties_at(hole)) search.seed(tie.to);
    }
    for (const auto& [a, b] : cracks) {
        search.seed(a);
        search.seed(b);
    }
    search.run(1);
    std::vector<SolidPart> solids = search.whole_parts();
    i64 rest = grid.solid_count();
    for (const SolidPart& part : solids) rest -= part.count;
    if (!solids.empty() && solids[0].count > rest) {
        search.run(0);
        solids = search.whole_parts();
        solids.erase(solids.begin());
    }

    Hanger hanger(grid, solids);
    if (grid.block_count() == grid.solid_count()) return hanger.take_parts();
    for (const SolidPart& part : solids) {
        for (const BrickPatch& patch : part.patches) hanger.hang_on(patch);
    }
    for (const Cell hole : removed) hanger.hang_around(hole);
    return hanger.take_parts();
}

bool is_structural(const Content& content, StateId state) {
    const BlockState& block = content[state];
    if (block.type->has(behaviour::leaves)) return content.property(state, "persistent") == "true";
    return (block.collides() || block.type->has(behaviour::opens)) && !block.geometry->support &&
           block.type->soil.empty() && !block.type->floats;
}

std::vector<Part> loosened(const WorldVolume& world, std::span<const Cell> holes, size_t limit) {
    WorldBricks bricks(world, holes);
    BondSearch search(bricks, {});
    search.favour_small_sets();
    search.hold_sets_over(static_cast<i64>(std::min<u64>(limit, std::numeric_limits<i64>::max())));
    for (const BrickPatch& patch : bricks.holes()) search.seed_around(patch);
    search.run(1);
    if (!search.has_held_set()) {
        // The last set that grows stays if it is the biggest, so it need only be searched until that is known.
        const std::vector<SolidPart> whole = search.whole_parts();
        if (whole.empty()) return {};
        search.hold_sets_over(whole[0].count);
    }
    search.run(0);

    const std::vector<SolidPart> solids = search.whole_parts();
    std::vector<Part> parts;
    for (size_t i = search.has_held_set() ? 0 : 1; i < solids.size(); ++i) {
        parts.push_back(part_of(solids[i], bricks.offset()));
    }
    return parts;
}

bool are_bonded(const Grid& grid, Cell a, Cell b) {
    const auto is_solid = [&](Cell cell) {
        return grid.block(cell) != StateId::air && grid.kind(cell) == CellKind::solid;
    };
    if (!is_solid(a) || !is_solid(b)) return false;
    for (const Cell cell : CellBox::between(a, b)) {
        if (grid.is_cut(cell)) return false;
    }
    return true;
}

}  // namespace unmoor

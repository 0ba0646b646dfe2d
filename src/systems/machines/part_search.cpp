#include "systems/machines/part_search.hpp"

#include <unordered_map>

#include "world/build_search.hpp"

namespace unmoor {
namespace {

Result<std::vector<Cell>> joined_before_face(const Site& block, Cell root, const std::function<bool(Cell)>& within) {
    if (block.volume == VolumeId::world) return connected_build(block.world, root, within);
    const Volume& grid = *block.find_volume();
    std::vector<Cell> cells{root};
    std::unordered_map<Cell, bool, GridPointHash> seen{{root, true}};
    for (size_t next = 0; next < cells.size(); ++next) {
        for (const Cell other : CellBox::at(cells[next]).grown(1)) {
            if (within(other) && grid.block(other) != StateId::air && seen.emplace(other, true).second) {
                cells.push_back(other);
            }
        }
    }
    return cells;
}

/// Sorts the blocks before a face into those that move and those that stay. A clump is blocks of one type that share
/// faces; what needs a support, such as a torch, is a clump by itself.
class PartSorter {
public:
    PartSorter(const Site& block, Cell root, std::span<const Cell> cells) : block_(block) {
        for (const Cell cell : cells) clump_at_.emplace(cell, unsorted);
        add_clump(root);
        for (const Cell cell : cells) {
            if (clump_at_.at(cell) == unsorted) add_clump(cell);
        }
    }

    /// Whether the first clump goes on into the rest of the build.
    bool runs_on() const {
        const World& world = block_.world;
        const BlockType* type = at(clumps_[0].cells[0]).type;
        return std::ranges::any_of(clumps_[0].cells, [&](Cell cell) {
            return std::ranges::any_of(all_faces, [&](Face face) {
                const Cell other = cell + offset_of(face);
                return at(other).type == type && other != block_.cell && !clump_at_.contains(other) &&
                       (block_.volume != VolumeId::world || world.terrain.is_built(other));
            });
        });
    }

    std::vector<Cell> moving_cells() {
        clumps_[0].fate = Fate::moves;
        for (size_t index = 1; index < clumps_.size(); ++index) find_carriers(index);
        spread(Fate::stays);
        spread(Fate::moves);
        // Of the rest, what can be reached from the fixed build without passing the moving part belongs to that.
        for (size_t index = 1; index < clumps_.size(); ++index) {
            if (clumps_[index].fate == Fate::open) find_neighbours(index);
        }
        spread(Fate::stays);
        std::vector<Cell> cells;
        for (const Clump& clump : clumps_) {
            if (clump.fate != Fate::stays) cells.insert(cells.end(), clump.cells.begin(), clump.cells.end());
        }
        return cells;
    }

private:
    enum class Fate : u8 { open, moves, stays };
    struct Clump {
        std::vector<Cell> cells;
        Fate fate = Fate::open;
        /// Those that share its fate, unless theirs is settled.
        std::set<size_t> followers;
    };
    static constexpr size_t unsorted = SIZE_MAX;

    const BlockState& at(Cell cell) const { return block_.content()[volume_.block(cell)]; }

    void add_clump(Cell first) {
        std::vector<Cell> cells{first};
        clump_at_[first] = clumps_.size();
        for (size_t next = 0; next < cells.size() && !at(first).geometry->support; ++next) {
            for (const Face face : all_faces) {
                const auto other = clump_at_.find(cells[next] + offset_of(face));
                if (other == clump_at_.end() || other->second != unsorted || at(other->first).type != at(first).type) {
                    continue;
                }
                other->second = clumps_.size();
                cells.push_back(other->first);
            }
        }
        clumps_.push_back({std::move(cells)});
    }

    /// A clump that touches a solid block outside the search stays. Any other follows what it rests on.
    void find_carriers(size_t index) {
        for (const Cell cell : clumps_[index].cells) {
            const std::optional<Face> support = at(cell).geometry->support;
            for (const Face face : all_faces) {
                if (support && face != support) continue;
                const Cell beside = cell + offset_of(face);
                if (const auto other = clump_at_.find(beside); other == clump_at_.end()) {
                    if (at(beside).collides()) clumps_[index].fate = Fate::stays;
                } else if (face == support.value_or(Face::down)) {
                    clumps_[other->second].followers.insert(index);
                }
            }
        }
    }

    void find_neighbours(size_t index) {
        for (const Cell cell : clumps_[index].cells) {
            if (at(cell).geometry->support) continue;
            for (const Cell beside : CellBox::at(cell).grown(1)) {
                const auto other = clump_at_.find(beside);
                if (other != clump_at_.end() && !at(beside).geometry->support) {
                    clumps_[other->second].followers.insert(index);
                }
            }
        }
    }

    void spread(Fate fate) {
        std::vector<size_t> open;
        for (size_t index = 0; index < clumps_.size(); ++index) {
            if (clumps_[index].fate == fate) open.push_back(index);
        }
        for (size_t next = 0; next < open.size(); ++next) {
            for (const size_t follower : clumps_[open[next]].followers) {
                if (clumps_[follower].fate != Fate::open) continue;
                clumps_[follower].fate = fate;
                open.push_back(follower);
            }
        }
    }

    const Site& block_;
    const Volume& volume_ = *block_.find_volume();
    std::unordered_map<Cell, size_t, GridPointHash> clump_at_;
    std::vector<Clump> clumps_;
};

}  // namespace

Result<FoundPart> find_part(const Site& block, bool takes_all) {
    const Face face = facing_of(block.content(), block.state());
    const Cell root = block.cell + offset_of(face);
    const BlockState& first = block.content()[block.beside(face).state()];
    if (!first.collides()) return fail("Build something on its face first");
    const CellBox reach = CellBox::at(block.cell).grown(part_reach);
    const auto within = [&](Cell cell) {
        return (cell - block.cell)[axis_of(face)] * offset_of(face)[axis_of(face)] > 0 && reach.contains(cell);
    };
    UNMOOR_LET(joined, joined_before_face(block, root, within));
    FoundPart part;
    if (takes_all) {
        part.cells = joined;
    } else {
        PartSorter sorter(block, root, joined);
        if (sorter.runs_on()) {
            return fail("{} joins the moving part to the fixed build. Make the part of another block, or leave a gap",
                        first.type->title);
        }
        part.cells = sorter.moving_cells();
    }
    part.left = joined.size() - part.cells.size();
    for (const Cell cell : part.cells) part.box = part.box.joined(CellBox::at(cell));
    if (!reach.contains(part.box.grown(1))) return fail("A moving part reaches less than {} blocks", part_reach);
    return part;
}

}  // namespace unmoor

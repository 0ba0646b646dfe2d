#include "sim/groups/survey.hpp"

#include <bitset>

#include "sim/streaming.hpp"

namespace unmoor {

namespace {

/// Tells what was built from what grew, by generating the land again.
class Surveyor {
public:
    explicit Surveyor(World& world) : world_(world) {}

    /// True once for each built cell. Its section is loaded.
    bool claim(Cell cell) {
        const SectionPos pos = containing<Sections>(cell);
        if (!current_ || pos != current_pos_) {
            current_pos_ = pos;
            current_ = &plots_[pos];
        }
        const int index = index_in<Sections>(cell);
        if (current_->seen[index]) return false;
        current_->seen[index] = true;
        const BlockState& block = (*world_.content)[world_.terrain.block(cell)];
        if (block.block == BlockId::air || block.type->digging.hardness < 0.0F) return false;
        if (block.type->has(Behaviour::thaws)) return false;
        if ((world_.columns.find(column_of(pos))->edited & section_bit(pos.y)) == 0) return false;
        if (!current_->generated) current_->generated = world_.generator->plan(column_of(pos))->generate(pos.y);
        // Weather lays snow, and freezes the water.
        if (block.type->has(Behaviour::melts) && current_->generated->fluids.get(index)) return false;
        return !is_same_ground((*world_.content)[current_->generated->block(index)], block);
    }

private:
    struct Plot {
        std::bitset<Sections::cell_count> seen;
        std::optional<Section> generated;
    };

    /// Grass that has died, spread or been tilled is still the ground.
    static bool is_same_ground(const BlockState& was, const BlockState& is) {
        const auto turns_into = [](const BlockState& from, const BlockState& to) {
            return std::ranges::any_of(std::array{Change::hoe, Change::shovel, Change::age, Change::revert},
                                       [&](Change change) { return from.type->becomes[raw(change)] == to.block; });
        };
        return was.block == is.block || (was.block != BlockId::air && (turns_into(was, is) || turns_into(is, was)));
    }

    World& world_;
    std::map<SectionPos, Plot> plots_;
    Plot* current_ = nullptr;
    SectionPos current_pos_;
};

}  // namespace

Result<std::vector<Cell>> connected_build(World& world, Cell start, const std::function<bool(Cell)>& within) {
    Surveyor surveyor(world);
    std::vector<Cell> cells;
    UNMOOR_TRY(load_terrain(world, CellBox::at(start)));
    if (!surveyor.claim(start)) return fail("that is natural ground, or nothing");
    cells.push_back(start);
    for (size_t next = 0; next < cells.size(); ++next) {
        const CellBox around = CellBox::at(cells[next]).grown(1).clipped(world_limits);
        UNMOOR_TRY(load_terrain(world, around));
        for (const Cell cell : around) {
            if ((!within || within(cell)) && surveyor.claim(cell)) cells.push_back(cell);
        }
        if (std::ssize(cells) > max_helm_blocks) {
            return fail("over {} blocks are joined to it: use a wand", max_helm_blocks);
        }
    }
    return cells;
}

}  // namespace unmoor

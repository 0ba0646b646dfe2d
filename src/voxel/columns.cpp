#include "voxel/columns.hpp"

#include "base/shared.hpp"

namespace unmoor {
namespace {

struct Top {
    int height = 0;
    /// Absent if the top lies in a section that is not loaded.
    std::optional<CellValue> value;
};

/// Searches lines of one column downward for the first cell that dims light.
class TopFinder {
public:
    TopFinder(const WorldVolume& world, ColumnPos pos) : content_(world.content()), world_(world), pos_(pos) {}

    /// From `from` down to `lowest`. Where it must guess at a section, it guesses too high: that section's
    /// arrival puts it right.
    std::optional<Top> search(const Column& column, Cell from, int lowest) {
        for (Cell cell = from; cell.y >= lowest;) {
            const int section_y = cell.y >> Sections::shift;
            const int floor = section_y * Sections::side;
            const Section* section = find(section_y);
            if (!section) {
                const int generated = column.generated_height[Column::line_of(cell)];
                if ((column.edited & section_bit(section_y)) != 0) return Top{cell.y + 1};
                if (generated > floor) return Top{std::min(generated, cell.y + 1)};
                cell.y = floor - 1;
                continue;
            }
            const CellValue value = section->value(index_in<Sections>(cell));
            if (content_.optics(value).opacity > 0) return Top{cell.y + 1, value};
            cell.y = section->uniform() ? floor - 1 : cell.y - 1;
        }
        return std::nullopt;
    }

private:
    const Section* find(int section_y) {
        std::optional<const Section*>& known = sections_[section_y - lowest_section];
        if (!known) known = world_.find({pos_.x, section_y, pos_.z});
        return *known;
    }

    const Content& content_;
    const WorldVolume& world_;
    ColumnPos pos_;
    std::array<std::optional<const Section*>, highest_section - lowest_section + 1> sections_{};
};

}  // namespace

const Column* Columns::find(ColumnPos pos) const {
    const auto found = columns_.find(pos);
    return found == columns_.end() ? nullptr : found->second.get();
}

std::shared_ptr<const Column> Columns::share(ColumnPos pos) const {
    const auto found = columns_.find(pos);
    return found == columns_.end() ? nullptr : found->second;
}

void Columns::mark_edited(SectionPos section) {
    std::shared_ptr<Column>& column = columns_.at(column_of(section));
    if ((column->edited & section_bit(section.y)) == 0) unshared(column).edited |= section_bit(section.y);
}

void Columns::update(const WorldVolume& world, const CellBox& box, std::vector<CellBox>& shifted) {
    const CellBox roof{{box.min.x, box.max.y, box.min.z}, box.max};
    for (const SectionPos pos : containing<Sections>(roof)) {
        std::shared_ptr<Column>& column = columns_.at(column_of(pos));
        TopFinder finder(world, column_of(pos));
        for (const Cell cell : roof.clipped(cells_of(pos))) {
            const int line = Column::line_of(cell);
            const int old_height = column->height[line];
            if (old_height - 1 > cell.y) continue;
            const bool top_in_box = old_height > box.min.y;
            const std::optional<Top> found = finder.search(*column, cell, top_in_box ? world_limits.min.y : box.min.y);
            if (!found && !top_in_box) continue;

            const Top top = found.value_or(Top{world_limits.min.y, CellValue()});
            const u16 colour = top.value ? world.content().colour(*top.value) : column->colour[line];
            if (top.height == old_height && colour == column->colour[line]) continue;
            unshared(column).height[line] = static_cast<i16>(top.height);
            column->colour[line] = colour;
            if (top.height == old_height) continue;
            shifted.push_back({{cell.x, std::min(top.height, old_height), cell.z},
                               {cell.x, std::max(top.height, old_height) - 1, cell.z}});
        }
    }
}

}  // namespace unmoor

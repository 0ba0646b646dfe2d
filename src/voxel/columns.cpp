#include "voxel/columns.hpp"

#include "base/shared.hpp"

namespace unmoor {
namespace {

struct Top {
    static constexpr int none = std::numeric_limits<int>::min();
    static constexpr int unseen = -1;

    int height = none;
    /// Unseen if the top lies in a section that is not loaded.
    int colour = unseen;
};

/// Searches lines of one column downward for the first cell that dims light.
class TopFinder {
public:
    /// With `by_rows` it looks at 32 lines at once, which pays if most of them are asked about.
    TopFinder(const WorldVolume& world, ColumnPos pos, bool by_rows = false)
        : content_(world.content()), world_(world), pos_(pos), by_rows_(by_rows) {}

    /// From `from` down to `lowest`. Where it must guess at a section, it guesses too high: that section's
    /// arrival puts it right.
    Top search(const Column& column, Cell from, int lowest) {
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
            if (content_.optics(value).opacity > 0) return Top{cell.y + 1, content_.colour(value)};
            cell.y = section->uniform() ? floor - 1 : by_rows_ ? next_below(*section, cell) : cell.y - 1;
        }
        return {};
    }

private:
    /// The height of the next cell of the section under this one that is not empty, or else just under the section.
    int next_below(const Section& section, Cell cell) {
        constexpr int last = Sections::side - 1;
        const int floor = cell.y & ~last;
        Slice& slice = slices_[(cell.y >> Sections::shift) - lowest_section];
        if (std::exchange(slice.z, cell.z) != cell.z) {
            slice.lines = {};
            for (int y = 0; y < Sections::side; ++y) {
                u32 filled = ~section.empty_in_row(index_in<Sections>({0, y, cell.z}));
                for (; filled != 0; filled &= filled - 1) slice.lines[std::countr_zero(filled)] |= 1U << y;
            }
        }
        return floor + static_cast<int>(std::bit_width(slice.lines[cell.x & last] & ((1U << (cell.y - floor)) - 1))) -
               1;
    }

    const Section* find(int section_y) {
        std::optional<const Section*>& known = sections_[section_y - lowest_section];
        if (!known) known = world_.find({pos_.x, section_y, pos_.z});
        return *known;
    }

    const Content& content_;
    const WorldVolume& world_;
    ColumnPos pos_;
    bool by_rows_;
    /// The cells of one section at one z: for each x, a bit for each y that is not empty.
    struct Slice {
        int z = Top::none;
        std::array<u32, Sections::side> lines;
    };
    std::array<Slice, highest_section - lowest_section + 1> slices_;
    std::array<std::optional<const Section*>, highest_section - lowest_section + 1> sections_{};
};

/// Brings a line up to date with its cells from `cell` down to `lowest`. Returns the run of cells that has gained or
/// lost sight of the sky, which may be empty. It sets `is_changed` if the summary has changed.
CellBox update_line(const Content& content, TopFinder& finder, std::shared_ptr<Column>& column, Cell cell, int lowest,
                    bool& is_changed) {
    const int line = Column::line_of(cell);
    const int old_height = column->height[line];
    if (old_height - 1 > cell.y) return {};
    const bool top_in_run = old_height > lowest;
    Top top = finder.search(*column, cell, top_in_run ? world_limits.min.y : lowest);
    if (top.height == Top::none) {
        if (!top_in_run) return {};
        top = {world_limits.min.y, content.colour({})};
    }
    const u16 colour = top.colour == Top::unseen ? column->colour[line] : static_cast<u16>(top.colour);
    if (top.height == old_height && colour == column->colour[line]) return {};
    unshared(column).height[line] = static_cast<i16>(top.height);
    column->colour[line] = colour;
    is_changed = true;
    return {{cell.x, std::min(top.height, old_height), cell.z}, {cell.x, std::max(top.height, old_height) - 1, cell.z}};
}

/// A run that only widens the last box along x joins it.
void append_run(std::vector<CellBox>& boxes, const CellBox& run) {
    CellBox* const last = boxes.empty() ? nullptr : &boxes.back();
    if (last && last->max + Int3(1, 0, 0) == run.max && last->min.y == run.min.y && last->min.z == run.min.z) {
        last->max = run.max;
    } else {
        boxes.push_back(run);
    }
}

}  // namespace

const Column* Columns::find(ColumnPos pos) const {
    const auto found = columns_.find(pos);
    return found == columns_.end() ? nullptr : found->second.get();
}

std::shared_ptr<const Column> Columns::share(ColumnPos pos) const {
    const auto found = columns_.find(pos);
    return found == columns_.end() ? nullptr : found->second;
}

std::vector<ColumnPos> Columns::positions() const {
    std::vector<ColumnPos> all;
    all.reserve(columns_.size());
    for (const auto& [pos, column] : columns_) all.push_back(pos);
    std::ranges::sort(all);
    return all;
}

void Columns::mark_edited(SectionPos section) {
    std::shared_ptr<Column>& column = columns_.at(column_of(section));
    if ((column->edited & section_bit(section.y)) != 0) return;
    unshared(column).edited |= section_bit(section.y);
    changed_.insert(column_of(section));
}

void Columns::insert(ColumnPos pos, std::shared_ptr<Column> column, bool is_changed) {
    columns_[pos] = std::move(column);
    if (is_changed) changed_.insert(pos);
}

void Columns::erase(ColumnPos pos) {
    columns_.erase(pos);
    changed_.erase(pos);
}

void Columns::update(const WorldVolume& world, const CellBox& box, std::vector<CellBox>& shifted) {
    const CellBox roof{{box.min.x, box.max.y, box.min.z}, box.max};
    for (const SectionPos pos : containing<Sections>(roof)) {
        std::shared_ptr<Column>& column = columns_.at(column_of(pos));
        const CellBox lines = roof.clipped(cells_of(pos));
        TopFinder finder(world, column_of(pos), lines.size().x >= Sections::side / 4);
        bool is_changed = false;
        for (const Cell cell : lines) {
            const CellBox run = update_line(world.content(), finder, column, cell, box.min.y, is_changed);
            if (!run.empty()) append_run(shifted, run);
        }
        if (is_changed) changed_.insert(column_of(pos));
    }
}

[[gnu::flatten]] void Columns::update(const WorldVolume& world, SectionPos pos, std::span<const u16> cells,
                                      std::vector<CellBox>& shifted) {
    std::shared_ptr<Column>& column = columns_.at(column_of(pos));
    TopFinder finder(world, column_of(pos));
    bool is_changed = false;
    for (const u16 index : cells) {
        const Cell cell = cell_at(pos, index);
        const CellBox run = update_line(world.content(), finder, column, cell, cell.y, is_changed);
        if (run.min.y < run.max.y || (run.min.y == run.max.y && run.min.y != cell.y)) shifted.push_back(run);
    }
    if (is_changed) changed_.insert(column_of(pos));
}

}  // namespace unmoor

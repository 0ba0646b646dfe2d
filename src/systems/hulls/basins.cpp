#include "systems/hulls/basins.hpp"

#include <map>
#include "terrain/nature.hpp"

namespace unmoor {
namespace {

// A tile is one layer of a brick, and a word has a bit for each of its cells.

/// A basin of fewer cells is only a dip in the floor of the one above it.
constexpr i64 least_basin = 8;
/// The cells of a tile with the least x, and those with the least z.
constexpr u64 first_column = 0x0101010101010101U;
constexpr u64 first_row = 0xffU;

std::tuple<int, int, int> layer_order(BrickPos pos) {
    return {pos.y, pos.z, pos.x};
}

/// A plot for each brick that has a sealing block, in layer order.
std::vector<Basins::Plot> sealing_plots(const Grid& grid) {
    std::vector<Basins::Plot> plots;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        Basins::Plot plot{brick.pos};
        const auto sort_in = [&](StateId state, const BrickMask& cells) {
            const Geometry& form = *grid.content()[state].geometry;
            if (form.seal == Seal::none) return;
            BrickMask& kind = form.seal == Seal::always ? plot.walls : plot.gates;
            kind = kind | cells;
            if (form.seal == Seal::always && !form.collision_is_cube) plot.thin_walls = plot.thin_walls | cells;
        };
        if (brick.states.uniform()) {
            sort_in(static_cast<StateId>(brick.states.get(0)), brick.solid());
        } else {
            brick.solid().for_each([&](int spot) {
                BrickMask one;
                one.set(spot, true);
                sort_in(brick.block(spot), one);
            });
        }
        if (plot.walls.any() || plot.gates.any()) plots.push_back(std::move(plot));
    }
    std::ranges::sort(plots, {}, [](const Basins::Plot& plot) { return layer_order(plot.pos); });
    return plots;
}

/// The first and the last place on a line that has a sealing block.
struct Extent {
    int low = 1 << 20;
    int high = -1;

    void include(int first, int last) { *this = {std::min(low, first), std::max(high, last)}; }
    bool contains(int at) const { return low <= at && at <= high; }
};

/// The cells of a tile that have a sealing block before them, and those that have one after them, along one axis.
struct Flanks {
    u64 before = 0;
    u64 after = 0;

    u64 both() const { return before & after; }
    u64 either() const { return before | after; }
};

/// The bits of a word from place `from` on, where each place takes `step` bits and there are eight.
u64 places_from(int from, int step) {
    return from >= Bricks::side ? 0 : ~u64{0} << (std::max(from, 0) * step);
}

/// Inside cells of a tile that are joined within it.
struct Piece {
    u64 cells = 0;
    u32 tile = 0;
    int y = 0;
    /// Another piece of its stretch, or itself; and then its basin.
    u32 parent = 0;
    u32 basin = 0;
};

/// Goes through a grid's layers from the bottom up, and finds their inside cells.
class InsideFinder {
public:
    explicit InsideFinder(std::span<const Basins::Plot> plots) : plots_(plots), above_plot_(plots.size()) {
        for (const Basins::Plot& plot : plots) bricks_ = bricks_.joined(GridBox<Bricks>::at(plot.pos));
        for (std::vector<u64>* plan : {&sealed_, &below_, &above_}) plan->resize(tile_count());
        for (size_t index = plots.size(); index-- > 0;) {
            u64& above = above_[tile_of(plots[index].pos)];
            above_plot_[index] = above;
            for (int layer = 0; layer < Bricks::side; ++layer) above |= seals(index, layer);
        }
    }

    /// Each row has a spare tile, and there is a spare row, so that every tile has neighbours after it.
    u32 row_length() const { return bricks_.size().x + 1; }
    u32 tile_count() const { return row_length() * (bricks_.size().z + 1); }
    BrickPos brick_of(u32 tile, int y) const {
        return {bricks_.min.x + static_cast<int>(tile % row_length()), y >> Bricks::shift,
                bricks_.min.z + static_cast<int>(tile / row_length())};
    }

    /// Calls `visit(tile, y, inside)` for the tiles of a layer, and then `finish()`, until that returns false.
    template <class Visit, class Finish>
    bool run(Visit visit, Finish finish) {
        for (size_t first = 0, end = 0; first < plots_.size(); first = end) {
            while (end < plots_.size() && plots_[end].pos.y == plots_[first].pos.y) ++end;
            for (int layer = 0; layer < Bricks::side; ++layer) {
                const int y = plots_[first].pos.y * Bricks::side + layer;
                enter_layer(first, end, layer);
                for_each_flanked_tile([&](int x, int z) {
                    if (const u64 inside = inside_of(x, z); inside != 0) visit(z * row_length() + x, y, inside);
                });
                for (size_t index = first; index < end; ++index) {
                    const u32 tile = tile_of(plots_[index].pos);
                    below_[tile] |= std::exchange(sealed_[tile], 0);
                }
                if (!finish()) return false;
            }
        }
        return true;
    }

private:
    u32 tile_of(BrickPos pos) const { return (pos.z - bricks_.min.z) * row_length() + (pos.x - bricks_.min.x); }
    u64 seals(size_t index, int layer) const {
        return plots_[index].walls.words[layer] | plots_[index].gates.words[layer];
    }

    void enter_layer(size_t first, size_t end, int layer) {
        const Int3 size = bricks_.size();
        along_x_.assign(size.z * Bricks::side, {});
        along_z_.assign(size.x * Bricks::side, {});
        tile_rows_.assign(size.z, {});
        tile_columns_.assign(size.x, {});
        for (size_t index = first; index < end; ++index) {
            const u32 tile = tile_of(plots_[index].pos);
            above_[tile] = above_plot_[index];
            for (int higher = layer + 1; higher < Bricks::side; ++higher) above_[tile] |= seals(index, higher);
            const u64 word = sealed_[tile] = seals(index, layer);
            if (word == 0) continue;
            const Int3 at = plots_[index].pos - bricks_.min;
            tile_rows_[at.z].include(at.x, at.x);
            tile_columns_[at.x].include(at.z, at.z);
            const Int3 corner = at * Bricks::side;
            for (int line = 0; line < Bricks::side; ++line) {
                if (const u64 row = word >> (8 * line) & first_row; row != 0) {
                    along_x_[corner.z + line].include(corner.x + std::countr_zero(row),
                                                      corner.x + 63 - std::countl_zero(row));
                }
                if (const u64 column = word >> line & first_column; column != 0) {
                    along_z_[corner.x + line].include(corner.z + std::countr_zero(column) / 8,
                                                      corner.z + (63 - std::countl_zero(column)) / 8);
                }
            }
        }
    }

    template <class Visit>
    void for_each_flanked_tile(Visit visit) const {
        for (int z = 0; z < std::ssize(tile_rows_); ++z) {
            for (int x = tile_rows_[z].low; x <= tile_rows_[z].high; ++x) visit(x, z);
        }
        for (int x = 0; x < std::ssize(tile_columns_); ++x) {
            for (int z = tile_columns_[x].low; z <= tile_columns_[x].high; ++z) {
                if (!tile_rows_[z].contains(x)) visit(x, z);
            }
        }
    }

    u64 inside_of(int tile_x, int tile_z) const {
        const u32 tile = tile_z * row_length() + tile_x;
        if (sealed_[tile] == ~u64{0}) return 0;
        const int x = tile_x * Bricks::side;
        const int z = tile_z * Bricks::side;
        Flanks across;
        Flanks along;
        for (int line = 0; line < Bricks::side; ++line) {
            const Extent& row = along_x_[z + line];
            across.before |= (places_from(row.low - x + 1, 1) & first_row) << (8 * line);
            across.after |= (~places_from(row.high - x, 1) & first_row) << (8 * line);
            const Extent& column = along_z_[x + line];
            along.before |= places_from(column.low - z + 1, 8) & first_column << line;
            along.after |= ~places_from(column.high - z, 8) & first_column << line;
        }
        const Flanks upright{below_[tile], above_[tile]};
        const auto two_of = [&](const Flanks& other) {
            return other.both() | upright.both() | (other.either() & upright.either());
        };
        return ((across.both() & two_of(along)) | (along.both() & two_of(across))) & ~sealed_[tile];
    }

    std::span<const Basins::Plot> plots_;
    /// By plot: the lines of cells that are sealed in a higher brick.
    std::vector<u64> above_plot_;
    GridBox<Bricks> bricks_;
    /// By tile: the cells of this layer that seal, and those with a sealing block somewhere under and over them.
    std::vector<u64> sealed_;
    std::vector<u64> below_;
    std::vector<u64> above_;
    /// Of this layer: by line of cells, and by line of tiles.
    std::vector<Extent> along_x_;
    std::vector<Extent> along_z_;
    std::vector<Extent> tile_rows_;
    std::vector<Extent> tile_columns_;
};

/// Sorts the inside cells into basins, a layer at a time. A stretch is all those of a layer that are joined.
class BasinSorter {
public:
    BasinSorter(u32 tile_count, u32 row_length) : row_length_(row_length), current_(tile_count), under_(tile_count) {}

    void add(u32 tile, int y, u64 inside) {
        cell_count_ += std::popcount(inside);
        current_[tile].first = static_cast<u32>(pieces_.size());
        while (inside != 0) {
            u64 cells = inside == ~u64{0} ? inside : inside & (~inside + 1);
            for (u64 before = 0; std::exchange(before, cells) != cells;) {
                cells |= (cells << 8U | cells >> 8U | (cells << 1U & ~first_column) | (cells & ~first_column) >> 1U) &
                         inside;
            }
            pieces_.push_back({cells, tile, y, static_cast<u32>(pieces_.size())});
            inside &= ~cells;
        }
        current_[tile].second = static_cast<u32>(pieces_.size());
    }

    void finish_layer() {
        for (const Stretch& stretch : stretches()) pieces_[stretch.root].basin = basin_for(stretch);
        for (u32 index = layer_start_; index < pieces_.size(); ++index) {
            pieces_[index].basin = pieces_[stretch_of(index)].basin;
        }
        std::swap(current_, under_);
        layer_start_ = static_cast<u32>(pieces_.size());
    }

    /// Numbers the basins of the pieces without gaps, and returns how many there are.
    u32 renumber() {
        u32 count = 0;
        std::vector<u32> numbers(basins_.size());
        for (u32 basin = 0; basin < basins_.size(); ++basin) {
            if (root_of(basin) == basin) numbers[basin] = count++;
        }
        for (Piece& piece : pieces_) piece.basin = numbers[root_of(piece.basin)];
        return count;
    }

    const std::vector<Piece>& pieces() const { return pieces_; }
    i64 cell_count() const { return cell_count_; }

private:
    struct Basin {
        /// Itself, unless it has been merged into another.
        u32 parent = 0;
        i64 cells = 0;
        /// The most cells that it has had in one stretch of a layer.
        i64 widest = 0;
    };
    struct Stretch {
        u32 root = 0;
        /// The z and the x of its first cell.
        std::pair<u32, u32> start{~0U, ~0U};
        i64 area = 0;
        /// How many of its cells rest on each basin.
        std::map<u32, i64> below;
    };
    /// The indices of a tile's pieces, which may be those of an earlier layer.
    using Range = std::pair<u32, u32>;

    u32 stretch_of(u32 piece) {
        while (pieces_[piece].parent != piece) piece = pieces_[piece].parent = pieces_[pieces_[piece].parent].parent;
        return piece;
    }

    u32 root_of(u32 basin) {
        while (basins_[basin].parent != basin) basin = basins_[basin].parent = basins_[basins_[basin].parent].parent;
        return basin;
    }

    void join(u32 piece, u32 tile, u64 touched) {
        for (u32 other = std::max(current_[tile].first, layer_start_); other < current_[tile].second; ++other) {
            if ((pieces_[other].cells & touched) == 0) continue;
            const u32 root = stretch_of(piece);
            pieces_[stretch_of(other)].parent = root;
        }
    }

    /// Those of this layer, by their first cells.
    std::vector<Stretch> stretches() {
        for (u32 index = layer_start_; index < pieces_.size(); ++index) {
            const Piece piece = pieces_[index];
            join(index, piece.tile + 1, piece.cells >> 7U & first_column);
            join(index, piece.tile + row_length_, piece.cells >> 56U);
        }
        std::vector<Stretch> found;
        std::vector<u32> places(pieces_.size() - layer_start_, ~0U);
        for (u32 index = layer_start_; index < pieces_.size(); ++index) {
            const u32 root = stretch_of(index);
            u32& place = places[root - layer_start_];
            if (place == ~0U) {
                place = static_cast<u32>(found.size());
                found.push_back({root});
            }
            const Piece& piece = pieces_[index];
            Stretch& stretch = found[place];
            const auto first = static_cast<u32>(std::countr_zero(piece.cells));
            stretch.start = std::min(
                stretch.start, {piece.tile / row_length_ * 8 + first / 8, piece.tile % row_length_ * 8 + first % 8});
            stretch.area += std::popcount(piece.cells);
            for (u32 other = under_[piece.tile].first; other < under_[piece.tile].second; ++other) {
                const Piece& lower = pieces_[other];
                const int shared = lower.y + 1 == piece.y ? std::popcount(lower.cells & piece.cells) : 0;
                if (shared > 0) stretch.below[lower.basin] += shared;
            }
        }
        std::ranges::sort(found, {}, &Stretch::start);
        return found;
    }

    u32 basin_for(const Stretch& stretch) {
        std::map<u32, i64> below;
        for (const auto& [basin, cells] : stretch.below) below[root_of(basin)] += cells;
        const auto is_dip = [&](const auto& entry) { return basins_[entry.first].cells < least_basin; };
        const auto main = std::ranges::find_if_not(below, is_dip);
        const bool goes_on = std::ssize(below) - std::ranges::count_if(below, is_dip) == 1 &&
                             2 * main->second >= std::min(stretch.area, basins_[main->first].widest);
        const u32 chosen = goes_on ? main->first : static_cast<u32>(basins_.size());
        if (!goes_on) basins_.push_back({chosen});

        i64 cells = stretch.area;
        for (const auto& entry : below) {
            if (!is_dip(entry)) continue;
            basins_[entry.first].parent = chosen;
            cells += basins_[entry.first].cells;
        }
        basins_[chosen].cells += cells;
        basins_[chosen].widest = std::max(basins_[chosen].widest, stretch.area);
        return chosen;
    }

    u32 row_length_;
    /// By tile, for this layer and the last.
    std::vector<Range> current_;
    std::vector<Range> under_;
    std::vector<Piece> pieces_;
    u32 layer_start_ = 0;
    std::vector<Basin> basins_;
    i64 cell_count_ = 0;
};

}  // namespace

u32 Basins::Plot::label_at(int spot) const {
    if (walls.test(spot)) return thin_walls.test(spot) ? thin_wall : wall;
    if (gates.test(spot)) return gate;
    const auto found = std::ranges::find_if(basins, [&](const auto& entry) { return entry.second.test(spot); });
    return found == basins.end() ? outside : found->first;
}

Basins::Basins(const Grid& grid, i64 max_inside) : plots_(sealing_plots(grid)) {
    if (plots_.empty()) return;
    InsideFinder finder(plots_);
    BasinSorter sorter(finder.tile_count(), finder.row_length());
    const auto finish_layer = [&] {
        sorter.finish_layer();
        return sorter.cell_count() <= max_inside;
    };
    if (!finder.run([&](u32 tile, int y, u64 inside) { sorter.add(tile, y, inside); }, finish_layer)) return;
    count_ = sorter.renumber();
    if (count_ == 0) return;

    for (size_t index = 0; index < plots_.size(); ++index) places_.emplace(plots_[index].pos, index);
    for (const Piece& piece : sorter.pieces()) {
        const BrickPos pos = finder.brick_of(piece.tile, piece.y);
        const auto [place, added] = places_.try_emplace(pos, plots_.size());
        if (added) plots_.push_back({pos});
        auto& basins = plots_[place->second].basins;
        const u32 label = first_basin + piece.basin;
        auto entry = std::ranges::find_if(basins, [&](const auto& each) { return each.first >= label; });
        if (entry == basins.end() || entry->first != label) entry = basins.insert(entry, {label, {}});
        entry->second.words[piece.y & (Bricks::side - 1)] |= piece.cells;
    }
    std::ranges::sort(plots_, {}, [](const Plot& plot) { return layer_order(plot.pos); });
    for (size_t index = 0; index < plots_.size(); ++index) places_[plots_[index].pos] = index;
}

const Basins::Plot* Basins::find(BrickPos pos) const {
    const auto place = places_.find(pos);
    return place == places_.end() ? nullptr : &plots_[place->second];
}

u32 Basins::operator[](Cell cell) const {
    const Plot* plot = find(containing<Bricks>(cell));
    return plot ? plot->label_at(index_in<Bricks>(cell)) : outside;
}

}  // namespace unmoor

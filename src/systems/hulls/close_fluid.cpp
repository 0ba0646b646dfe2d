#include "systems/hulls/close_fluid.hpp"

#include <map>
#include "systems/fluids/sea_chart.hpp"
#include "systems/hulls/spilling.hpp"
#include "world/terrain_cursor.hpp"

namespace unmoor {
namespace {

/// Fills hollows a layer at a time, from the bottom up.
class HollowFiller {
public:
    HollowFiller(WorldVolume& terrain, const CellBox& box, ChangedCells& changed)
        : terrain_(terrain),
          layer_(terrain),
          under_(terrain),
          box_(box),
          changed_(changed),
          visits_(static_cast<size_t>(box.size().x) * box.size().z) {}

    void start_layer() { first_visit_ = visit_ + 1; }

    /// Fills the hollow that a cell is in, if a source lies beside that cell.
    [[gnu::flatten]] void close_from(Cell start) {
        if (!is_empty(start)) return;
        for (const Face side : horizontal_faces) {
            const Fluid fluid = layer_.value(start + offset_of(side)).fluid;
            if (!terrain_.content()[fluid.id()].is_source() || !renews(terrain_.content(), fluid.id())) continue;
            if (!find_hollow(start)) return;
            for (auto run = runs_.begin(); run != runs_.end();) {
                // Runs that lie side by side are filled as one sheet.
                CellBox sheet = *run;
                for (++run; run != runs_.end() && sheet.joined(*run).count() == sheet.count() + run->count(); ++run) {
                    sheet = sheet.joined(*run);
                }
                layer_.fill_fluid(sheet, fluid);
                changed_.add(sheet);
            }
            return;
        }
    }

private:
    bool is_empty(Cell cell) { return layer_.value(cell) == CellValue(); }
    u32& visit_at(Cell cell) { return visits_[(cell.z - box_.min.z) * box_.size().x + (cell.x - box_.min.x)]; }

    /// Gathers the empty cells of the layer that are joined to one, as runs along x. False if they would not hold
    /// fluid.
    [[gnu::flatten]] bool find_hollow(Cell start) {
        ++visit_;
        runs_.clear();
        for (std::vector seeds{start}; !seeds.empty();) {
            CellBox run = CellBox::at(seeds.back());
            seeds.pop_back();
            run.min.x = layer_.start_of_empty_run(run.min, box_.min.x - 1);
            run.max.x = layer_.find_along_x(run.max, box_.max.x + 1, false) - 1;
            if (!box_.contains(run)) return false;
            const u32 earlier = std::exchange(visit_at(run.min), visit_);
            if (earlier == visit_) continue;
            // What an earlier search of this layer has left empty, leaks.
            if (earlier >= first_visit_ || under_.find_along_x(run.min - one_up, run.max.x, true) <= run.max.x) {
                return false;
            }
            const CellBox previous = runs_.empty() ? CellBox() : runs_.back();
            runs_.push_back(run);
            for (const int side : {-1, 1}) {
                Cell next = run.min + Int3(0, 0, side);
                if (previous.contains(next) && previous.max.x >= run.max.x) continue;
                while ((next.x = layer_.find_along_x(next, run.max.x, true)) <= run.max.x) {
                    seeds.push_back(next);
                    next.x = layer_.find_along_x(next, run.max.x, false);
                }
            }
        }
        return true;
    }

    const WorldVolume& terrain_;
    TerrainCursor layer_;
    TerrainCursor under_;
    CellBox box_;
    ChangedCells& changed_;
    /// By line of cells, the last search that came to a run which begins there. Those of this layer count from
    /// `first_visit_`.
    std::vector<u32> visits_;
    u32 visit_ = 0;
    u32 first_visit_ = 1;
    std::vector<CellBox> runs_;
};

}  // namespace

void close_fluid(WorldVolume& terrain, const Grid& grid, Int3 origin, ChangedCells& changed) {
    const auto placed = [&](const CellBox& box) { return CellBox{box.min + origin, box.max + origin}; };
    std::map<int, std::vector<const Brick*>> storeys;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        if (may_be_wet(terrain, placed(cells_of(brick.pos)).grown(1))) storeys[brick.pos.y].push_back(&brick);
    }
    if (storeys.empty()) return;
    HollowFiller filler(terrain, placed(grid.bounds()), changed);
    for (const auto& [y, bricks] : storeys) {
        for (int layer = 0; layer < Bricks::side; ++layer) {
            filler.start_layer();
            for (const Brick* brick : bricks) {
                brick->live.layer(layer).for_each(
                    [&](int spot) { filler.close_from(cell_at(brick->pos, spot) + origin); });
            }
        }
    }
}

}  // namespace unmoor

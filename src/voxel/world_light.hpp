#pragma once

#include <map>
#include <set>

#include "voxel/columns.hpp"
#include "voxel/lamp_light.hpp"

namespace unmoor {

/// Keeps the light of the loaded world right as cells change and sections arrive. Work is gathered and
/// done by `settle`, so that many edits share one pass.
class WorldLight {
public:
    static constexpr size_t unlimited = size_t{1} << 40U;
    /// What the tick allows each call, so that the light of a very large edit follows over several ticks.
    static constexpr size_t tick_budget = 16;

    WorldLight(WorldVolume& world, const Columns& columns) : world_(world), columns_(columns) {}

    /// The blocks or fluid of these cells changed, or their sight of the sky.
    void cells_changed(const CellBox& box);
    /// The same for some cells of a loaded section.
    void cells_changed(SectionPos pos, std::span<const u16> cells);
    /// A section was inserted, lit by `light_section`. With `stale`, the column that it was lit from has changed since.
    void section_added(SectionPos pos, bool stale);
    /// Does the work that waits, and returns whether that was all. It stops after about as much as it takes to light
    /// `budget` sections afresh. No section may be erased while work waits.
    bool settle(size_t budget = unlimited);

    /// For each section whose light changed since the last call, a box around the cells that did.
    std::map<SectionPos, CellBox> take_changes() { return std::exchange(changes_, {}); }

private:
    std::set<SectionPos> worth_relighting() const;
    void relight(size_t budget);
    void spread(size_t budget);

    WorldVolume& world_;
    const Columns& columns_;
    LampLight lamp_{world_};
    /// Each lies in one loaded section.
    std::vector<CellBox> changed_;
    /// Single cells: a section, and how many of `scattered_cells_` in a row are in it.
    std::vector<std::pair<SectionPos, size_t>> scattered_;
    std::vector<u16> scattered_cells_;
    std::vector<SectionPos> stale_;
    std::vector<SectionPos> unstitched_;
    std::map<SectionPos, CellBox> changes_;
};

}  // namespace unmoor

#pragma once

#include <map>
#include <set>

#include "voxel/columns.hpp"
#include "voxel/lamp_light.hpp"

namespace unmoor {

/// Keeps the light of the loaded world right as cells change and sections arrive. Work is queued and done by `settle`,
/// so that many edits share one pass. Light is never saved.
///
/// Small edits are followed cell by cell (`LightSpreader`). Where a single cell changes much block light, that is first
/// recomputed in a dense window (`LampLight`). Large edits relight whole sections (`light_section`), each from the
/// faces of the neighbours that are already right.
class WorldLight {
public:
    static constexpr size_t unlimited = size_t{1} << 30U;
    /// The budget of one tick. The light of a very large edit therefore follows over several ticks.
    static constexpr size_t tick_budget = 16;

    WorldLight(WorldVolume& world, const Columns& columns) : world_(world), columns_(columns) {}

    /// Queues cells whose block, fluid or view of the sky has changed.
    void cells_changed(const CellBox& box);
    /// Queues single cells of a loaded section, given by their indices.
    void cells_changed(SectionPos pos, std::span<const u16> cells);
    /// Queues a new section that `light_section` has lit. `stale` means that the column it was lit from has changed
    /// since.
    void section_added(SectionPos pos, bool stale);
    /// Does queued work, and returns whether all is done. It stops after about as much work as lighting `budget`
    /// sections from scratch. No section may be erased while work is queued.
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
    /// Each box lies in one loaded section.
    std::vector<CellBox> changed_;
    /// Single cells: a section, and how many of `scattered_cells_` in a row are in it.
    std::vector<std::pair<SectionPos, size_t>> scattered_;
    std::vector<u16> scattered_cells_;
    std::vector<SectionPos> stale_;
    std::vector<SectionPos> unstitched_;
    std::map<SectionPos, CellBox> changes_;
};

}  // namespace unmoor

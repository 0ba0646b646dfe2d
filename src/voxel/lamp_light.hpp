#pragma once

#include <map>

#include "voxel/light_lanes.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

/// Recomputes the block light around one changed cell from scratch, in a dense window. For a lamp, that is several
/// times as fast as following its light through the sections. Sky light is left alone.
class LampLight {
public:
    explicit LampLight(WorldVolume& world) : world_(world) {}

    /// The cell must be loaded, and all block light must have been right before it changed. Nothing is done where
    /// little would change. Widens each section's box in `changes` by the cells whose light changed.
    void relight(Cell changed, std::map<SectionPos, CellBox>& changes);

private:
    /// Cells in a row along x, in one section.
    struct Run {
        std::shared_ptr<Section>* section;
        SectionPos pos;
        int first;
        /// The index of the run's first cell in the window.
        int spot;
        int count;
        /// Whether each end of the run is on the rim, where nothing can change. A run of one cell may have both set.
        bool starts_on_rim;
        bool ends_on_rim;
    };

    /// Returns the number of steps at which the change is no longer felt, or 0 if it changes nothing.
    int reach_of(Cell changed) const;
    void find_runs(Cell center, int reach);
    void gather();
    void spread();
    void scatter(std::map<SectionPos, CellBox>& changes);

    WorldVolume& world_;
    std::vector<Run> runs_;
    std::vector<LightLanes> lights_;
    /// Between passes, and outside the runs, every entry is opaque.
    std::vector<u8> opacities_;
    std::vector<int> front_;
    std::vector<int> next_front_;
};

}  // namespace unmoor

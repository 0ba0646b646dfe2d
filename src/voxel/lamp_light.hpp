#pragma once

#include <map>

#include "voxel/light_lanes.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

/// Works out the block light around one changed cell afresh, in a dense window. For a lamp that is several times as
/// quick as following its light through the sections. The sky's light is left alone.
class LampLight {
public:
    explicit LampLight(WorldVolume& world) : world_(world) {}

    /// All block light was right before that cell changed, and it is loaded. Where little would change, nothing is
    /// done. Widens each section's box in `changes` by the cells whose light changed.
    void relight(Cell changed, std::map<SectionPos, CellBox>& changes);

private:
    /// Cells in a row along x, in one section.
    struct Run {
        std::shared_ptr<Section>* section;
        SectionPos pos;
        int first;
        /// The index of the first in the window.
        int spot;
        int count;
        /// At each end, whether that cell is on the rim, where nothing can change. A single one is both.
        bool starts_on_rim;
        bool ends_on_rim;
    };

    /// How many steps from the cell its change is no longer felt; 0 if it changes nothing.
    int reach_of(Cell changed) const;
    void find_runs(Cell center, int reach);
    void gather();
    void spread();
    void scatter(std::map<SectionPos, CellBox>& changes);

    WorldVolume& world_;
    std::vector<Run> runs_;
    std::vector<LightLanes> lights_;
    /// Between passes, and outside the runs, all are opaque.
    std::vector<u8> opacities_;
    std::vector<int> front_;
    std::vector<int> next_front_;
};

}  // namespace unmoor

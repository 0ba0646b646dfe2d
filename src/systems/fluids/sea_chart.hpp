#pragma once

#include <unordered_map>

#include "voxel/world_volume.hpp"

namespace unmoor {

/// Whether any section that the box touches may hold fluid.
bool may_be_wet(const WorldVolume& world, const CellBox& box);

/// How the world's fluid fills a box.
struct Waters {
    enum class Kind : u8 {
        dry,
        /// One still fluid fills it up to `surface`, and nothing else is in it.
        level,
        /// The same, to the top.
        sunk,
        /// It must be looked at cell by cell.
        mixed,
    };
    Kind kind{};
    FluidId fluid{};
    double surface = 0.0;
};

/// A component of the world that tells how the fluid lies in a box without reading its cells, from a summary of each
/// section that is made when it is first needed.
class SeaChart {
public:
    Waters over(const WorldVolume& world, const WorldBounds& box);
    /// Its fluid has changed, or it is gone.
    void forget(SectionPos pos) { sheets_.erase(pos); }

private:
    /// For a stack of bricks, a bit for each layer: whether any cell is wet, and whether all hold the `still` fluid.
    struct Stack {
        u32 any = 0;
        u32 all = 0;
    };
    struct Sheet {
        Fluid still;
        std::array<Stack, 16> stacks{};
    };

    /// Its layers fit the bits of a word.
    Waters over_slab(const WorldVolume& world, const CellBox& cells);
    const Sheet& sheet_of(const Content& content, SectionPos pos, const FluidLayer& fluids);

    std::unordered_map<SectionPos, Sheet, GridPointHash> sheets_;
};

}  // namespace unmoor

#pragma once

#include <map>

#include "voxel/columns.hpp"
#include "voxel/light_lanes.hpp"
#include "voxel/section_index.hpp"

namespace unmoor {

/// One pass that withdraws and spreads the world's light cell by cell, across sections.
///
/// A cell is dimmed only if neither its own lamp, the sky nor any neighbour still accounts for its light. Light is lost
/// with each step, so no ring of cells can account for itself: once all are accounted for, none is too bright.
class LightSpreader {
public:
    LightSpreader(WorldVolume& world, const Columns& columns)
        : content_(world.content()), world_(world), columns_(columns) {}

    /// The optics of these cells changed, or their sight of the sky. They lie in one loaded section.
    void reconsider(const CellBox& box);
    void reconsider(SectionPos pos, std::span<const u16> cells);
    /// Lets light cross one face of a section, in both directions.
    void stitch(SectionPos pos, Face face);
    /// Does the work, and widens each section's box in `changes` by the cells whose light changed.
    void finish(std::map<SectionPos, CellBox>& changes);

private:
    struct Tile {
        SectionPos pos;
        /// Null if it is not loaded.
        Section* section = nullptr;
        const Column* column = nullptr;
        /// It is known that no cell takes more than one level.
        bool clear = false;
        /// Null until it is needed.
        std::array<Tile*, all_faces.size()> beside{};
        SectionExtent changed;
    };
    struct Site {
        Tile* tile = nullptr;
        int index = 0;

        LightLanes light() const { return tile->section->light.lanes(index); }
    };

    Tile& tile_at(SectionPos pos);
    /// Makes its section safe to write.
    void claim(Tile& tile);
    /// Calls `visit(site)` for each loaded neighbour.
    template <class Visit>
    void around(Site from, Visit visit);
    LightLanes brightest_around(Site site);
    void store(Site site, LightLanes lanes);
    /// That of its own lamp, and of the sky if it sees it.
    static LightLanes own_light(Site site, Optics optics);

    void review(Site site);
    /// A quick way to know that a cell which has not changed is not too bright.
    bool is_lit_from_above(Site site) const;
    void refill(Site site);
    void spread_from(Site from);

    const Content& content_;
    WorldVolume& world_;
    const Columns& columns_;
    std::map<SectionPos, Tile> tiles_;
    /// Cells that may be too bright, that may be too dark, and whose neighbours may be.
    std::vector<Site> doubtful_;
    std::vector<Site> wanting_;
    std::vector<Site> spreading_;
};

}  // namespace unmoor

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

    /// Queues cells whose optics or view of the sky have changed. They must lie in one loaded section.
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
        /// True if it is known that no cell of the section takes more than one level of light.
        bool clear = false;
        bool may_have_screens = false;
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
    /// Makes the tile's section safe to write, by copying it if it is shared.
    void claim(Tile& tile);
    /// Calls `visit(site)` for each loaded neighbour that light crosses to.
    template <class Visit>
    void around(Site from, Visit visit);
    bool crosses(Site from, Face side, Site to) const;
    LightLanes brightest_around(Site site);
    void store(Site site, LightLanes lanes);
    /// The light of the cell's own lamp, and of the sky if the cell sees it.
    static LightLanes own_light(Site site, Optics optics);

    void review_changed(Site site);
    void review(Site site);
    /// A quick test that shows that an unchanged cell is not too bright.
    bool is_lit_from_above(Site site) const;
    void refill(Site site);
    void spread_from(Site from);

    const Content& content_;
    WorldVolume& world_;
    const Columns& columns_;
    std::map<SectionPos, Tile> tiles_;
    /// The work lists: cells that may be too bright, cells that may be too dark, and cells whose neighbours may be too
    /// dark.
    std::vector<Site> doubtful_;
    std::vector<Site> wanting_;
    std::vector<Site> spreading_;
};

}  // namespace unmoor

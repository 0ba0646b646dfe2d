#include "voxel/world_light.hpp"

#include <set>

#include "base/shared.hpp"
#include "voxel/flood_light.hpp"
#include "voxel/light_lanes.hpp"

namespace unmoor {
namespace {

/// Lighting a section afresh costs about as much as following this many changed cells one by one.
constexpr i64 cells_per_relight = 600;

/// Spreads and withdraws light cell by cell, across sections.
class Spreader {
public:
    Spreader(WorldVolume& world, const Columns& columns, std::map<SectionPos, CellBox>& changes)
        : content_(world.content()), world_(world), columns_(columns), changes_(changes) {}

    /// Takes away the cell's light and all that may have come from it. `finish` brings back what is still due.
    void reconsider(Cell cell) {
        Site& site = site_of(cell);
        if (!site.section) return;
        darkening_.push_back({cell, site.light(cell)});
        store(site, cell, {});
    }

    /// Lets light cross one face of a section, in both directions.
    void stitch(SectionPos pos, Face face) {
        const Section* inner = world_.find(pos);
        const Section* outer = world_.find(pos + offset_of(face));
        if (!inner || !outer) return;
        if (inner->light.uniform() && outer->light.uniform() && inner->light.get(0) == outer->light.get(0)) return;

        CellBox sheet = cells_of(pos);
        const int axis = axis_of(face);
        sheet.min[axis] = sheet.max[axis] = is_positive(face) ? sheet.max[axis] : sheet.min[axis];
        const auto would_raise = [&](LightLanes from, LightLanes to, const Section& section, int index) {
            return to.brightest(from.entering(1)) != to &&
                   to.brightest(from.entering(content_.optics(section.value(index)).opacity)) != to;
        };
        for (const Cell near : sheet) {
            const Cell far = near + offset_of(face);
            const LightLanes here(inner->light.get(index_in<Sections>(near)));
            const LightLanes there(outer->light.get(index_in<Sections>(far)));
            if (here == there) continue;
            if (would_raise(here, there, *outer, index_in<Sections>(far))) spreading_.push_back(near);
            if (would_raise(there, here, *inner, index_in<Sections>(near))) spreading_.push_back(far);
        }
    }

    void finish() {
        darken();
        for (const Darkened& each : darkening_) rekindle(each.cell);
        for (std::vector<Cell> front; !spreading_.empty(); front.clear()) {
            front.swap(spreading_);
            for (const Cell cell : front) spread_from(cell);
        }
    }

private:
    struct Site {
        std::optional<SectionPos> pos;
        std::shared_ptr<Section>* section = nullptr;
        const Column* column = nullptr;
        CellBox* changes = nullptr;

        LightLanes light(Cell cell) const { return LightLanes((*section)->light.get(index_in<Sections>(cell))); }
        CellValue value(Cell cell) const { return (*section)->value(index_in<Sections>(cell)); }
    };
    struct Darkened {
        Cell cell;
        LightLanes lost;
    };

    /// Sections that touch each other never share an entry of the cache.
    Site& site_of(Cell cell) {
        const SectionPos pos = containing<Sections>(cell);
        Site& site = sites_[(pos.x & 1) | (pos.y & 1) << 1 | (pos.z & 1) << 2];
        if (site.pos != pos) site = {pos, world_.slot(pos), columns_.find(column_of(pos))};
        return site;
    }

    void store(Site& site, Cell cell, LightLanes lanes) {
        if (!site.changes) {
            site.changes = &changes_[*site.pos];
            unshared(*site.section);
        }
        (*site.section)->light.set(index_in<Sections>(cell), lanes.light());
        if (!site.changes->contains(cell)) *site.changes = site.changes->joined(CellBox::at(cell));
    }

    void darken() {
        size_t next = 0;
        while (next < darkening_.size()) {
            const Darkened from = darkening_[next++];
            for (const Face face : all_faces) {
                const Cell cell = from.cell + offset_of(face);
                Site& site = site_of(cell);
                if (!site.section) continue;
                const LightLanes held = site.light(cell);
                const LightLanes lost = held.dimmer_than(from.lost);
                if (held != lost) spreading_.push_back(cell);
                if (lost.dark()) continue;
                store(site, cell, held.without(lost));
                darkening_.push_back({cell, lost});
            }
        }
    }

    /// Gives a cell back the light of its own lamp, and of the sky if it sees it.
    void rekindle(Cell cell) {
        Site& site = site_of(cell);
        const bool sees_sky = cell.y >= site.column->height[Column::line_of(cell)];
        const LightLanes own(content_.optics(site.value(cell)).emission.with_sky(sees_sky ? Light::max_level : 0));
        if (own.dark()) return;
        store(site, cell, site.light(cell).brightest(own));
        spreading_.push_back(cell);
    }

    void spread_from(Cell from) {
        const LightLanes source = site_of(from).light(from);
        for (const Face face : all_faces) {
            const Cell cell = from + offset_of(face);
            Site& site = site_of(cell);
            if (!site.section) continue;
            const LightLanes held = site.light(cell);
            if (held.brightest(source.entering(1)) == held) continue;
            const LightLanes raised = held.brightest(source.entering(content_.optics(site.value(cell)).opacity));
            if (raised == held) continue;
            store(site, cell, raised);
            spreading_.push_back(cell);
        }
    }

    const Content& content_;
    WorldVolume& world_;
    const Columns& columns_;
    std::map<SectionPos, CellBox>& changes_;
    std::array<Site, 8> sites_{};
    std::vector<Darkened> darkening_;
    std::vector<Cell> spreading_;
};

}  // namespace

void WorldLight::section_added(SectionPos pos, bool stale) {
    (stale ? stale_ : unstitched_).push_back(pos);
}

void WorldLight::settle() {
    if (changed_.empty() && stale_.empty() && unstitched_.empty()) return;

    // The changed cells that are loaded, and the sections whose light they can reach.
    std::vector<CellBox> parts;
    std::set<SectionPos> reached;
    i64 cell_count = 0;
    SectionBox last_reach;
    for (const CellBox& box : std::exchange(changed_, {})) {
        for (const SectionPos pos : sections_touching(box)) {
            if (!world_.find(pos)) continue;
            cell_count += parts.emplace_back(box.clipped(cells_of(pos))).count();
        }
        // One further than light travels, since a section is lit with the layer above it in view.
        const SectionBox reach = sections_touching(box.grown(Light::max_level + 1));
        if (std::exchange(last_reach, reach) == reach) continue;
        for (const SectionPos pos : reach) {
            if (world_.find(pos)) reached.insert(pos);
        }
    }
    if (cell_count > cells_per_relight * std::ssize(reached)) {
        stale_.insert(stale_.end(), reached.begin(), reached.end());
        parts.clear();
    }
    relight(std::exchange(stale_, {}));

    Spreader spreader(world_, columns_, changes_);
    for (const CellBox& part : parts) {
        for (const Cell cell : part) spreader.reconsider(cell);
    }
    for (const SectionPos pos : std::exchange(unstitched_, {})) {
        for (const Face face : all_faces) spreader.stitch(pos, face);
    }
    spreader.finish();
}

void WorldLight::relight(const std::vector<SectionPos>& sections) {
    for (const SectionPos pos : sections) {
        light_section(world_.content(), *columns_.find(column_of(pos)), pos, unshared(*world_.slot(pos)));
        changes_[pos] = cells_of(pos);
        unstitched_.push_back(pos);
    }
}

}  // namespace unmoor

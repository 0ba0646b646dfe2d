#include "systems/hulls/fluid_handover.hpp"

#include "model/stacks.hpp"
#include "systems/hulls/close_fluid.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/spilling.hpp"
#include "systems/hulls/state.hpp"
#include "world/terrain_cursor.hpp"

namespace unmoor {
namespace {

template <class Visit>
void for_each_cell(const Bay& bay, Visit visit) {
    for (const Span& span : bay.spans) {
        for (int rise = 0; rise < span.length; ++rise) visit(span.base + Int3(0, rise, 0));
    }
}

bool fills_its_bounds(const Bay& bay) {
    i64 cells = 0;
    for (const Span& span : bay.spans) cells += span.length;
    return cells == bay.bounds.count();
}

/// Whether that fluid lies on the ring of cells around one layer of a box.
bool is_in_sea(TerrainCursor& terrain, const CellBox& box, int y, FluidId fluid) {
    const auto is_sea = [&](int x, int z) { return terrain.value({x, y, z}).fluid.id() == fluid; };
    for (int x = box.min.x; x <= box.max.x; ++x) {
        if (is_sea(x, box.min.z - 1) || is_sea(x, box.max.z + 1)) return true;
    }
    for (int z = box.min.z; z <= box.max.z; ++z) {
        if (is_sea(box.min.x - 1, z) || is_sea(box.max.x + 1, z)) return true;
    }
    return false;
}

/// Takes the sources inside a group out of the world.
class SourceTaker {
public:
    SourceTaker(World& world, const Group& group, ChangedCells& changed)
        : world_(world), grid_(group.grid), placed_(group.record.pose), terrain_(world.terrain), changed_(changed) {}

    /// The fluid of which a compartment has most, and no more of it than fits. The rest stays behind.
    Pool take(const Compartment& compartment) {
        std::map<FluidId, std::vector<Cell>> sources;
        if (terrain_.is_dry(placed_(compartment.bounds))) return {};
        for (const Bay& bay : compartment.bays) {
            if (terrain_.is_dry(placed_(bay.bounds))) continue;
            for_each_cell(bay, [&](Cell cell) {
                const FluidId fluid = terrain_.value(placed_(cell)).fluid.id();
                if ((*world_.content)[fluid].is_source() && !is_sea(placed_(cell).y, fluid)) {
                    sources[fluid].push_back(cell);
                }
            });
        }
        if (sources.empty()) return {};
        auto& [fluid, cells] =
            *std::ranges::max_element(sources, {}, [](const auto& each) { return each.second.size(); });
        const auto fits = static_cast<size_t>(compartment.capacity + least_pool);
        if (cells.size() > fits && !renews(*world_.content, fluid)) {
            std::ranges::stable_partition(cells, [&](Cell cell) { return grid_.block(cell) == StateId::air; });
            cells.resize(fits);
        }
        // Water that soaks a block is only as much as the block leaves room for, so that a pond keeps its level.
        double volume = 0.0;
        for (const Cell cell : cells) {
            volume +=
                renews(*world_.content, fluid) ? 1.0 - (*world_.content)[grid_.block(cell)].geometry->volume : 1.0;
            terrain_.set_fluid(placed_(cell), {});
            changed_.add(placed_(cell));
        }
        return {fluid, volume};
    }

    /// Waterlogged blocks come up dry. A source that does not renew stays behind.
    void drain_blocks() {
        grid_.for_each_block([&](Cell cell, StateId /*state*/) {
            const FluidId fluid = terrain_.value(placed_(cell)).fluid.id();
            if (fluid != FluidId::none && renews(*world_.content, fluid)) terrain_.set_fluid(placed_(cell), {});
        });
    }

private:
    bool is_sea(int y, FluidId fluid) {
        if (!renews(*world_.content, fluid)) return false;
        const auto [sea, added] = seas_.try_emplace({y, fluid});
        if (added) sea->second = is_in_sea(terrain_, placed_(grid_.bounds()), y, fluid);
        return sea->second;
    }

    World& world_;
    const Grid& grid_;
    GridPlacement placed_;
    TerrainCursor terrain_;
    ChangedCells& changed_;
    std::map<std::pair<int, FluidId>, bool> seas_;
};

/// Fills a compartment, as it lies in the world, with sources of its pool's fluid. Returns how much of `volume` is
/// left.
double lay_sources(World& world, const Group& group, u32 index, double volume, const GridPlacement& ashore,
                   ChangedCells& changed) {
    const Content& content = *world.content;
    const Pool& pool = group.grid.hold.pools[index];
    const Compartment& compartment = group.get<HullState>().hull->compartments[index];
    const bool is_water = renews(content, pool.fluid);
    const double level = std::ceil(level_of(compartment, {0, 1, 0}, volume, 0.0));
    // By layer, the open cells and then those that a block shares.
    std::map<std::pair<int, bool>, std::vector<Cell>> layers;
    for (const Bay& bay : compartment.bays) {
        if (is_water && bay.bounds.min.y >= level) continue;
        for (const Span& span : bay.spans) {
            for (Cell cell = span.base; cell.y < span.base.y + span.length; ++cell.y) {
                layers[{cell.y, span.room < 1.0F}].push_back(cell);
            }
        }
    }
    TerrainCursor terrain(world.terrain);
    double left = volume;
    for (auto& [layer, cells] : layers) {
        // Sources in whole rows make no more between them.
        if (left < static_cast<double>(cells.size())) std::ranges::sort(cells);
        for (const Cell cell : cells) {
            const double room = layer.second && is_water ? 1.0 - content[group.grid.block(cell)].geometry->volume : 1.0;
            if (left < room - least_pool) return left;
            if (terrain.value(ashore(cell)).fluid) continue;
            terrain.set_fluid(ashore(cell), {pool.fluid, content[pool.fluid].max_level});
            changed.add(ashore(cell));
            left -= room;
        }
    }
    return left;
}

}  // namespace

void take_fluid_aboard(World& world, Group& group, Hull hull, ChangedCells& changed) {
    SourceTaker taker(world, group, changed);
    std::vector<Pool> taken;
    taken.reserve(hull.compartments.size());
    for (const Compartment& compartment : hull.compartments) taken.push_back(taker.take(compartment));
    taker.drain_blocks();
    close_fluid(world.terrain, group.grid, cell_of(group.record.pose.origin) - Cell{}, changed);

    take_on_hull(world, group, std::move(hull));
    for (u32 index = 0; index < taken.size(); ++index) {
        const Pool& flood = group.grid.hold.pools[index];
        const Pool& pond = taken[index];
        if (pond) set_pool(group, index, pond.fluid, pond.volume + (flood.fluid == pond.fluid ? flood.volume : 0.0));
    }
    if (group.grid.hold.is_wet()) pools_changed(world, group);
}

void put_fluid_ashore(World& world, const Group& group, const GridPlacement& ashore, ChangedCells& changed) {
    const Content& content = *world.content;
    TerrainCursor terrain(world.terrain);
    // Parts of a bucket are carried on to the next compartment that holds the same fluid.
    std::map<FluidId, double> rests;
    for (u32 index = 0; index < group.get<HullState>().hull->compartments.size(); ++index) {
        const Pool& pool = group.grid.hold.pools[index];
        if (pool.awash && renews(content, pool.fluid)) continue;
        for (const Bay& bay : group.get<HullState>().hull->compartments[index].bays) {
            if (terrain.is_dry(ashore(bay.bounds))) continue;
            if ((!pool || renews(content, pool.fluid)) && fills_its_bounds(bay)) {
                terrain.fill_fluid(ashore(bay.bounds), {});
                changed.add(ashore(bay.bounds));
                continue;
            }
            bool has_dried = false;
            for_each_cell(bay, [&](Cell cell) {
                const CellValue there = terrain.value(ashore(cell));
                // Assembling leaves behind the sources that did not fit, and they are back in their blocks now.
                const bool is_left_over = pool && there.fluid.id() == pool.fluid && there.state != StateId::air &&
                                          !renews(content, pool.fluid);
                if (!there.fluid || is_left_over) return;
                terrain.set_fluid(ashore(cell), {});
                has_dried = true;
            });
            if (has_dried) changed.add(ashore(bay.bounds));
        }
        if (!pool) continue;
        double& rest = rests[pool.fluid];
        rest = lay_sources(world, group, index, pool.volume + rest, ashore, changed);
    }
}

}  // namespace unmoor

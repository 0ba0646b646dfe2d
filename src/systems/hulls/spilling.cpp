#include "systems/hulls/spilling.hpp"

#include <unordered_set>
#include "systems/fluids/flow.hpp"
#include "world/access.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

/// A search for a source, or for room for one, looks at no more cells than this.
constexpr size_t max_searched_cells = 2048;

/// Loads the terrain around a cell. False if there is none.
bool is_known(World& world, Cell cell) {
    return world_limits.contains(cell) && load_terrain(world, CellBox::at(cell).grown(1));
}

bool is_of(const World& world, Cell cell, FluidId source) {
    const FluidId there = world.terrain.fluid(cell).id();
    return there != FluidId::none && (there == source || there == (*world.content)[source].ticker.spreads);
}

bool has_room(World& world, Cell cell) {
    return is_known(world, cell) && !(*world.content)[world.terrain.block(cell)].collides();
}

void write_fluid(World& world, Cell cell, Fluid fluid) {
    change_fluids(world, containing<Sections>(cell),
                  std::array{FluidEdit{static_cast<u16>(index_in<Sections>(cell)), fluid}});
}

}  // namespace

FluidId source_for(const Content& content, FluidId fluid) {
    const FluidId source = content[fluid].ticker.supported_by;
    return source == FluidId::none ? fluid : source;
}

bool renews(const Content& content, FluidId fluid) {
    return content[fluid].ticker.renews || content[content[fluid].ticker.spreads].ticker.renews;
}

std::optional<Cell> spill_place(World& world, const Group& group, WorldPos from, FluidId source) {
    const Agent owner{group.record.ownership.owner};
    Cell first = cell_of(from);
    // An opening may be pressed a little into the ground.
    if (!has_room(world, first)) ++first.y;
    std::deque open{first};
    std::unordered_set<Cell, GridPointHash> seen;
    // The lowest place over a source, for when there is none beside one.
    std::optional<Cell> on_top;
    for (; !open.empty() && seen.size() < max_searched_cells; open.pop_front()) {
        Cell cell = open.front();
        if (!has_room(world, cell) || seen.contains(cell)) continue;
        while (has_room(world, cell - one_up)) --cell.y;
        if (!seen.insert(cell).second) continue;
        if (!is_known(world, cell - one_up) || (world.terrain.fluid(cell) && !is_of(world, cell, source))) break;
        if (world.terrain.fluid(cell).id() != source) {
            if (may_change(world, owner, VolumeId::world, cell)) return cell;
            continue;
        }
        for (const Face side : horizontal_faces) open.push_back(cell + offset_of(side));
        while (world.terrain.fluid(cell).id() == source) ++cell.y;
        if (has_room(world, cell) && (!on_top || cell.y < on_top->y) &&
            may_change(world, owner, VolumeId::world, cell)) {
            on_top = cell;
        }
    }
    return on_top;
}

void spill_source(World& world, Cell cell, FluidId source) {
    write_fluid(world, cell, {source, (*world.content)[source].max_level});
}

bool drain_source(World& world, const Group& group, WorldPos from, FluidId source) {
    const Agent owner{group.record.ownership.owner};
    std::vector<Cell> body;
    for (const Cell cell : CellBox::at(cell_of(from)).grown(1)) {
        if (is_of(world, cell, source)) body.push_back(cell);
    }
    std::unordered_set<Cell, GridPointHash> seen(body.begin(), body.end());
    std::optional<Cell> best;
    for (size_t next = 0; next < body.size() && next < max_searched_cells; ++next) {
        const Cell cell = body[next];
        if (world.terrain.fluid(cell).id() == source && (!best || cell.y >= best->y) && is_known(world, cell) &&
            may_change(world, owner, VolumeId::world, cell)) {
            best = cell;
        }
        for (const Face face : all_faces) {
            const Cell beside = cell + offset_of(face);
            if (face != Face::down && is_of(world, beside, source) && seen.insert(beside).second) {
                body.push_back(beside);
            }
        }
    }
    if (best) write_fluid(world, *best, {});
    return best.has_value();
}

}  // namespace unmoor

#include "sim/fluids/flow_rule.hpp"

#include "model/view.hpp"
#include "voxel/currents.hpp"

namespace unmoor {
namespace {

constexpr Int3 up(0, 1, 0);

bool lies_on_block(const Vicinity& near, Cell cell) {
    return !passes(*near.block(cell).geometry, *near.block(cell - up).geometry, Face::down);
}

/// What a neighbour would make or keep in a cell that holds `own`, if anything.
FluidId fed_by(const Content& content, Fluid neighbour, Fluid own) {
    if (!neighbour) return FluidId::none;
    const FluidType& giver = content[neighbour.id()];
    const FluidId flowing = giver.ticker.spreads;
    if (giver.removed || content[flowing].removed || (own && own.id() != flowing)) return FluidId::none;
    return flowing == neighbour.id() || content[flowing].ticker.supported_by == neighbour.id() ? flowing
                                                                                               : FluidId::none;
}

std::optional<FlowStep> meet_others(const Vicinity& near, Cell cell, CellValue own) {
    for (const FluidMeeting& meeting : near.content[own.fluid.id()].meetings) {
        for (const Face face : all_faces) {
            if (face == Face::down || (meeting.from_above && face != Face::up)) continue;
            const Cell next = cell + offset_of(face);
            const FluidId other = near.fluid(next).id();
            if (other == FluidId::none || other == own.fluid.id()) continue;
            if (other != meeting.other && near.content[other].ticker.spreads != meeting.other) continue;
            const BlockState& block = near.content[own.state];
            if (!passes(*block.geometry, *near.block(next).geometry, face)) continue;
            return FlowStep{{block.type->replaceable ? meeting.becomes : own.state}, other};
        }
    }
    return std::nullopt;
}

Fluid inflow(const Vicinity& near, Cell cell, Fluid own, const Geometry& form) {
    const Content& content = near.content;
    Fluid best;
    int sources = 0;
    for (const Face side : horizontal_faces) {
        const Cell from = cell + offset_of(side);
        const Fluid there = near.fluid(from);
        const FluidId id = fed_by(content, there, own);
        if (id == FluidId::none) continue;
        const FluidType& type = content[id];
        const Fluid offered(id, std::clamp<int>(there.level() - type.ticker.level_drop, 0, type.max_level));
        const bool source = there.id() != id;
        if (!offered || (!source && offered.level() <= best.level())) continue;
        if (!passes(*near.block(from).geometry, form, opposite(side), surface_height(offered, {}))) continue;
        if (!source && !lies_on_block(near, from)) continue;
        sources += source ? 1 : 0;
        if (offered.level() > best.level()) best = offered;
    }
    if (const FluidTicker& ticker = content[own.id()].ticker; sources >= 2 && ticker.renews) {
        if (near.fluid(cell - up).id() == ticker.supported_by || lies_on_block(near, cell)) {
            return {ticker.supported_by, content[ticker.supported_by].max_level};
        }
    }
    const FluidId falling = fed_by(content, near.fluid(cell + up), own);
    if (falling == FluidId::none || !passes(*near.block(cell + up).geometry, form, Face::down)) return best;
    return {falling, content[falling].max_level};
}

}  // namespace

Vicinity::Vicinity(const WorldVolume& world, SectionPos middle) : content(world.content()), first_(middle - Int3(1)) {
    static const Section beyond_the_world;
    size_t index = 0;
    for (const SectionPos pos : SectionBox::at(middle).grown(1)) {
        sections_[index] = is_in_world(pos) ? world.find(pos) : &beyond_the_world;
        whole_ &= sections_[index++] != nullptr;
    }
}

bool Vicinity::knows_around(Cell cell) const {
    if (whole_) return true;
    for (const SectionPos pos : containing<Sections>(CellBox::at(cell).grown(1))) {
        if (!holding(cells_of(pos).min)) return false;
    }
    return true;
}

FlowStep next_step(const Vicinity& near, Cell cell) {
    const CellValue own = near.value(cell);
    const Geometry& form = *near.content[own.state].geometry;
    const FluidType& type = near.content[own.fluid.id()];
    if (form.collision_is_cube || type.removed || !world_limits.contains(cell)) return {{own.state}, own.fluid.id()};
    if (const std::optional<FlowStep> met = meet_others(near, cell, own)) return *met;
    if (type.is_source()) return {own};
    const Fluid next = inflow(near, cell, own.fluid, form);
    return {{own.state, next}, own.fluid ? own.fluid.id() : next.id()};
}

}  // namespace unmoor

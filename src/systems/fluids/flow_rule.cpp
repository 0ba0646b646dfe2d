#include "systems/fluids/flow_rule.hpp"

#include "model/view.hpp"
#include "voxel/currents.hpp"

namespace unmoor {
namespace {

using Spot = Vicinity::Spot;

bool lies_on_block(const Vicinity& near, Spot at, const Geometry& form) {
    return !passes(form, near.form(at.beside(Face::down)), Face::down);
}

/// The fluid on each side of a cell. That under it is left out.
using Around = std::array<Fluid, all_faces.size()>;

Around fluids_around(const Vicinity& near, Spot at) {
    Around around;
    if (is_on_border(at.index)) {
        for (const Face face : all_faces) {
            if (face != Face::down) around[raw(face)] = near.fluid(at.beside(face));
        }
        return around;
    }
    const FluidLayer& layer = near.own_fluids();
#pragma GCC unroll 6
    for (const Face face : all_faces) {
        if (face != Face::down) around[raw(face)] = layer.get(at.index + index_step(face));
    }
    return around;
}

std::optional<FlowStep> meet_others(const Vicinity& near, Spot at, CellValue own, const Around& around) {
    for (const FluidMeeting& meeting : near.content[own.fluid.id()].meetings) {
        for (const Face face : all_faces) {
            if (meeting.from_above && face != Face::up) continue;
            const FluidId other = around[raw(face)].id();
            if (other == FluidId::none || other == own.fluid.id()) continue;
            if (other != meeting.other && near.content[other].ticker.spreads != meeting.other) continue;
            const BlockState& block = near.content[own.state];
            if (!passes(*block.geometry, near.form(at.beside(face)), face)) continue;
            return FlowStep{{block.type->replaceable ? meeting.becomes : own.state}, other};
        }
    }
    return std::nullopt;
}

/// What one side offers a cell, packed so that the highest level is the greatest, and then the earliest side.
class Bid {
public:
    Bid() = default;
    Bid(Fluid offered, int side, bool from_source)
        : bits_(offered.level() << 11 | (3 - side) << 9 | (from_source ? 1 << 8 : 0) | raw(offered.id())) {}

    explicit operator bool() const { return bits_ >> 11 != 0; }
    Fluid fluid() const { return {static_cast<FluidId>(bits_ & 255), bits_ >> 11}; }
    int side() const { return 3 - ((bits_ >> 9) & 3); }
    bool from_source() const { return (bits_ & 1 << 8) != 0; }
    friend Bid higher(Bid a, Bid b) { return a.bits_ > b.bits_ ? a : b; }

private:
    int bits_ = 0;
};

/// A source feeds its sides anywhere, and flowing fluid only where it lies on a block.
bool gets_in(const Vicinity& near, Spot at, const Geometry& form, Bid bid) {
    const Face side = horizontal_faces[bid.side()];
    const Spot from = at.beside(side);
    const Geometry& from_form = near.form(from);
    return passes(from_form, form, opposite(side), surface_height(bid.fluid(), {})) &&
           (bid.from_source() || lies_on_block(near, from, from_form));
}

Fluid inflow(const Vicinity& near, const Feeding& feeding, Spot at, Fluid own, const Geometry& form,
             const Around& around) {
    // Flowing fluid takes only more of its own kind.
    const auto takes = [own](Fluid offered) { return offered && (!own || own.id() == offered.id()); };
    std::array<Bid, 4> bids;
    int sources = 0;
#pragma GCC unroll 4
    for (int side = 0; side < 4; ++side) {
        const Fluid giver = around[raw(horizontal_faces[side])];
        const Fluid offered = feeding[giver].sideways;
        bids[side] = takes(offered) ? Bid(offered, side, giver.id() != offered.id()) : Bid();
        sources += bids[side].from_source() ? 1 : 0;
    }
    if (const FluidTicker& ticker = near.content[own.id()].ticker; sources >= 2 && ticker.renews) {
        const auto feeds = [&](Bid bid) { return bid.from_source() && gets_in(near, at, form, bid); };
        const bool held_up =
            near.fluid(at.beside(Face::down)).id() == ticker.supported_by || lies_on_block(near, at, form);
        if (held_up && std::ranges::count_if(bids, feeds) >= 2) {
            return {ticker.supported_by, near.content[ticker.supported_by].max_level};
        }
    }
    const Fluid falling = feeding[around[raw(Face::up)]].downward;
    if (takes(falling) && passes(near.form(at.beside(Face::up)), form, Face::down)) return falling;
    while (const Bid best = higher(higher(bids[0], bids[1]), higher(bids[2], bids[3]))) {
        if (gets_in(near, at, form, best)) return best.fluid();
        bids[best.side()] = {};
    }
    return {};
}

}  // namespace

Vicinity::Vicinity(const WorldVolume& world, SectionPos pos, u32 layers) : content(world.content()) {
    static const Section beyond_the_world;
    const std::array reached{(layers & 1U) != 0, true, (layers >> (Sections::side - 1)) != 0};
    size_t index = 0;
    for (const SectionPos each : SectionBox::at(pos).grown(1)) {
        sections_[index] = reached[index / 9] && is_in_world(each) ? world.find(each) : &beyond_the_world;
        missing_ |= sections_[index] ? 0 : 1U << index;
        ++index;
    }
}

u32 Vicinity::touched(int index) {
    u32 sections = 1U << middle;
    for (const auto& [low, step] : {std::pair(Face::west, 1), std::pair(Face::north, 3), std::pair(Face::down, 9)}) {
        if (leaves_section(index, low)) sections |= sections >> step;
        if (leaves_section(index, opposite(low))) sections |= sections << step;
    }
    return sections;
}

Feeding::Feeding(const Content& content) : offers_(content.fluid_count() * levels) {
    for (size_t number = 1; number < content.fluid_count(); ++number) {
        const auto giver = static_cast<FluidId>(number);
        const FluidId flowing = content[giver].ticker.spreads;
        const FluidType& type = content[flowing];
        if (content[giver].removed || type.removed || (flowing != giver && type.ticker.supported_by != giver)) continue;
        for (int level = 1; level < static_cast<int>(levels); ++level) {
            offers_[number * levels + level] = {
                {flowing, std::clamp<int>(level - type.ticker.level_drop, 0, type.max_level)},
                {flowing, type.max_level}};
        }
        plain_[number] = flowing == giver;
    }
    for (size_t number = 1; number < content.fluid_count(); ++number) {
        const FluidTicker& ticker = content[static_cast<FluidId>(number)].ticker;
        if (ticker.renews) plain_[raw(ticker.supported_by)] = false;
    }
}

[[gnu::flatten]] FlowStep next_step(const Vicinity& near, const Feeding& feeding, int index, CellValue own,
                                    u32 closed_faces) {
    const Spot at{.index = index};
    const Geometry& form = *near.content[own.state].geometry;
    const FluidType& type = near.content[own.fluid.id()];
    if (form.collision_is_cube || type.removed) return {{own.state}, own.fluid.id()};
    Around around = fluids_around(near, at);
    for (; closed_faces != 0; closed_faces &= closed_faces - 1) around[std::countr_zero(closed_faces)] = {};
    int strangers = 0;
    int wet = own.fluid.level();
#pragma GCC unroll 6
    for (const Fluid there : around) {
        strangers += there.id() != FluidId::none && there.id() != own.fluid.id() ? 1 : 0;
        wet += there.level();
    }
    if (wet == 0) return {own};
    if (strangers * own.fluid.level() > 0) {
        if (const std::optional<FlowStep> met = meet_others(near, at, own, around)) return *met;
    }
    if (type.is_source()) return {own};
    const Fluid next = inflow(near, feeding, at, own.fluid, form, around);
    return {{own.state, next}, own.fluid ? own.fluid.id() : next.id()};
}

}  // namespace unmoor

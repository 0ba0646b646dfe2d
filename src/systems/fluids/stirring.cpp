#include "systems/fluids/stirring.hpp"

#include "base/shared.hpp"
#include "systems/fluids/state.hpp"
#include "voxel/currents.hpp"

namespace unmoor {
namespace {

/// Sets bits in one section and the six beside it.
class Stirrer {
public:
    Stirrer(World& world, SectionPos pos) : world_(world), pos_(pos), own_(*ticking_bits(world, pos)) {}

    void stir(int index) { own_.set(index); }
    void stir_beside(int index, Face face) {
        if (!leaves_section(index, face)) return stir(index + index_step(face));
        std::optional<SectionBits*>& bits = beside_[raw(face)];
        if (!bits) bits = ticking_bits(world_, pos_ + offset_of(face));
        if (*bits) (*bits)->set(index_beside(index, face));
    }
    void stir_all(int index) {
        stir(index);
        for (const Face face : all_faces) stir_beside(index, face);
    }

private:
    World& world_;
    SectionPos pos_;
    SectionBits& own_;
    std::array<std::optional<SectionBits*>, all_faces.size()> beside_{};
};

/// A smaller box is stirred whole.
constexpr i64 least_sifted_cells = 4096;

/// A bit for each cell of a row along x that has any fluid, and for each that has another than the usual source.
struct FluidRow {
    u32 wet = 0;
    u32 unusual = 0;
};

/// Terrain that is not loaded may hold anything.
FluidRow row_of(const Section* section, int y, int z, FluidId usual) {
    if (!section) return {~0U, ~0U};
    const int first = index_in<Sections>({0, y, z});
    const u32 wet = ~section->dry_in_row(first);
    return {wet, wet == 0 ? 0 : wet & ~section->fluids.ids.matches(first, raw(usual))};
}

/// One that the section holds, or none.
FluidId usual_source(const Content& content, const Section& section) {
    for (const u16 id : section.fluids.ids.palette()) {
        const FluidType& type = content[static_cast<FluidId>(id)];
        if (id != raw(FluidId::none) && type.is_source() && !type.removed) return static_cast<FluidId>(id);
    }
    return FluidId::none;
}

}  // namespace

void stir_box(World& world, SectionPos pos, const CellBox& box) {
    SectionBits& bits = *ticking_bits(world, pos);
    if (box.count() < least_sifted_cells) return bits.set(box);
    constexpr int last = Sections::side - 1;
    const Section& own = *world.terrain.find(pos);
    std::array<const Section*, all_faces.size()> beside{};
    for (const Face face : all_faces) beside[raw(face)] = world.terrain.find(pos + offset_of(face));
    const FluidId usual = usual_source(*world.content, own);
    const auto row_beside = [&](int y, int z, Face face) {
        const Int3 next = Int3(0, y, z) + offset_of(face);
        const bool leaves = axis_of(face) == 0 || next.y < 0 || next.y > last || next.z < 0 || next.z > last;
        return row_of(leaves ? beside[raw(face)] : &own, next.y, next.z, usual);
    };
    const auto is_plain = [&](const Section* section) {
        return section && std::ranges::all_of(section->fluids.ids.palette(),
                                              [&](u16 id) { return id == raw(FluidId::none) || id == raw(usual); });
    };
    const bool has_only_usual = is_plain(&own) && std::ranges::all_of(beside, is_plain);
    const u32 inside = ~0U >> (Sections::side - box.size().x) << (box.min.x & last);
    for (int y = box.min.y & last; y <= (box.max.y & last); ++y) {
        for (int z = box.min.z & last; z <= (box.max.z & last); ++z) {
            const FluidRow row = row_of(&own, y, z, usual);
            const int first = index_in<Sections>({0, y, z});
            const u32 in_blocks = ~own.blocks.matches(first, raw(StateId::air));
            if (has_only_usual && row.wet == ~0U && in_blocks == 0) continue;
            const FluidRow west = row_beside(y, z, Face::west);
            const FluidRow east = row_beside(y, z, Face::east);
            FluidRow near{row.wet << 1U | row.wet >> 1U | west.wet >> last | east.wet << last,
                          row.unusual << 1U | row.unusual >> 1U | west.unusual >> last | east.unusual << last};
            for (const Face face : {Face::north, Face::south, Face::up}) {
                const FluidRow next = row_beside(y, z, face);
                near = {near.wet | next.wet, near.unusual | next.unusual};
            }
            const u32 unsettled = row.unusual | near.unusual | (~row.wet & near.wet) | (row.wet & in_blocks);
            if ((unsettled & inside) != 0) bits.set_in_row(first, unsettled & inside);
        }
    }
}

SectionBits* ticking_bits(World& world, SectionPos pos) {
    Section* section = world.terrain.edit(pos);
    if (!section) return nullptr;
    auto& lists = world.get<FlowLists>();
    lists.waiting.erase(pos);
    lists.ticking.insert(pos);
    return &section->fluids.ticking;
}

void stir_around(World& world, SectionPos pos, std::span<const FluidEdit> edits) {
    Stirrer stirrer(world, pos);
    for (const FluidEdit& edit : edits) stirrer.stir_all(edit.index);
}

void stir_downstream(World& world, const Feeding& feeding, SectionPos pos, std::span<const FluidEdit> edits,
                     std::span<const Fluid> before) {
    Stirrer stirrer(world, pos);
    const Content& content = *world.content;
    const Section& section = *world.terrain.find(pos);
    const FluidLayer& fluids = section.fluids;
    for (size_t at = 0; at < edits.size(); ++at) {
        const auto [index, now] = edits[at];
        const Fluid was = before[at];
        const FluidId id = now ? now.id() : was.id();
        // The plain case: one flowing fluid comes, goes or changes its level, and its neighbours are at hand.
        if (is_on_border(index) || (was && was.id() != id) || !feeding.is_plain(id)) {
            stirrer.stir_all(index);
            continue;
        }
        const int under = index + index_step(Face::down);
        const bool falls =
            passes(*content[section.block(index)].geometry, *content[section.block(under)].geometry, Face::down);
        const bool came_or_went = was.id() != now.id();
        if (falls && came_or_went) stirrer.stir(under);

        // Any neighbour under the old level may have had its own from here, whatever the fluid's drop was then.
        const int fed_below = falls || now.level() > was.level() ? 0 : was.level();
        const int gives = falls ? 0 : feeding[now].sideways.level();
        const Fluid above = fluids.get(index + index_step(Face::up));
        bool meets = above && above.id() != id;
#pragma GCC unroll 4
        for (const Face side : horizontal_faces) {
            const Fluid there = fluids.get(index + index_step(side));
            const bool strange = there && there.id() != id;
            meets |= strange;
            if (strange || gives > there.level() || (gives < there.level() && there.level() < fed_below)) {
                stirrer.stir(index + index_step(side));
            }
        }
        if (meets) stirrer.stir(index);
    }
}

}  // namespace unmoor

#include "sim/fluids/stirring.hpp"

#include "base/shared.hpp"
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

}  // namespace

SectionBits* ticking_bits(World& world, SectionPos pos) {
    std::shared_ptr<Section>* section = world.terrain.slot(pos);
    if (!section) return nullptr;
    world.flow.waiting.erase(pos);
    world.flow.ticking.insert(pos);
    world.unsaved.sections.insert(pos);
    return &unshared(*section).fluids.ticking;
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

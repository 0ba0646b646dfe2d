#include "sim/fluids/flow.hpp"

#include <bitset>

#include "base/shared.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/blocks/reactions.hpp"
#include "sim/blocks/ticks.hpp"
#include "sim/fluids/flow_rule.hpp"

namespace unmoor {
namespace {

using FluidSet = std::bitset<FluidTypes::capacity>;
/// Of the hiss where two fluids make a block.
constexpr double meeting_force = 0.3;

/// Null if it is not loaded.
SectionBits* ticking_bits(World& world, SectionPos pos) {
    std::shared_ptr<Section>* section = world.terrain.slot(pos);
    if (!section) return nullptr;
    world.flow.waiting.erase(pos);
    world.flow.ticking.insert(pos);
    world.unsaved.sections.insert(pos);
    return &unshared(*section).fluids.ticking;
}

void wake_groups(World& world, const CellBox& cells) {
    const WorldBounds box = in_world(bounds_of(cells)).grown(0.5);
    for (const VolumeId id : world.group_index.near(box)) {
        const Group& group = world.groups.at(id);
        if (group.record.asleep && group.grid.world_bounds().overlaps(box)) world.space.wake(group.body);
    }
}

/// Sets the ticking bits of the changed cells and their neighbours. Returns a box around the former.
CellBox stir_cells(World& world, SectionPos pos, std::span<const FluidEdit> edits) {
    SectionBits& own = *ticking_bits(world, pos);
    std::array<std::optional<SectionBits*>, all_faces.size()> beside{};
    CellBox all;
    for (const FluidEdit& edit : edits) {
        const Cell cell = cell_at(pos, edit.index);
        all = all.joined(CellBox::at(cell));
        own.set(edit.index);
        for (const Face face : all_faces) {
            const Cell next = cell + offset_of(face);
            SectionBits* bits = &own;
            if (containing<Sections>(next) != pos) {
                if (!beside[raw(face)]) beside[raw(face)] = ticking_bits(world, pos + offset_of(face));
                bits = *beside[raw(face)];
            }
            if (bits) bits->set(index_in<Sections>(next));
        }
    }
    return all;
}

/// The outcome of one step for one section.
struct SectionStep {
    SectionPos pos;
    std::vector<FluidEdit> edits;
    /// Where two fluids make a block.
    CellEdits blocks;
    /// The cells whose turn has not come, and those that wait for terrain.
    SectionBits kept;
    bool has_turn_to_come = false;
};

SectionStep plan_step(const World& world, SectionPos pos, const FluidSet& due) {
    const Vicinity near(world.terrain, pos);
    SectionStep step{pos};
    world.terrain.find(pos)->fluids.ticking.for_each([&](int index) {
        const Cell cell = cell_at(pos, index);
        if (!near.knows_around(cell)) return step.kept.set(index);
        const CellValue now = near.value(cell);
        const auto [next, pace] = next_step(near, cell);
        if (next == now) return;
        if (!due.test(raw(pace))) {
            step.kept.set(index);
            step.has_turn_to_come = true;
        } else if (next.state != now.state) {
            step.blocks.push_back({cell, next});
        } else {
            step.edits.push_back({static_cast<u16>(index), next.fluid});
        }
    });
    return step;
}

/// Where nothing ever unloads, fluid loads the terrain that it needs.
Result<> load_ahead(World& world, SectionPos pos) {
    if (world.terrain.loaded(cells_of(pos).grown(1))) return {};
    std::set<SectionPos> wanted;
    world.terrain.find(pos)->fluids.ticking.for_each([&](int index) {
        for (const SectionPos next : sections_touching(CellBox::at(cell_at(pos, index)).grown(1))) {
            if (next != pos) wanted.insert(next);
        }
    });
    for (const SectionPos next : wanted) UNMOOR_TRY(load_terrain(world, cells_of(next).clipped(world_limits)));
    return {};
}

/// A block that floats goes when its fluid does.
Result<> unsettle_floaters(World& world, const SectionStep& step) {
    std::vector<CellBox> dried;
    for (const FluidEdit& edit : step.edits) {
        if (edit.fluid) continue;
        const Cell cell = cell_at(step.pos, edit.index);
        if ((*world.content)[world.terrain.block(cell + Int3(0, 1, 0))].type->floats) {
            dried.push_back(CellBox::at(cell));
        }
    }
    return react_around(world, VolumeId::world, dried);
}

Result<> apply_steps(World& world, std::vector<SectionStep>& steps) {
    for (SectionStep& step : steps) {
        if (!step.has_turn_to_come) {
            world.flow.ticking.erase(step.pos);
            if (!step.kept.empty()) world.flow.waiting.insert(step.pos);
        }
        FluidLayer& layer = unshared(*world.terrain.slot(step.pos)).fluids;
        layer.ticking = std::move(step.kept);
        if (step.edits.empty()) layer.compact();
        world.unsaved.sections.insert(step.pos);
    }
    for (const SectionStep& step : steps) change_fluids(world, step.pos, step.edits);
    for (const SectionStep& step : steps) {
        for (const CellEdit& edit : step.blocks) {
            const GridPos top = center_of(edit.cell) + Vec3(0.0, 0.6, 0.0);
            const FluidId fluid = world.terrain.fluid(edit.cell).id();
            world.events.emplace_back(
                EffectMade{splash_effect(*world.content, fluid, VolumeId::world, top, meeting_force), in_world(top)});
            UNMOOR_TRY(apply_edits(world, VolumeId::world, {edit}));
        }
        UNMOOR_TRY(unsettle_floaters(world, step));
    }
    return {};
}

}  // namespace

void change_fluids(World& world, SectionPos pos, std::span<const FluidEdit> edits) {
    if (edits.empty()) return;
    const Content& content = *world.content;
    Section& section = unshared(*world.terrain.slot(pos));
    FluidsChanged changed{pos};
    std::vector<CellBox> relit;
    for (const FluidEdit& edit : edits) {
        const CellValue value = section.value(edit.index);
        const Optics before = content.optics(value);
        const Optics after = content.optics({value.state, edit.fluid});
        section.fluids.set(edit.index, edit.fluid);
        changed.cells.push_back(edit.index);
        if (before.opacity != after.opacity || before.emission != after.emission) {
            relit.push_back(CellBox::at(cell_at(pos, edit.index)));
        }
    }
    terrain_optics_changed(world, pos, relit);
    const CellBox all = stir_cells(world, pos, edits);
    world.sea_chart.forget(pos);
    wake_groups(world, all);
    survey_later(world, VolumeId::world, all);
    world.events.emplace_back(std::move(changed));
}

void stir_fluids(World& world, const CellBox& box) {
    const CellBox reach = box.grown(1);
    for (const SectionPos pos : sections_touching(reach)) {
        const CellBox part = reach.clipped(cells_of(pos));
        if (box.overlaps(part)) world.sea_chart.forget(pos);
        if (!may_be_wet(world.terrain, part.grown(1))) continue;
        if (SectionBits* bits = ticking_bits(world, pos)) bits->set(part);
    }
}

void resume_fluids(World& world, SectionPos pos) {
    if (!world.terrain.find(pos)->fluids.ticking.empty()) world.flow.ticking.insert(pos);
    if (world.flow.waiting.empty()) return;
    for (const SectionPos next : SectionBox::at(pos).grown(1)) {
        if (world.flow.waiting.erase(next) > 0) world.flow.ticking.insert(next);
    }
}

Result<> tick_fluids(World& world) {
    if (world.flow.ticking.empty()) return {};
    FluidSet due;
    for (size_t id = 1; id < world.content->fluid_count(); ++id) {
        due.set(id, world.record.tick % (*world.content)[static_cast<FluidId>(id)].ticker.flow_ticks == 0);
    }
    if (due.none()) return {};
    if (!world.options.unload) {
        // A section that this loads may have a flow of its own.
        for (std::set<SectionPos> ready; ready != world.flow.ticking;) {
            ready = world.flow.ticking;
            for (const SectionPos pos : ready) UNMOOR_TRY(load_ahead(world, pos));
        }
    }
    std::vector<SectionStep> steps;
    steps.reserve(world.flow.ticking.size());
    for (const SectionPos pos : world.flow.ticking) steps.push_back(plan_step(world, pos, due));
    return apply_steps(world, steps);
}

}  // namespace unmoor

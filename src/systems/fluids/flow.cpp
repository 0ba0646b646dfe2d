#include "systems/fluids/flow.hpp"

#include <bitset>

#include "base/shared.hpp"
#include "systems/fluids/flow_rule.hpp"
#include "systems/fluids/sea_chart.hpp"
#include "systems/fluids/state.hpp"
#include "systems/fluids/stirring.hpp"
#include "voxel/section_index.hpp"
#include "world/access.hpp"
#include "world/block_ticks.hpp"
#include "world/edit.hpp"
#include "world/events.hpp"
#include "world/reactions.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

using FluidSet = std::bitset<FluidTypes::capacity>;
/// Of the hiss where two fluids make a block.
constexpr double meeting_force = 0.3;
constexpr size_t usual_edits = 128;

void wake_groups(World& world, const CellBox& cells) {
    const WorldBounds box = in_world(bounds_of(cells)).grown(0.5);
    for (const VolumeId id : world.group_index.near(box)) {
        const Group& group = world.groups.at(id);
        if (group.record.asleep && group.grid.world_bounds().overlaps(box)) world.space.wake(group.body);
    }
}

/// All that follows from a change of fluid, but for the flow.
void write_cells(World& world, SectionPos pos, std::span<const FluidEdit> edits) {
    const Content& content = *world.content;
    Section& section = *world.terrain.edit(pos);
    FluidsChanged changed{pos};
    changed.cells.reserve(edits.size());
    std::vector<u16> relit;
    relit.reserve(edits.size());
    SectionExtent extent;
    for (const FluidEdit& edit : edits) {
        const Fluid old = section.fluids.get(edit.index);
        changed.cells.push_back(edit.index);
        extent.add(edit.index);
        section.fluids.set(edit.index, edit.fluid);
        if (old.id() == edit.fluid.id()) continue;
        const StateId state = section.block(edit.index);
        if (state != StateId::air) world.emit(BlockSoaked{cell_at(pos, edit.index), state});
        const Optics before = content.optics({state, old});
        const Optics after = content.optics({state, edit.fluid});
        if (before.opacity != after.opacity || before.emission != after.emission) relit.push_back(edit.index);
    }
    terrain_optics_changed(world, pos, relit);
    world.get<SeaChart>().forget(pos);
    wake_groups(world, extent.box(pos));
    look_for_restless_blocks(world, VolumeId::world, extent.box(pos));
    world.emit(FluidStirred{extent.box(pos)});
    world.emit(std::move(changed));
}

/// The outcome of one step for one section.
struct SectionStep {
    SectionPos pos;
    std::vector<FluidEdit> edits;
    std::vector<Fluid> replaced;
    /// Where two fluids make a block.
    CellEdits blocks;
    /// The cells whose turn has not come, and those that wait for terrain.
    SectionBits kept;
    bool has_turn_to_come = false;
    /// As in `Vicinity::lacks_around`.
    u32 lacking = 0;
};

SectionStep plan_step(const World& world, SectionPos pos, const Feeding& feeding, const FluidSet& due) {
    const Section& section = *world.terrain.find(pos);
    const Vicinity near(world.terrain, pos, section.fluids.ticking.layers());
    const bool on_edge = !world_limits.contains(cells_of(pos));
    const std::function<u32(Cell)> borders = world.ask(FlowBorderQuery{pos}).closed_faces;
    SectionStep step{pos};
    section.fluids.ticking.for_each([&](int index) {
        if (const u32 lacking = near.lacks_around(index); lacking != 0) {
            step.lacking |= lacking;
            return step.kept.set(index);
        }
        if (on_edge && !world_limits.contains(cell_at(pos, index))) return;
        const CellValue now = section.value(index);
        FlowStep planned = next_step(near, feeding, index, now);
        if (borders && planned.next != now) {
            if (const u32 closed = borders(cell_at(pos, index)); closed != 0) {
                planned = next_step(near, feeding, index, now, closed);
            }
        }
        const auto [next, pace] = planned;
        if (next == now) return;
        if (!due[raw(pace)]) {
            step.kept.set(index);
            step.has_turn_to_come = true;
        } else if (next.state != now.state) {
            step.blocks.push_back({cell_at(pos, index), next});
        } else {
            if (step.edits.empty()) {
                step.edits.reserve(usual_edits);
                step.replaced.reserve(usual_edits);
            }
            step.edits.push_back({static_cast<u16>(index), next.fluid});
            step.replaced.push_back(now.fluid);
        }
    });
    return step;
}

/// Where nothing ever unloads, fluid loads the terrain that it needs. Whether there was any.
Result<bool> load_ahead(World& world, std::span<const SectionStep> steps) {
    const size_t before = world.terrain.section_count();
    for (const SectionStep& step : steps) {
        if (step.lacking == 0) continue;
        u32 bit = 1;
        for (const SectionPos next : SectionBox::at(step.pos).grown(1)) {
            if ((step.lacking & bit) != 0) UNMOOR_TRY(load_terrain(world, cells_of(next).clipped(world_limits)));
            bit <<= 1U;
        }
    }
    return world.terrain.section_count() != before;
}

/// A block that floats goes when its fluid does.
Result<> unsettle_floaters(World& world, const SectionStep& step) {
    std::vector<CellBox> dried;
    const Section& section = *world.terrain.find(step.pos);
    for (const FluidEdit& edit : step.edits) {
        if (edit.fluid) continue;
        const Cell cell = cell_at(step.pos, edit.index);
        const StateId above = leaves_section(edit.index, Face::up) ? world.terrain.block(cell + one_up)
                                                                   : section.block(index_beside(edit.index, Face::up));
        if ((*world.content)[above].type->floats) dried.push_back(CellBox::at(cell));
    }
    return react_around(world, VolumeId::world, dried, {});
}

Result<> apply_steps(World& world, const Feeding& feeding, std::vector<SectionStep>& steps) {
    for (SectionStep& step : steps) {
        FluidLayer& layer = world.terrain.edit(step.pos)->fluids;
        if (!step.edits.empty() && step.kept.empty()) {
            layer.ticking.clear();
            continue;
        }
        if (!step.has_turn_to_come) {
            world.get<FlowLists>().ticking.erase(step.pos);
            if (!step.kept.empty()) world.get<FlowLists>().waiting.insert(step.pos);
        }
        layer.ticking = std::move(step.kept);
        if (step.edits.empty() && !step.has_turn_to_come) layer.compact();
    }
    for (const SectionStep& step : steps) {
        if (step.edits.empty()) continue;
        write_cells(world, step.pos, step.edits);
        stir_downstream(world, feeding, step.pos, step.edits, step.replaced);
    }
    for (const SectionStep& step : steps) {
        for (const CellEdit& edit : step.blocks) {
            const GridPos top = center_of(edit.cell) + Vec3(0.0, 0.6, 0.0);
            const FluidId fluid = world.terrain.fluid(edit.cell).id();
            world.emit(
                EffectMade{splash_effect(*world.content, fluid, VolumeId::world, top, meeting_force), in_world(top)});
            if (!may_change(world, Agent::nature(), VolumeId::world, edit.cell, Access::rule)) continue;
            UNMOOR_TRY(apply_edits(world, VolumeId::world, {edit}, {Agent::nature()}));
        }
        UNMOOR_TRY(unsettle_floaters(world, step));
    }
    return {};
}

/// Something changed in a box, so the fluid in and around it may have to move.
void stir_fluids(World& world, const CellBox& box) {
    const CellBox reach = box.grown(1);
    const bool is_near_fluid = may_be_wet(world.terrain, reach.grown(1));
    for (const SectionPos pos : sections_touching(reach)) {
        const CellBox part = reach.clipped(cells_of(pos));
        if (box.overlaps(part)) world.get<SeaChart>().forget(pos);
        if (!is_near_fluid || !may_be_wet(world.terrain, part.grown(1))) continue;
        if (world.terrain.find(pos)) stir_box(world, pos, part);
    }
}

/// A section has been loaded: its own flow resumes, and any that waited for it.
void resume_fluids(World& world, SectionPos pos) {
    if (!world.terrain.find(pos)->fluids.ticking.empty()) world.get<FlowLists>().ticking.insert(pos);
    if (world.get<FlowLists>().waiting.empty()) return;
    for (const SectionPos next : SectionBox::at(pos).grown(1)) {
        if (world.get<FlowLists>().waiting.erase(next) > 0) world.get<FlowLists>().ticking.insert(next);
    }
}

Result<> tick_fluids(World& world) {
    if (world.get<FlowLists>().ticking.empty()) return {};
    FluidSet due;
    for (size_t id = 1; id < world.content->fluid_count(); ++id) {
        due.set(id, world.record.tick % (*world.content)[static_cast<FluidId>(id)].ticker.flow_ticks == 0);
    }
    if (due.none()) return {};
    const Feeding feeding(*world.content);
    // A section that is loaded on the way may have a flow of its own.
    while (true) {
        std::vector<SectionStep> steps;
        steps.reserve(world.get<FlowLists>().ticking.size());
        for (const SectionPos pos : world.get<FlowLists>().ticking) {
            steps.push_back(plan_step(world, pos, feeding, due));
        }
        UNMOOR_LET(grew, world.options.unload ? Result<bool>(false) : load_ahead(world, steps));
        if (!grew) return apply_steps(world, feeding, steps);
    }
}

}  // namespace

void change_fluids(World& world, SectionPos pos, std::span<const FluidEdit> edits) {
    if (edits.empty()) return;
    write_cells(world, pos, edits);
    stir_around(world, pos, edits);
}

void install_fluids(Registry& registry) {
    registry.every_tick(Phase::control, "tick_fluids", tick_fluids);
    registry.listen<CellsChanged>([](World& world, CellsChanged& event) {
        if (event.volume == VolumeId::world) stir_fluids(world, event.box);
    });
    registry.listen<SectionLoaded>([](World& world, SectionLoaded& event) { resume_fluids(world, event.pos); });
    registry.listen<SectionUnloaded>([](World& world, SectionUnloaded& event) {
        world.get<FlowLists>().ticking.erase(event.pos);
        world.get<FlowLists>().waiting.erase(event.pos);
        world.get<SeaChart>().forget(event.pos);
    });
}

}  // namespace unmoor

#include "systems/blueprints/paste.hpp"

#include "model/placement.hpp"
#include "systems/blueprints/placement.hpp"
#include "systems/menus/slots.hpp"
#include "world/behaviours.hpp"
#include "world/block_state_events.hpp"
#include "world/block_ticks.hpp"
#include "world/built_bits.hpp"
#include "world/edit.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

std::shared_ptr<Section> patched(const Content& content, const Section& before, SectionPos pos,
                                 const Overlay& overlay) {
    const Layer& layer = *overlay.layer;
    const Int3 origin = overlay.corner - Cell{};
    const CellBox part = overlay.box().clipped(cells_of(pos));
    auto section = std::make_shared<Section>(before);
    const bool is_wet = !layer.fluids.empty() || !before.fluids.dry();
    std::vector<u16> states = before.blocks.unpacked();
    for (const Cell cell : part) {
        const CellValue value = layer.value(layer.index(cell - origin));
        if (value.state == Layer::left_alone) continue;
        note_built(content, *section, index_in<Sections>(cell), value.state, true);
        if (!layer.is_natural.empty()) {
            section->built.set(index_in<Sections>(cell), !layer.is_natural[layer.index(cell - origin)]);
        }
        states[index_in<Sections>(cell)] = raw(value.state);
        if (is_wet) section->fluids.set(index_in<Sections>(cell), value.fluid);
    }
    section->blocks.assign(states);
    section->fluids.compact();
    section->data.erase_if([&](const auto& entry) {
        const Cell cell = cell_at(pos, entry.first);
        return part.contains(cell) && layer.states[layer.index(cell - origin)] != Layer::left_alone;
    });
    const auto end = layer.data.upper_bound(part.max - origin);
    for (auto each = layer.data.lower_bound(part.min - origin); each != end; ++each) {
        const Cell cell = each->first + origin;
        if (part.contains(cell)) store_data(section->data, index_in<Sections>(cell), each->second);
    }
    return section;
}

}  // namespace

std::shared_ptr<const WorldVolume> share_terrain(const World& world, const CellBox& box) {
    return std::static_pointer_cast<const WorldVolume>(world.terrain.snapshot(box));
}

void prepare_overlay(Overlay& overlay, std::shared_ptr<const WorldVolume> basis, std::atomic<float>& progress) {
    overlay.basis = std::move(basis);
    const SectionBox sections = sections_touching(overlay.box());
    for (const SectionPos pos : sections) {
        const Section* before = overlay.basis->find(pos);
        overlay.patches[pos] = {before, patched(overlay.basis->content(), *before, pos, overlay)};
        progress = static_cast<float>(overlay.patches.size()) / static_cast<float>(sections.count());
    }
}

void apply_overlay(World& world, Overlay overlay) {
    const CellBox box = overlay.box();
    for (const SectionPos pos : sections_touching(box)) {
        const Section* live = world.terrain.find(pos);
        Overlay::Patch& patch = overlay.patches[pos];
        // A section that is shared is copied before any change, so the same one is as it was.
        world.terrain.insert(
            pos, patch.before == live ? std::move(patch.after) : patched(*world.content, *live, pos, overlay), true);
    }
    cells_changed(world, VolumeId::world, box);
    world.emit(BuildPasted{box});
    resume_scheduled_ticks(world, VolumeId::world, box);
    start_cooking(world, VolumeId::world, box);
}

void start_cooking(World& world, VolumeId volume, const CellBox& box) {
    for (const Cell cell : world.find_volume(volume)->cells_with_data(box)) {
        Site site(world, volume, cell);
        if (has_any(world, site.type(), &BlockBehaviour::works_on_items)) {
            store_slots(site, site.data().slots);
        }
    }
}

Result<> paste(World& world, const Blueprint& blueprint, Cell corner, const Agent& by) {
    UNMOOR_LET(placement, plan_placement(blueprint, {in_world(corner_of(corner))}, *world.content));
    UNMOOR_TRY(carry_out(world, std::move(placement), by));
    return {};
}

}  // namespace unmoor

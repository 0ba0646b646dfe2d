#include "voxel/lamp_light.hpp"

#include "base/shared.hpp"
#include "voxel/light_screens.hpp"
#include "voxel/section_index.hpp"

namespace unmoor {
namespace {

/// A change that reaches fewer cells than this is as quick to follow cell by cell.
constexpr int least_reach = 6;
/// The window holds the rim of the brightest lamp, and the cells beyond that.
constexpr int window_reach = Light::max_level + 1;
constexpr int window_side = 2 * window_reach + 1;
constexpr u8 opaque = Light::max_level;

}  // namespace

void LampLight::relight(Cell changed, std::map<SectionPos, CellBox>& changes) {
    const int reach = reach_of(changed);
    if (reach < least_reach) return;
    // The window knows nothing of screens, so light near them is followed cell by cell.
    for (const SectionPos pos : sections_touching(CellBox::at(changed).grown(reach))) {
        const Section* section = world_.find(pos);
        if (section && may_hold_screens(world_.content(), section->blocks)) return;
    }
    lights_.resize(window_side * window_side * window_side);
    opacities_.resize(lights_.size(), opaque);
    find_runs(changed, reach);
    gather();
    spread();
    scatter(changes);
}

int LampLight::reach_of(Cell changed) const {
    const auto block_light = [&](Cell cell) { return LightLanes(world_.light(cell).with_sky(0)); };
    const Optics optics = world_.content().optics(world_.value(changed));
    LightLanes around;
    for (const Face face : all_faces) around = around.brightest(block_light(changed + offset_of(face)));
    const LightLanes due = LightLanes(optics.emission).brightest(around.entering(optics.opacity));
    const LightLanes held = block_light(changed);
    return due == held ? 0 : due.brightest(held).light().block();
}

void LampLight::find_runs(Cell center, int reach) {
    runs_.clear();
    const CellBox whole = CellBox::at(center).grown(reach);
    for (const SectionPos pos : sections_touching(whole)) {
        std::shared_ptr<Section>* section = world_.light_slot(pos);
        const CellBox part = whole.clipped(cells_of(pos));
        for (int y = part.min.y; section && y <= part.max.y; ++y) {
            for (int z = part.min.z; z <= part.max.z; ++z) {
                const int half = reach - std::abs(y - center.y) - std::abs(z - center.z);
                const Cell first{std::max(part.min.x, center.x - half), y, z};
                const int last = std::min(part.max.x, center.x + half);
                if (last < first.x) continue;
                const Int3 inner = first - center + window_reach;
                runs_.push_back({section, pos, index_in<Sections>(first),
                                 inner.x + (inner.z + inner.y * window_side) * window_side, last - first.x + 1,
                                 first.x == center.x - half, last == center.x + half});
            }
        }
    }
}

[[gnu::flatten]] void LampLight::gather() {
    const Content& content = world_.content();
    for (const Run& run : runs_) {
        const Section& section = **run.section;
        const auto take = [&](int offset, Light light, u8 opacity) {
            lights_[run.spot + offset] = LightLanes(light);
            opacities_[run.spot + offset] = opacity;
            if (light.bits != 0) front_.push_back(run.spot + offset);
        };
        const auto take_rim = [&](int offset) {
            take(offset, section.light.get(run.first + offset).with_sky(0), opaque);
        };
        if (run.starts_on_rim) take_rim(0);
        if (run.ends_on_rim) take_rim(run.count - 1);
        const int skipped = run.starts_on_rim ? 1 : 0;
        const bool dry = section.fluids.dry();
        section.blocks.visit_run(
            run.first + skipped, run.count - skipped - (run.ends_on_rim ? 1 : 0), [&](int i, u16 state) {
                const Optics optics =
                    dry ? content.optics(StateId{state}) : content.optics(section.value(run.first + skipped + i));
                take(skipped + i, optics.emission, optics.opacity);
            });
    }
}

[[gnu::flatten]] void LampLight::spread() {
    constexpr int layer = window_side * window_side;
    LightLanes* const lights = lights_.data();
    const u8* const opacities = opacities_.data();
    for (; !front_.empty(); front_.swap(next_front_), next_front_.clear()) {
        for (const int from : front_) {
            const LightLanes source = lights[from];
            const LightLanes most = source.entering(1);
            if (most.dark()) continue;
            for (const int to :
                 {from - 1, from + 1, from - window_side, from + window_side, from - layer, from + layer}) {
                if (lights[to].covers(most)) continue;
                const LightLanes given = opacities[to] <= 1 ? most : source.entering(opacities[to]);
                if (lights[to].covers(given)) continue;
                lights[to] = lights[to].brightest(given);
                next_front_.push_back(to);
            }
        }
    }
}

[[gnu::flatten]] void LampLight::scatter(std::map<SectionPos, CellBox>& changes) {
    SectionExtent changed;
    for (const Run& run : runs_) {
        std::array<u16, Sections::side> lights{};
        for (int i = 0; i < run.count; ++i) lights[i] = lights_[run.spot + i].light().bits;
        std::fill_n(opacities_.begin() + run.spot, run.count, opaque);
        const std::span<const u16> row(lights.data(), run.count);
        if (!(*run.section)->light.has_block_light(run.first, row)) {
            unshared(*run.section).light.set_block_light(run.first, row);
            changed.add(run.first);
            changed.add(run.first + run.count - 1);
        }
        const bool ends_section = &run == &runs_.back() || (&run + 1)->section != run.section;
        if (ends_section && !changed.empty()) {
            changes[run.pos] = changes[run.pos].joined(std::exchange(changed, {}).box(run.pos));
        }
    }
}

}  // namespace unmoor

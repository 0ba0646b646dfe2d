#include "voxel/flood_light.hpp"

#include "voxel/light_lanes.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

void flood_light(const Content& content, CellBlock& cells, int open_layers) {
    // An opaque border spares every step a test of the bounds.
    const Int3 size = cells.box.size();
    const int row = size.x + 2;
    const int layer = row * (size.z + 2);
    const std::array steps{-1, 1, -row, row, -layer, layer};
    std::vector<u8> opacity(static_cast<size_t>(layer) * (size.y + 2), Light::max_level);
    std::vector<LightLanes> lanes(opacity.size());
    const auto for_each_cell = [&](auto visit) {
        int index = 0;
        for (int y = 1; y <= size.y; ++y) {
            for (int z = 1; z <= size.z; ++z) {
                for (int x = 1; x <= size.x; ++x) visit(index++, x + z * row + y * layer);
            }
        }
    };

    std::vector<int> queue;
    std::vector<int> shaded;
    for_each_cell([&](int index, int at) {
        const Optics optics = content.optics(CellValue{cells.states[index], cells.fluids[index]});
        opacity[at] = at < (open_layers + 1) * layer ? optics.opacity : Light::max_level;
        lanes[at] = LightLanes(optics.emission.with_sky(cells.lights[index].sky()));
        if (optics.emission.bits != 0) queue.push_back(at);
        if (opacity[at] < Light::max_level && cells.lights[index] != open_sky) shaded.push_back(at);
    });

    const auto offer = [&](int at, LightLanes neighbour) {
        const LightLanes raised = lanes[at].brightest(neighbour.entering(opacity[at]));
        if (raised == lanes[at]) return;
        lanes[at] = raised;
        queue.push_back(at);
    };
    // Most cells see the sky or are opaque, so the few others draw on the sky, and not the sky on them.
    for (const int at : shaded) {
        LightLanes around;
        for (const int step : steps) around = around.brightest(lanes[at + step]);
        offer(at, around);
    }
    for (std::vector<int> front; !queue.empty(); front.clear()) {
        front.swap(queue);
        for (const int at : front) {
            for (const int step : steps) offer(at + step, lanes[at]);
        }
    }
    for_each_cell([&](int index, int at) { cells.lights[index] = lanes[at].light(); });
}

void light_section(const Content& content, const Column& column, SectionPos pos, Section& section) {
    const CellBox box = cells_of(pos);
    const auto [lowest, highest] = std::ranges::minmax(column.height);
    const auto glows = [&](u16 state) { return content.optics(static_cast<StateId>(state)).emission.bits != 0; };
    const auto fluid_glows = [&](u16 id) { return content[static_cast<FluidId>(id)].optics.emission.bits != 0; };
    const bool has_lamp = std::ranges::any_of(section.blocks.palette(), glows) ||
                          std::ranges::any_of(section.fluids.ids.palette(), fluid_glows);
    // Under water the sky reaches into the top layer of a section that lies wholly below the heights.
    const bool sky_above =
        lowest <= box.max.y + 1 && !(section.uniform() && content.optics(section.value(0)).hides_all);
    if (!has_lamp && (box.min.y >= highest || !sky_above)) {
        section.light.fill_sky(box.min.y >= highest ? Light::max_level : 0);
        return;
    }

    // The layer above takes part for its sky light alone.
    CellBlock cells({box.min, box.max + Int3(0, 1, 0)}, CellBlock::Layers::blocks_and_fluids);
    copy_section(section, pos, cells);
    cells.lights.resize(cells.states.size());
    for (int y = 0; y <= Sections::side; ++y) {
        Light* const lights = &cells.lights[y * Column::line_count];
        for (int line = 0; line < Column::line_count; ++line) {
            lights[line] = box.min.y + y >= column.height[line] ? open_sky : Light();
        }
    }
    flood_light(content, cells, Sections::side);
    section.light.assign(std::span(cells.lights).first(Sections::cell_count));
}

}  // namespace unmoor

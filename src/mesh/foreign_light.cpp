#include "mesh/foreign_light.hpp"

#include "voxel/flood_light.hpp"

namespace unmoor {
namespace {

CellBox box_around(std::span<const Lamp> lamps) {
    CellBox box;
    for (const Lamp& lamp : lamps) box = box.joined(CellBox::at(lamp.cell));
    return box;
}

/// Combines two lights by calling `choose` for each colour of block light. The sky light is that of `a`.
template <class Choose>
Light by_colour(Light a, Light b, Choose choose) {
    return Light::of(a.sky(), choose(a.red(), b.red()), choose(a.green(), b.green()), choose(a.blue(), b.blue()));
}

Light brighter(Light a, Light b) {
    return by_colour(a, b, std::ranges::max);
}

}  // namespace

std::vector<Lamp> find_lamps(const Content& content, const CellBlock& cells) {
    const auto optics_at = [&](int at) { return content.optics(CellValue{cells.states[at], cells.fluids[at]}); };
    const Int3 strides = cells.strides();
    const CellBox inner{cells.box.min + Int3(1), cells.box.max - Int3(1)};
    std::vector<Lamp> lamps;
    for (const Cell start : CellBox{inner.min, {inner.min.x, inner.max.y, inner.max.z}}) {
        const int first = cells.index(start);
        for (int x = 0; x < inner.size().x; ++x) {
            const Light emission = optics_at(first + x).emission;
            if (emission.bits == 0) continue;
            const auto lets_out = [&](Face face) {
                const Optics next = optics_at(first + x + (is_positive(face) ? 1 : -1) * strides[axis_of(face)]);
                return next.opacity < Light::max_level && next.emission != emission;
            };
            if (std::ranges::any_of(all_faces, lets_out)) {
                lamps.push_back({start + Int3(x, 0, 0), emission});
            }
        }
    }
    return lamps;
}

CellBox emitter_box(const Emitter& emitter, const CellBox& box) {
    const auto in_emitter = [&](const CellBox& cells) {
        return cells_of(emitter.pose.to_grid(in_world(bounds_of(cells))));
    };
    const CellBox lamps = box_around(emitter.lamps);
    const CellBox lit = box.clipped(lamps.grown(lamp_reach));
    return lit.empty() ? lit : in_emitter(lit).clipped(in_emitter(lamps).grown(lamp_reach));
}

void add_foreign_light(const Volume& receiver, std::span<const Emitter> emitters, CellBlock& cells) {
    CellBox reach;
    for (const Emitter& emitter : emitters) reach = reach.joined(box_around(emitter.lamps).grown(lamp_reach));
    const CellBox lit = reach.clipped(cells.box);
    if (lit.empty()) return;

    CellBlock own = receiver.copy(reach.clipped(lit.grown(lamp_reach)), CellBlock::Layers::blocks_and_fluids);
    own.lights.resize(own.states.size());
    for (const Emitter& emitter : emitters) {
        for (const auto& [cell, emission] : emitter.lamps) {
            if (own.box.contains(cell)) own.lights[own.index(cell)] = brighter(own.lights[own.index(cell)], emission);
        }
    }
    flood_light(receiver.content(), own, own.box.size().y);

    for (const Emitter& emitter : emitters) {
        const CellBox box = emitter_box(emitter, cells.box);
        if (box.empty()) continue;
        const CellBlock theirs = emitter.volume->copy(box, CellBlock::Layers::all);
        for (const Cell cell : lit) {
            const Light here = own.lights[own.index(cell)];
            if (here.bits == 0) continue;
            const Cell there = cell_of(emitter.pose.to_grid(in_world(center_of(cell))));
            if (!box.contains(there)) continue;
            Light& light = cells.lights[cells.index(cell)];
            light = brighter(light, by_colour(here, theirs.lights[theirs.index(there)], std::ranges::min));
        }
    }
}

}  // namespace unmoor

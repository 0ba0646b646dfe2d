#include "mesh/shade.hpp"

namespace unmoor {
namespace {

/// A block that fills less of its cell than this, such as a fence, casts no shade.
constexpr float least_filling = 0.45F;

/// From a layer in which open lines are 0 and the rest are far, the steps from each line to an open one.
void count_steps(std::vector<u8>& steps, int width) {
    const auto relax = [&](int at, int from) { steps[at] = std::min<u8>(steps[at], steps[from] + 1); };
    const auto count = static_cast<int>(steps.size());
    for (int row = 0; row < count; row += width) {
        for (int at = row + 1; at < row + width; ++at) relax(at, at - 1);
        for (int at = row + width - 2; at >= row; --at) relax(at, at + 1);
    }
    for (int at = width; at < count; ++at) relax(at, at - width);
    for (int at = count - width - 1; at >= 0; --at) relax(at, at + width);
}

/// Returns the highest `Stack::top` of the shades for each line of `lines`, a box whose height is one.
std::vector<i16> tops_in(std::span<const std::shared_ptr<const Shade>> shades, const CellBox& lines) {
    std::vector<i16> tops(lines.count(), world_limits.min.y);
    for (const auto& shade : shades) {
        const CellBox covered =
            lines.clipped({{shade->box.min.x, 0, shade->box.min.z}, {shade->box.max.x, 0, shade->box.max.z}});
        for (const ColumnPos pos : containing<Sections>(covered)) {
            const auto stack = shade->stacks.find(pos);
            for (const Cell line : stack == shade->stacks.end() ? CellBox() : covered.clipped(cells_of(pos))) {
                i16& top = tops[line.x - lines.min.x + (line.z - lines.min.z) * lines.size().x];
                top = std::max(top, stack->second.top[Column::line_of(line)]);
            }
        }
    }
    return tops;
}

void mark_filled(const Shade& shade, const CellBlock& cells, std::vector<u8>& filled) {
    const CellBox box = cells.box.clipped(shade.box);
    for (const SectionPos pos : containing<Sections>(box)) {
        const auto stack = shade.stacks.find(column_of(pos));
        if (stack == shade.stacks.end()) continue;
        const CellBox part = box.clipped(cells_of(pos));
        const auto& layers = stack->second.filled;
        for (auto layer = layers.lower_bound(part.min.y); layer != layers.upper_bound(part.max.y); ++layer) {
            for (const Cell cell :
                 CellBox{{part.min.x, layer->first, part.min.z}, {part.max.x, layer->first, part.max.z}}) {
                filled[cells.index(cell)] |=
                    layer->second[cell.z & (Sections::side - 1)] >> (cell.x & (Sections::side - 1)) & 1U;
            }
        }
    }
}

}  // namespace

Shade Shade::of(const Grid& grid) {
    Shade shade;
    const Pose& pose = grid.pose();
    const Vec3 reach = pose.to_world(bounds_of(CellBox::at({}))).half_size();
    const auto fill = [&](Cell block, bool dims) {
        // A cell counts if its middle lies in the block.
        const WorldPos middle = pose.to_world(center_of(block));
        const CellBox near{cell_of(middle - reach + Vec3(0.5)), cell_of(middle + reach - Vec3(0.5))};
        for (const Cell cell : near.clipped(world_limits)) {
            if (cell_of(pose.to_grid(in_world(center_of(cell)))) != block) continue;
            Stack& stack = shade.stacks[column_of(containing<Sections>(cell))];
            i16& top = stack.top[Column::line_of(cell)];
            if (dims) top = std::max(top, static_cast<i16>(cell.y + 1));
            stack.filled[cell.y][cell.z & (Sections::side - 1)] |= 1U << (cell.x & (Sections::side - 1));
            shade.box = shade.box.joined(CellBox::at(cell));
        }
    };
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        brick.solid().for_each([&](int spot) {
            const StateId state = brick.block(spot);
            if (grid.content()[state].geometry->volume >= least_filling) {
                fill(cell_at(brick.pos, spot), grid.content().optics(state).opacity > 0);
            }
        });
    }
    return shade;
}

bool Shade::bears_on(const CellBox& cells) const {
    return !box.empty() && cells.overlaps({{box.min.x, world_limits.min.y, box.min.z}, box.max});
}

std::vector<u8> cast_shade(std::span<const std::shared_ptr<const Shade>> shades, CellBlock& cells) {
    const CellBox wide = cells.box.grown(Light::max_level);
    const CellBox lines{{wide.min.x, 0, wide.min.z}, {wide.max.x, 0, wide.max.z}};
    const int width = lines.size().x;
    const std::vector<i16> tops = tops_in(shades, lines);
    std::vector<u8> steps(tops.size());
    for (int y = cells.box.min.y, end = std::min<int>(cells.box.max.y + 1, std::ranges::max(tops)); y < end; ++y) {
        if (y == cells.box.min.y || std::ranges::count(tops, y) > 0) {
            std::ranges::transform(tops, steps.begin(), [y](int top) { return top > y ? Light::max_level : 0; });
            count_steps(steps, width);
        }
        for (const Cell cell : CellBox{{cells.box.min.x, y, cells.box.min.z}, {cells.box.max.x, y, cells.box.max.z}}) {
            Light& light = cells.lights[cells.index(cell)];
            light = light.with_sky(
                std::min(light.sky(), Light::max_level - steps[cell.x - lines.min.x + (cell.z - lines.min.z) * width]));
        }
    }
    std::vector<u8> filled(cells.states.size());
    for (const auto& shade : shades) mark_filled(*shade, cells, filled);
    return filled;
}

}  // namespace unmoor

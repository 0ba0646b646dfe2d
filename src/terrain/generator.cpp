#include "terrain/generator.hpp"

#include "terrain/landscape.hpp"

namespace unmoor {
namespace {

/// Soil and cover together.
constexpr int soil_depth = 4;
constexpr int ocean_floor = -32;

/// The same line of cells everywhere.
class LevelGenerator final : public Generator {
public:
    LevelGenerator(const Content& content, int ground, Biome biome)
        : Generator(content), surface_{ground, biome, state_of("stone"), state_of("stone"), biome == Biome::sea} {}

    Surface surface(int /*x*/, int /*z*/) const override { return surface_; }

private:
    Surface surface_;
};

int top_of(const Surface& surface) {
    return surface.flooded ? sea_level : surface.ground;
}

}  // namespace

Result<std::unique_ptr<const Generator>> Generator::create(std::string_view name, u64 seed, const Content& content) {
    for (const char* block : Landscape::blocks) {
        if (!content.find_block(block)) return fail("the generators need the block {}, which is not defined", block);
    }
    if (!content.find_fluid("water_source")) {
        return fail("the generators need the fluid water_source, which is not defined");
    }

    using Made = std::unique_ptr<const Generator>;
    if (name == "terrain") return Made(std::make_unique<Landscape>(content, seed));
    if (name == "flat") return Made(std::make_unique<LevelGenerator>(content, 0, Biome::meadow));
    if (name == "ocean") return Made(std::make_unique<LevelGenerator>(content, ocean_floor, Biome::sea));
    if (name == "void") return Made(std::make_unique<LevelGenerator>(content, world_limits.min.y, Biome::none));
    return fail("there is no generator \"{}\": choose terrain, flat, ocean or void", name);
}

Generator::Generator(const Content& content)
    : content_(content), stone_(state_of("stone")), water_(content.full_fluid("water_source")) {}

StateId Generator::state_of(std::string_view block) const {
    return content_[content_.find_block(block).value()].first_state;
}

ColumnPlan Generator::plan(ColumnPos pos) const {
    ColumnPlan plan{pos, {}, {}};
    for (int line = 0; line < Column::line_count; ++line) {
        const Cell cell = cell_at(pos, line);
        plan.surfaces[line] = surface(cell.x, cell.z);
    }
    add_features(plan);
    const CellBox footprint = cells_of(pos);
    std::erase_if(plan.features, [&](const Feature& feature) {
        return !footprint.contains(Cell{feature.cell.x, 0, feature.cell.z}) ||
               feature.cell.y < top_of(plan.surfaces[Column::line_of(feature.cell)]);
    });
    return plan;
}

Column Generator::summarize(const ColumnPlan& plan) const {
    Column column;
    for (int line = 0; line < Column::line_count; ++line) {
        const Surface& surface = plan.surfaces[line];
        column.height[line] = static_cast<i16>(top_of(surface));
        column.biome[line] = surface.biome;
        if (surface.biome != Biome::none) {
            column.colour[line] = content_.colour({surface.cover, surface.flooded ? water_ : Fluid()});
        }
    }
    for (const Feature& feature : plan.features) {
        const int line = Column::line_of(feature.cell);
        if (feature.cell.y < column.height[line] || content_.optics(feature.state).opacity == 0) continue;
        column.height[line] = static_cast<i16>(feature.cell.y + 1);
        column.colour[line] = content_.colour({feature.state});
    }
    column.generated_height = column.height;
    return column;
}

Section Generator::generate(const ColumnPlan& plan, int section_y) const {
    const CellBox box = cells_of(SectionPos{plan.pos.x, section_y, plan.pos.z});
    const auto [lowest, highest] = std::ranges::minmax(plan.surfaces, {}, &Surface::ground);
    const auto inside = [&](const Feature& feature) { return box.contains(feature.cell); };

    Section section;
    if (box.max.y < lowest.ground - soil_depth) {
        section.blocks.fill(raw(stone_));
    } else if (box.min.y < highest.ground || std::ranges::any_of(plan.features, inside)) {
        std::vector<u16> states(Sections::cell_count);
        for (int line = 0; line < Column::line_count; ++line) {
            const Surface& surface = plan.surfaces[line];
            const int top = std::min(surface.ground - 1, box.max.y);
            for (int y = box.min.y; y <= top; ++y) {
                const int depth = surface.ground - y;
                const StateId state = depth == 1 ? surface.cover : depth <= soil_depth ? surface.soil : stone_;
                states[(y - box.min.y) * Column::line_count + line] = raw(state);
            }
        }
        for (const Feature& feature : plan.features) {
            u16& state = states[index_in<Sections>(feature.cell)];
            if (inside(feature) && state == raw(StateId::air)) state = raw(feature.state);
        }
        section.blocks.assign(states);
    }

    if (box.min.y >= sea_level || box.max.y < lowest.ground) return section;
    if (box.min.y >= highest.ground && std::ranges::all_of(plan.surfaces, &Surface::flooded)) {
        section.fluids.fill(water_);
    } else if (std::ranges::any_of(plan.surfaces, &Surface::flooded)) {
        std::vector<Fluid> fluids(Sections::cell_count);
        for (int index = 0; index < Sections::cell_count; ++index) {
            const Surface& surface = plan.surfaces[index % Column::line_count];
            if (surface.flooded && box.min.y + index / Column::line_count >= surface.ground) fluids[index] = water_;
        }
        section.fluids.assign(fluids);
    }
    return section;
}

}  // namespace unmoor

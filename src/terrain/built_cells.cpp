#include "terrain/built_cells.hpp"

#include "voxel/same_ground.hpp"

namespace unmoor {
namespace {

bool is_built_over(const Content& content, StateId state, CellValue generated) {
    const BlockState& block = content[state];
    if (block.type->digging.hardness < 0.0F || block.type->has(Behaviour("thaws"))) return false;
    // Weather lays snow, and freezes the water.
    if (block.type->has(Behaviour("melts")) && generated.fluid) return false;
    return !is_same_ground(content[generated.state], block);
}

}  // namespace

SectionBits find_built_cells(const Generator& generator, SectionPos pos, const Section& saved) {
    if (saved.blocks.holds_only(raw(StateId::air))) return {};
    return find_built_cells(generator, *generator.plan(column_of(pos)), pos.y, saved);
}

SectionBits find_built_cells(const Generator& generator, const ColumnPlan& plan, int section_y, const Section& saved) {
    SectionBits built;
    if (saved.blocks.holds_only(raw(StateId::air))) return built;
    const Content& content = generator.content();
    const Section generated = plan.generate(section_y);
    const std::vector<u16> natural = generated.blocks.unpacked();
    saved.blocks.visit_run(0, Sections::cell_count, [&](int index, u16 state) {
        if (state == natural[index] || state == raw(StateId::air)) return;
        if (is_built_over(content, static_cast<StateId>(state), generated.value(index))) built.set(index);
    });
    return built;
}

}  // namespace unmoor

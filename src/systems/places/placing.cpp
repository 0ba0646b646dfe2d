#include "systems/places/places.hpp"
#include "systems/places/state.hpp"
#include "systems/places/structure_builder.hpp"
#include "systems/places/structure_fitting.hpp"
#include "world/access.hpp"
#include "world/edit.hpp"
#include "world/streaming.hpp"

// A structure on demand, in land that is there already.
namespace unmoor {
namespace {

/// Takes away the trees that generating the structure would have left out, where they still are as they were generated.
void fell_trees_around(const Generator& generator, const StructureDraft& draft, FittedColumn& column) {
    const std::unique_ptr<const ColumnPlan> with = plan_around(generator, draft, column.pos());
    const SectionBox sections = sections_touching(with->cleared());
    if (sections.empty()) return;
    const std::unique_ptr<const ColumnPlan> without = generator.plan(column.pos());
    for (int y = sections.min.y; y <= sections.max.y; ++y) {
        const Section before = without->generate(y);
        const Section after = with->generate(y);
        for (int index = 0; index < Sections::cell_count; ++index) {
            if (before.block(index) == after.block(index)) continue;
            const Cell cell = cell_at(SectionPos{column.pos().x, y, column.pos().z}, index);
            const Section& live = column.section_at(cell.y);
            if (live.block(index) != before.block(index) || live.built.test(index)) continue;
            column.set(cell, after.value(index), false);
        }
    }
}

}  // namespace

Result<CellBox> place_structure(World& world, const StructureSite& site, const Agent& by) {
    const SectionBox reach = columns_in_reach(site);
    if (!world_limits.contains(site.origin) || !world_limits.contains(cells_of(reach))) {
        return fail("that is outside the world");
    }
    UNMOOR_LET(drawn, draft_structure(world, site));
    const auto draft = std::make_shared<const StructureDraft>(std::move(drawn));
    Result<> loaded;
    std::vector<FittedColumn> columns;
    columns.reserve(static_cast<size_t>(reach.count()));
    for (const ColumnPos pos : reach) {
        FittedColumn& column = columns.emplace_back(pos, [&, pos](int section_y) {
            const SectionPos section{pos.x, section_y, pos.z};
            if (loaded) loaded = load_terrain(world, cells_of(section));
            return loaded ? *world.terrain.find(section) : Section();
        });
        fell_trees_around(*world.generator, *draft, column);
        fit_structure(*world.generator, *draft, column);
        UNMOOR_TRY(loaded);
        if (column.changed.empty()) continue;
        UNMOOR_TRY(check_access(world, by, VolumeId::world, column.changed, Access::rule));
        UNMOOR_TRY(load_terrain(world, column.changed.grown(1).clipped(world_limits)));
    }
    std::vector<CellBox> changed;
    for (FittedColumn& column : columns) {
        if (column.changed.empty()) continue;
        changed.push_back(column.changed);
        for (auto& [y, section] : column.sections) {
            world.terrain.insert({column.pos().x, y, column.pos().z}, std::move(section), true);
        }
    }
    for (const CellBox& box : changed) cells_changed(world, VolumeId::world, box);
    queue_finishing(world, draft);
    return draft->blocks.bounds();
}

}  // namespace unmoor

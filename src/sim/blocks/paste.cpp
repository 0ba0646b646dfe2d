#include "sim/blocks/paste.hpp"

#include "base/log.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/groups/groups.hpp"

namespace unmoor {

Result<Blueprint> read_blueprint(const fs::path& file, const Content& content) {
    UNMOOR_LET(build, read_build_file(file));
    UNMOOR_LET(names, ImportNames::load());
    Translation translation = names.translate(build, content);
    std::string list;
    for (const auto& [source, ours] : translation.stand_ins) {
        list += text("{}{} as {}", list.empty() ? "" : ", ", source, ours);
    }
    if (!list.empty()) log::info("{} uses stand-ins: {}", file.filename().string(), list);
    return Blueprint{std::move(build), std::move(translation)};
}

Result<> paste(World& world, const Blueprint& blueprint, Cell corner) {
    const Build& build = blueprint.build;
    const CellBox box{corner, corner + build.size - Int3(1)};
    UNMOOR_TRY(check_world_box(box));
    UNMOOR_TRY(load_terrain(world, box.grown(1)));
    size_t index = 0;
    for (const Cell cell : box) {
        if (const auto value = blueprint.translation[build.cells[index++]]) world.terrain.set(cell, *value);
    }
    terrain_cells_changed(world, box);
    return {};
}

Result<Grid> grid_of(const Blueprint& blueprint, const Content& content) {
    const Build& build = blueprint.build;
    const auto state_of = [&](u16 entry) { return blueprint.translation[entry].value_or(CellValue()).state; };
    UNMOOR_TRY(check_group_size(
        build.box(), std::ranges::count_if(build.cells, [&](u16 entry) { return state_of(entry) != StateId::air; })));
    Grid grid(content);
    size_t index = 0;
    for (const Cell cell : build.box()) {
        if (const StateId state = state_of(build.cells[index++]); state != StateId::air) grid.set(cell, {state});
    }
    return grid;
}

}  // namespace unmoor

#include "systems/vehicles/designs.hpp"

#include "base/system.hpp"
#include "base/user_files.hpp"
#include "content/json.hpp"
#include "systems/hulls/trim.hpp"
#include "systems/machines/machines.hpp"
#include "systems/menus/slots.hpp"
#include "systems/power/sources.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// A design faces north. Each box is also filled at the mirror image of its place, across x = 0.
Result<> fill_box(Grid& grid, const Json& entry) {
    Members members(entry);
    const std::string block = members.string("block");
    for (const Json& written : members.array("at")) {
        const Json::Array* numbers = written.as<Json::Array>();
        const auto is_small = [](const Json& number) {
            return number.as<double>() && std::abs(*number.as<double>()) <= 64.0;
        };
        if (!numbers || (numbers->size() != 3 && numbers->size() != 6) || !std::ranges::all_of(*numbers, is_small)) {
            return fail("a place of {} is one cell or two corners, within 64 blocks", block);
        }
        const auto corner = [&](size_t first, int side) {
            const auto number = [&](size_t axis) {
                return static_cast<int>(*(*numbers)[(first + axis) % numbers->size()].as<double>());
            };
            return Cell{side * number(0), number(1), number(2)};
        };
        const std::string mirrored =
            replace_all(replace_all(replace_all(block, "east", "\n"), "west", "east"), "\n", "west");
        for (const int side : {-1, 1}) {
            UNMOOR_LET(value, grid.content().parse(side < 0 ? mirrored : block));
            grid.fill(CellBox::between(corner(0, side), corner(3, side)), value);
        }
    }
    return members.finish();
}

Result<> check_room(World& world, const Grid& grid, const Pose& pose) {
    const WorldBounds bounds = pose.to_world(bounds_of(grid.bounds()));
    UNMOOR_TRY(readable(world, VolumeId::world, cells_of(bounds)));
    const std::vector<NamedVolume> near = volumes_near(world, bounds);
    bool is_clear = true;
    grid.for_each_block([&](Cell cell, StateId /*state*/) {
        for (const NamedVolume& other : near) {
            is_clear &= !is_solid_at(*other.volume, other.volume->pose().to_grid(pose.to_world(center_of(cell))));
        }
    });
    return is_clear ? Result<>() : fail("there is no room for it there");
}

}  // namespace

std::vector<std::string> design_names() {
    std::vector<std::string> names;
    for (const fs::path& file : entries_of(data_folder() / "vehicles")) names.push_back(file.stem().string());
    return names;
}

Result<VolumeId> spawn_design(World& world, std::string_view name, WorldPos at, Face facing, const Agent& by) {
    if (std::ranges::count(design_names(), name) == 0) return fail("there is no vehicle \"{}\"", name);
    UNMOOR_LET(written, read_text_file(data_folder() / "vehicles" / text("{}.json", name)));
    UNMOOR_LET(json, Json::parse(written));
    Members members(json);
    Grid draft(*world.content);
    for (const Json& entry : members.array("blocks")) UNMOOR_TRY(fill_box(draft, entry));
    const bool floats = members.flag("trim");
    const std::string fuel_name = members.string("fuel", "");
    UNMOOR_TRY(members.finish());
    // What was filled and emptied again must not count as cut out.
    Grid grid(*world.content);
    draft.for_each_block([&](Cell cell, StateId state) { grid.set(cell, {state}); });

    UNMOOR_TRY(
        readable(world, VolumeId::world, CellBox{cell_of(at), {cell_of(at).x, world_limits.max.y, cell_of(at).z}}));
    bool is_on_water = false;
    for (at.xyz.y -= 0.5; world.terrain.fluid(cell_of(at)) || world.terrain.fluid(cell_of(at) + Int3(0, 1, 0));
         at.xyz.y += 1.0) {
        is_on_water = true;
    }
    at.xyz.y = is_on_water ? std::floor(at.xyz.y) : at.xyz.y + 0.5;
    GroupDef def{.ownership = {by.player}};
    UNMOOR_TRY(prepare_group(world, grid, def));
    if (floats) {
        const TrimPlan plan = plan_trim(grid);
        def.trim = plan.trim;
        at.xyz.y -= is_on_water ? plan.waterline : 0.0;
    }
    def.pose.rotation = glm::angleAxis(Look::along(offset_of(facing)).yaw, Vec3(0, 1, 0));
    def.pose.origin = at - def.pose.rotation * Vec3(0.5, 0.0, 0.5);
    // On uneven ground it comes down from a little higher.
    for (int raised = 0; raised < 3 && !is_on_water && !check_room(world, grid, def.pose); ++raised) {
        def.pose.origin.xyz.y += 1.0;
    }
    UNMOOR_TRY(check_room(world, grid, def.pose));

    std::vector<Cell> bearings;
    std::vector<Cell> fireboxes;
    grid.for_each_block([&](Cell cell, StateId state) {
        if (grid.content()[state].type->has(behaviour::bearing)) bearings.push_back(cell);
        const BlockType& type = *grid.content()[state].type;
        if (type.has(behaviour::engine) || type.has(behaviour::burner)) fireboxes.push_back(cell);
    });
    UNMOOR_LET(id, add_group(world, std::move(grid), def));
    const std::optional<ItemId> fuel = world.content->find_item(fuel_name);
    for (const Cell cell : fireboxes) {
        Site firebox(world, id, cell);
        if (fuel) std::ignore = add_to_block(firebox, *fuel, (*world.content)[*fuel].max_stack);
    }
    if (bearings.empty()) return id;
    UNMOOR_LET(joint, mount_rotor({world, id, bearings.front(), by}));
    return world.joints.all.at(joint).record.ends[0].volume;
}

}  // namespace unmoor

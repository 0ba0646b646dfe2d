#include "script/api_builds.hpp"

#include "base/log.hpp"
#include "base/user_files.hpp"
#include "script/api_places.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/capture.hpp"
#include "systems/blueprints/placement.hpp"

namespace unmoor::lua {
namespace {

constexpr std::string_view mod_builds_folder = "builds/";
/// About 32 MB of blueprints are kept.
constexpr i64 max_kept_blueprint_cells = 8'000'000;

/// A component of the world: files of mods, in its own blocks.
struct KeptBlueprints {
    std::map<std::string, std::shared_ptr<const Blueprint>> by_file;
    i64 cells = 0;
};

}  // namespace

void add_build_files(SceneState& scene, const std::string& mod, const std::map<std::string, Bytes>& files) {
    for (const auto& [path, bytes] : files) {
        if (!path.starts_with(mod_builds_folder)) continue;
        places_of(scene).build_files[text("{}:{}", mod, path.substr(mod_builds_folder.size()))] = bytes;
    }
}

std::string build_file_of(SceneState& scene, const Value& file) {
    const auto& files = places_of(scene).build_files;
    std::string name = file.string();
    const Author& author = scene.lua.author();
    if (files.contains(name) || !author.is_mod()) return name;
    if (name.find(':') != std::string::npos) file.reject("a file in the folder builds of a mod that is loaded");
    std::string own =
        text("{}:{}", author.name, name.substr(name.starts_with(mod_builds_folder) ? mod_builds_folder.size() : 0));
    if (!files.contains(own)) file.reject(text("a file in {}/builds", author.name));
    return own;
}

Result<Build> read_named_build(SceneState& scene, const std::string& file) {
    const auto& files = places_of(scene).build_files;
    const auto found = files.find(file);
    if (found == files.end()) return read_build_file(file);
    Result<Build> build = read_build(found->second);
    if (!build) return fail("{}: {}", file, build.error().message);
    return build;
}

Result<std::shared_ptr<const Blueprint>> blueprint_named(SceneState& scene, World& world, const std::string& file) {
    auto& kept = world.get<KeptBlueprints>();
    if (const auto known = kept.by_file.find(file); known != kept.by_file.end()) return known->second;
    if (!places_of(scene).build_files.contains(file)) {
        UNMOOR_LET(read, read_blueprint(file, *world.content, world.registry));
        return std::make_shared<const Blueprint>(std::move(read));
    }
    UNMOOR_LET(build, read_named_build(scene, file));
    UNMOOR_LET(made, make_blueprint(build, *world.content, world.registry));
    if (const std::string changes = describe_changes(made, 200); !changes.empty()) log::info("{} {}", file, changes);
    auto blueprint = std::make_shared<const Blueprint>(std::move(made));
    const i64 cells = build.box().count();
    if (cells > max_kept_blueprint_cells) return blueprint;
    if (kept.cells + cells > max_kept_blueprint_cells) kept = {};
    kept.cells += cells;
    kept.by_file[file] = blueprint;
    return blueprint;
}

BuildTurn build_turn_of(const Value& options) {
    const i64 quarters = options["turn"].given() ? options["turn"].integer(-3, 3) : 0;
    return {static_cast<u8>(quarters & 3), options["mirror"].boolean()};
}

int paste_file(Call& call) {
    const Handle& handle = self_of(call, world_type);
    World& world = stage_of(call, handle).world();
    const std::string file = build_file_of(scene_of(call), call.arg(2, "file"));
    const WorldPos corner(call.arg(3, "p").vector());
    const Value options = call.arg(4, "options").options({"group", "trim", "turn", "mirror"});
    const PasteOrder order{corner, build_turn_of(options), options["group"].boolean(), options["trim"].boolean()};
    if (order.trim && !order.as_group) throw ScriptError("only a group can be trimmed");

    const std::shared_ptr<const Blueprint> blueprint = must(blueprint_named(scene_of(call), world, file));
    const Pasted pasted =
        must(carry_out(world, must(plan_placement(*blueprint, order, *world.content)), agent_of(call)));
    if (pasted.groups.empty()) return 0;
    give_group(call, handle, pasted.groups.front());
    call.give_table();
    for (const VolumeId id : pasted.groups) {
        give_group(call, handle, id);
        call.append();
    }
    return 2;
}

int export_file(Call& call) {
    const Handle& handle = self_of(call, world_type);
    World& world = stage_of(call, handle).world();
    const std::string file = call.arg(2, "file").string();
    const Value what = call.arg(3, "a");
    const auto* group = static_cast<const Handle*>(what.userdata(group_type));
    if (group && group->stage != handle.stage) what.reject("a group of this world");
    const Capture capture =
        must(group ? capture_machine(world, static_cast<VolumeId>(group->id)) : capture_box(world, box_of(call, 3)));
    std::error_code error;
    const fs::path path = fs::absolute(file, error);
    if (error || !path.has_filename()) call.arg(2, "file").reject("the path of a file");
    must(replace_file(path, as_text(must(export_capture(capture, *world.content)))));
    return 0;
}

}  // namespace unmoor::lua

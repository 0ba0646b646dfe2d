#include "script/api_builds.hpp"

#include "base/user_files.hpp"
#include "script/api.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/capture.hpp"
#include "systems/blueprints/placement.hpp"

namespace unmoor::lua {

int paste_file(Call& call) {
    const Handle& handle = self_of(call, world_type);
    World& world = stage_of(call, handle).world();
    const std::string file = call.arg(2, "file").string();
    const WorldPos corner(call.arg(3, "p").vector());
    const Value options = call.arg(4, "options").options({"group", "trim", "turn", "mirror"});
    const i64 quarters = options["turn"].given() ? options["turn"].integer(-3, 3) : 0;
    const PasteOrder order{corner,
                           {static_cast<u8>(quarters & 3), options["mirror"].boolean()},
                           options["group"].boolean(),
                           options["trim"].boolean()};
    if (order.trim && !order.as_group) throw ScriptError("only a group can be trimmed");

    const Blueprint blueprint = must(read_blueprint(file, *world.content, world.registry));
    const Pasted pasted = must(carry_out(world, must(plan_placement(blueprint, order, *world.content))));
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

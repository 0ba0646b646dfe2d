#include "script/api.hpp"

#include "script/mod_folder.hpp"

#include <lua.hpp>
#include "script/mod_folder.hpp"

namespace unmoor::lua {

SceneState& scene_of(const Call& call) {
    return *static_cast<SceneState*>(call.context());
}

const Handle& self_of(const Call& call, const char* type) {
    const Value self = call.arg(1, "self");
    const void* handle = self.userdata(type);
    if (!handle) self.reject(text("an {}: call this with a colon", type));
    return *static_cast<const Handle*>(handle);
}

Stage& stage_of(const Call& call, const Handle& handle) {
    const std::unique_ptr<Stage>& stage = scene_of(call).stages[handle.stage];
    if (!stage) throw ScriptError("the world is closed");
    return *stage;
}

int give_handle(Call& call, const char* type, const Handle& handle) {
    static_assert(std::is_trivially_destructible_v<Handle>, "handles have no __gc");
    if (lua_checkstack(call.state(), 2) == 0) throw ScriptError("Lua's stack is full");
    new (lua_newuserdatauv(call.state(), sizeof(Handle), 0)) Handle(handle);
    luaL_setmetatable(call.state(), type);
    return 1;
}

int give_group(Call& call, const Handle& sibling, VolumeId group) {
    return give_handle(call, group_type, {sibling.stage, raw(group)});
}

int give_volume(Call& call, size_t stage, VolumeId volume) {
    return give_handle(call, volume == VolumeId::world ? world_type : group_type, {stage, raw(volume)});
}

CellBox box_of(const Call& call, int first_position) {
    const Cell a = call.arg(first_position, "a").cell();
    return CellBox::between(a, call.arg(first_position + 1, "b").cell());
}

GameMode mode_of(const Value& value) {
    const std::string name = value.string();
    if (name != "survival" && name != "creative") value.reject(R"("survival" or "creative")");
    return name == "creative" ? GameMode::creative : GameMode::survival;
}

ItemId item_of(const Content& content, const Value& value) {
    const std::optional<ItemId> found = content.find_item(value.string());
    if (!found || *found == ItemId::none) value.reject("the name of an item");
    return *found;
}

double number_within(const Value& value, double low, double high) {
    if (value.number() < low || value.number() > high) value.reject(text("a number from {} to {}", low, high));
    return value.number();
}

int amount_of(const Value& value) {
    return value.given() ? static_cast<int>(value.integer(0, INT32_MAX)) : 1;
}

std::string sign_text_of(const Value& value) {
    if (!fits_sign(value.string())) {
        value.reject(text("at most {} lines of {} characters", max_sign_lines, max_sign_line_length));
    }
    return value.string();
}

GroupFlags flags_of(const Value& options) {
    return {options["collision"].boolean(), options["float"].boolean()};
}

void admit_registration(const Call& call, size_t bytes) {
    constexpr size_t overhead = 256;
    SceneState& scene = scene_of(call);
    if (!scene.lua.author().is_mod()) return;
    if (!scene.loading) throw ScriptError("a mod registers things while it loads, and not in a callback");
    scene.registered_bytes += overhead + bytes;
    if (scene.registered_bytes > max_mod_bytes) {
        throw ScriptError(text("a mod may register at most {} MB", max_mod_bytes >> 20U));
    }
}

void check_no_world(const Call& call) {
    admit_registration(call);
    if (std::ranges::any_of(scene_of(call).stages, [](const auto& stage) { return stage != nullptr; })) {
        throw ScriptError("things are registered before a world is opened");
    }
}

std::string name_to_register(const Call& call) {
    check_no_world(call);
    const Value name = call.arg(1, "name");
    const Author* loading = scene_of(call).loading;
    if (name.string().find(':') == std::string::npos && !(loading && loading->name == game_mod_name)) {
        name.reject("a name with a prefix, as in \"demo:lamp\"");
    }
    return name.string();
}

Velocity velocity_of(const Value& linear, const Value& spin) {
    return {linear.vector(Vec3(0.0)), spin.vector(Vec3(0.0))};
}

}  // namespace unmoor::lua

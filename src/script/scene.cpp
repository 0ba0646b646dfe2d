#include "script/scene.hpp"

#include <lua.hpp>

#include "script/api.hpp"

namespace unmoor {
namespace {

/// The scene that a stop signal interrupts.
std::atomic<lua_State*> running_state = nullptr;

void interrupt_scene() {
    // The one call that Lua allows in a signal handler.
    const lua_Hook stop = [](lua_State* state, lua_Debug* /*where*/) {
        lua_sethook(state, nullptr, 0, 0);
        luaL_error(state, "stopped by a signal");
    };
    if (lua_State* state = running_state) lua_sethook(state, stop, LUA_MASKCOUNT, 1);
}

int are_same(lua_State* state) {
    bool same = false;
    for (const char* type : {lua::world_type, lua::group_type, lua::player_type, lua::entity_type, lua::joint_type}) {
        const auto* a = static_cast<const lua::Handle*>(luaL_testudata(state, 1, type));
        const auto* b = static_cast<const lua::Handle*>(luaL_testudata(state, 2, type));
        same |= a && b && a->stage == b->stage && a->id == b->id;
    }
    lua_pushboolean(state, same ? 1 : 0);
    return 1;
}

void add_type(lua_State* state, const char* type, std::initializer_list<std::span<const lua::Function>> methods,
              lua::SceneState& scene) {
    luaL_newmetatable(state, type);
    lua_pushcfunction(state, are_same);
    lua_setfield(state, -2, "__eq");
    lua_newtable(state);
    for (const auto functions : methods) lua::add_functions(state, functions, &scene);
    lua_setfield(state, -2, "__index");
    lua_pop(state, 1);
}

void add_api(lua_State* state, lua::SceneState& scene) {
    add_type(state, lua::world_type, {lua::volume_methods(), lua::world_methods(), lua::linking_methods()}, scene);
    add_type(state, lua::joint_type, {lua::joint_methods()}, scene);
    add_type(state, lua::group_type, {lua::volume_methods(), lua::group_methods()}, scene);
    add_type(state, lua::player_type, {lua::player_methods(), lua::survival_methods()}, scene);
    add_type(state, lua::entity_type, {lua::entity_methods()}, scene);
    add_type(state, lua::inventory_type, {lua::inventory_methods()}, scene);
    lua_newtable(state);
    lua::add_functions(state, lua::global_functions(), &scene);
    lua_setglobal(state, "unmoor");
}

void add_arguments(lua_State* state, const fs::path& script, const std::vector<std::string>& args) {
    lua_newtable(state);
    lua_pushstring(state, script.c_str());
    lua_rawseti(state, -2, 0);
    for (size_t i = 0; i < args.size(); ++i) {
        lua_pushstring(state, args[i].c_str());
        lua_rawseti(state, -2, static_cast<lua_Integer>(i) + 1);
    }
    lua_setglobal(state, "arg");

    const fs::path folder = script.has_parent_path() ? script.parent_path() : ".";
    lua_getglobal(state, "package");
    lua_pushstring(state, (folder / "?.lua;").c_str());
    lua_getfield(state, -2, "path");
    lua_concat(state, 2);
    lua_setfield(state, -2, "path");
    lua_pop(state, 1);
}

int add_traceback(lua_State* state) {
    luaL_traceback(state, state, luaL_tolstring(state, 1, nullptr), 1);
    return 1;
}

Result<> execute(const fs::path& script, lua::SceneState& scene) {
    // This says what is wrong with the path more plainly than Lua would.
    UNMOOR_TRY(read_text_file(script));
    const std::unique_ptr<lua_State, void (*)(lua_State*)> owner(luaL_newstate(), lua_close);
    lua_State* const state = owner.get();
    luaL_openlibs(state);
    add_api(state, scene);
    add_arguments(state, script, scene.options.args);

    lua_pushcfunction(state, add_traceback);
    running_state = state;
    on_stop_signal(interrupt_scene);
    const bool ran = luaL_loadfilex(state, script.c_str(), "t") == LUA_OK && lua_pcall(state, 0, 0, -2) == LUA_OK;
    running_state = nullptr;
    if (ran) return {};
    const char* message = lua_tostring(state, -1);
    return Error{message ? message : "the scene failed"};
}

}  // namespace

Result<> run_scene(const fs::path& script, const SceneOptions& options) {
    lua::SceneState scene{options};
    Result<> outcome = execute(script, scene);
    for (const std::unique_ptr<Stage>& stage : scene.stages) {
        const Result<> closed = stage ? stage->close() : Result<>();
        if (outcome) outcome = closed;
    }
    return outcome;
}

}  // namespace unmoor

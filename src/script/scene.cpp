#include "script/scene.hpp"

#include <lua.hpp>

#include "base/watchdog.hpp"
#include "script/api.hpp"
#include "script/mod_install.hpp"
#include "script/mod_loader.hpp"
#include "script/printing.hpp"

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
    lua::add_api(scene);
    UNMOOR_LET(wanted, install_named_zips(scene.options.mods));
    const ModPlan plan = plan_mods(with_game_mod(wanted));
    if (!plan.faults.empty()) return Error{plan.faults.front()};
    for (const ModFolder& mod : plan.mods) UNMOOR_TRY(lua::load_mod(scene, mod));
    lua_State* const state = scene.lua.state();
    add_arguments(state, script, scene.options.args);
    try {
        lua::print_tables_in_scene(state);
    } catch (const lua::ScriptError& error) {
        return Error{error.what()};
    }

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
    const Watchdog watchdog;
    lua::SceneState scene{options};
    Result<> outcome = execute(script, scene);
    for (std::unique_ptr<Stage>& stage : scene.stages) {
        const Result<> closed = stage ? stage->close() : Result<>();
        stage.reset();
        if (outcome) outcome = closed;
    }
    // A mod goes on after an error as it would in play, so that the scene can see what follows from it.
    const std::vector<std::string>& faults = scene.dispatcher.faults();
    const auto counts = [&](const std::string& fault) {
        return !options.mods.empty() || fault.starts_with(text("the mod {} ", game_mod_name));
    };
    if (const auto fault = std::ranges::find_if(faults, counts); outcome && fault != faults.end()) return Error{*fault};
    return outcome;
}

}  // namespace unmoor

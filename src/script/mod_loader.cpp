#include "script/mod_loader.hpp"

#include <lua.hpp>

#include "base/log.hpp"
#include "base/unicode.hpp"
#include "sandbox/guards.hpp"
#include "sandbox/repeatable.hpp"
#include "script/api.hpp"
#include "script/api_places.hpp"
#include "script/printing.hpp"

namespace unmoor {
namespace lua {
namespace {

constexpr const char* sandbox_key = "unmoor.sandbox";
constexpr size_t longest_log_line = 2000;
constexpr StepMeter mod_meter{
    .applies = [](lua_State* state) { return Interpreter::of(state).author().is_mod(); },
    .steps_left = [](lua_State* state) { return Interpreter::of(state).steps_left(); },
    .charge = [](lua_State* state, i64 steps) { Interpreter::of(state).charge(state, steps); },
    .longest_string = budgets.bytes};

/// It is no bound function, since a hook that may only compute may still print. Its upvalue is the `Prompt`.
int log_for_mod(lua_State* state) {
    const std::string_view line = luaL_checkstring(state, 1);
    if (print_at_prompt(*static_cast<Prompt*>(lua_touserdata(state, lua_upvalueindex(1))), line)) return 0;
    Author& author = Interpreter::of(state).author();
    if (author.lines <= budgets.lines) {
        log::info("{}: {}", author.name,
                  author.lines++ < budgets.lines ? utf8_prefix(line, longest_log_line) : "(further lines are dropped)");
    }
    return 0;
}

/// Pushes the table of functions that `data/scripts/sandbox.lua` returns.
void give_sandbox(SceneState& scene) {
    lua_State* const state = scene.lua.worker();
    if (lua_getfield(state, LUA_REGISTRYINDEX, sandbox_key) == LUA_TTABLE) return;
    lua_pop(state, 1);
    guard_libraries(state, mod_meter);
    static constexpr Function host[]{
        {"random", [](Call& call) { return call.give(static_cast<i64>(scene_of(call).dispatcher.random.next())); }}};
    const std::string source = must(read_text_file(data_folder() / "scripts" / "sandbox.lua"));
    if (luaL_loadbufferx(state, source.data(), source.size(), sandbox_chunk, "t") != LUA_OK) {
        throw ScriptError(lua_tostring(state, -1));
    }
    lua_newtable(state);
    add_functions(state, host, &scene, "random");
    lua_pushlightuserdata(state, &scene.prompt);
    lua_pushcclosure(state, log_for_mod, 1);
    lua_setfield(state, -2, "log");
    give_describer(state);
    lua_setfield(state, -2, "describe");
    lua_pushcfunction(state, make_random_functions);
    lua_setfield(state, -2, "make_random_functions");
    if (lua_pcall(state, 1, 1, 0) != LUA_OK) throw ScriptError(lua_tostring(state, -1));
    lua_pushvalue(state, -1);
    lua_setfield(state, LUA_REGISTRYINDEX, sandbox_key);
}

/// A bare name could be taken by a later version of the base game.
template <class Id>
void check_prefixes(const Content& before, const Content& content, size_t (Content::*count)() const) {
    if (&before == &content) return;
    std::set<std::string_view> known;
    for (size_t id = 0; id < (before.*count)(); ++id) known.insert(before[static_cast<Id>(id)].name);
    for (size_t id = 0; id < (content.*count)(); ++id) {
        const std::string& name = content[static_cast<Id>(id)].name;
        if (name.find(':') == std::string::npos && !known.contains(name)) {
            throw ScriptError(text("the name \"{}\" needs a prefix, as in \"mod:{}\"", name, name));
        }
    }
}

void run_mod(SceneState& scene, const ModFolder& mod) {
    const bool is_game = mod.name == game_mod_name;
    if (!is_game) content_of(scene);
    const std::shared_ptr<const Content> before = scene.content;
    const ModFiles files = must(read_mod_files(mod));
    scene.extra_content.insert(scene.extra_content.end(), files.content.begin(), files.content.end());
    if (!files.content.empty()) scene.content.reset();
    add_build_files(scene, mod.name, files.builds);

    if (!files.lua.empty() && !files.lua.contains("init.lua")) {
        log::warning("the mod {} has no init.lua, so none of its Lua runs", mod.name);
    }
    Author& author = scene.lua.add_mod(mod.name);
    const Callback sandbox{&author, sandbox_function(scene, "run_mod")};
    scene.loading = &author;
    scene.registered_bytes = 0;
    const auto give = [&](Call& call) {
        call.give(mod.name);
        call.give_table();
        for (const auto& [path, source] : files.lua) call.set(path.c_str(), source);
    };
    const Result<> ran = scene.lua.call(sandbox, {budgets.steps_to_load}, give, [&](const Call& answer) {
        scene.exports[mod.name] = answer.arg(1, "what it returns").anchor();
    });
    scene.loading = nullptr;
    if (!ran) {
        const std::string own_place = text("{}:", sandbox_chunk + 1);
        const std::string& why = ran.error().message;
        throw ScriptError(why.starts_with(own_place) ? text("{}/init.lua:{}", mod.name, why.substr(why.find(' ')))
                                                     : why);
    }

    const Content& content = content_of(scene);
    if (!is_game) {
        check_prefixes<BlockId>(*before, content, &Content::block_count);
        check_prefixes<ItemId>(*before, content, &Content::item_count);
        check_prefixes<FluidId>(*before, content, &Content::fluid_count);
        check_prefixes<EntityKind>(*before, content, &Content::entity_kind_count);
        if (scene.content != before) must(Generator::create("terrain", 0, content));
    }
    check_block_forms(scene.forms, content);
    must(check_structures(scene));
    must(bake_hooks(scene, &author));
}

}  // namespace

int sandbox_function(SceneState& scene, const char* name) {
    lua_State* const state = scene.lua.worker();
    give_sandbox(scene);
    // At its first use, a function is replaced by its reference.
    if (lua_getfield(state, -1, name) == LUA_TFUNCTION) {
        lua_pushinteger(state, luaL_ref(state, LUA_REGISTRYINDEX));
        lua_pushvalue(state, -1);
        lua_setfield(state, -3, name);
    }
    const auto reference = static_cast<int>(lua_tointeger(state, -1));
    lua_pop(state, 2);
    return reference;
}

Result<> load_mod(SceneState& scene, const ModFolder& mod) {
    try {
        run_mod(scene, mod);
    } catch (const ScriptError& error) {
        return fail("the mod {} cannot be loaded: {}", mod.name, error.what());
    }
    return {};
}

}  // namespace lua

LoadedMods load_mods(std::span<const std::string> wanted, const std::shared_ptr<const Content>& base) {
    ModPlan plan = plan_mods(wanted);
    std::set<std::string> failed;
    // What a failed mod has registered cannot be taken back, so the rest start over without it.
    for (;;) {
        const auto scripts = std::make_shared<lua::SceneState>();
        scripts->is_scene = false;
        scripts->content = base;
        lua::add_api(*scripts);
        const size_t failures = failed.size();
        for (const ModFolder& mod : plan.mods) {
            if (failed.contains(mod.name)) continue;
            const auto missing =
                std::ranges::find_if(mod.depends, [&](const std::string& name) { return failed.contains(name); });
            const Result<> loaded =
                missing == mod.depends.end()
                    ? lua::load_mod(*scripts, mod)
                    : fail("the mod {} is left out: it depends on {}, which is left out", mod.name, *missing);
            if (loaded) continue;
            plan.faults.push_back(loaded.error().message);
            failed.insert(mod.name);
            break;
        }
        if (failed.size() > failures) continue;
        std::vector<std::string> names;
        for (const ModFolder& mod : plan.mods) {
            if (failed.contains(mod.name) || mod.name == game_mod_name) continue;
            log::info("loaded the mod {} {}", mod.name, mod.version);
            names.push_back(mod.name);
        }
        PathFilter& private_paths = scripts->dispatcher.private_paths;
        private_paths.hide(share_folder());
        private_paths.hide(mods_folder());
        for (const std::string& word : wanted) private_paths.hide(fs::path(word).parent_path());
        for (const std::string& fault : plan.faults) scripts->dispatcher.announce(fault);
        const auto forget_world = [scripts] {
            for (std::unique_ptr<Stage>& stage : scripts->stages) stage.reset();
        };
        return {scripts->content, scripts->kinds, {scripts, &scripts->dispatcher}, plan.faults, names, forget_world};
    }
}

}  // namespace unmoor

#include <lua.hpp>

#include "script/api.hpp"
#include "script/printing.hpp"

// The types of the handles, and which calls are open to mods.
namespace unmoor::lua {
namespace {

// Any call that is not named here is a scene's alone: it reaches files, or runs the world or a client.
constexpr std::string_view open_globals =
    "register_block register_item register_fluid register_creature register_ore register_biome register_tree "
    "register_recipe register_smelting register_content register_group_kind register_command on mod blocks";
constexpr std::string_view open_methods =
    "get set fill count fluid light set_fluid count_fluid inventory sign_text set_sign_text ignite ignite_near "
    "fire_count fire wear schedule grow_tree break_block "
    "tick hash load surface assemble groups group spawn_group spawn entities rule command time explode weather wind "
    "is_raining lightning link joints players player "
    "id alive block_count blocks bounds mass lift flooded asleep center rotation to_world to_local velocity "
    "set_velocity impulse drive control trim moor kind remove_blocks remove "
    "alive id kind groups ends length angle set_length set_motor remove "
    "name online position teleport standing_on seat aim give take hold held mode set_mode health hurt food statistic "
    "tell item burning add data __newindex";

int are_same(lua_State* state) {
    bool same = false;
    for (const char* type : {world_type, group_type, player_type, entity_type, joint_type}) {
        const auto* a = static_cast<const Handle*>(luaL_testudata(state, 1, type));
        const auto* b = static_cast<const Handle*>(luaL_testudata(state, 2, type));
        if (!a || !b || a->stage != b->stage || a->name != b->name) continue;
        same = a->id == b->id || (type == player_type && (a->id == 0 || b->id == 0));
    }
    lua_pushboolean(state, same ? 1 : 0);
    return 1;
}

/// Its upvalues are the methods, and the function that gives `data`.
int index_volume(lua_State* state) {
    lua_settop(state, 2);
    if (lua_type(state, 2) != LUA_TSTRING || std::string_view(lua_tostring(state, 2)) != "data") {
        lua_rawget(state, lua_upvalueindex(1));
        return 1;
    }
    lua_pushvalue(state, lua_upvalueindex(2));
    lua_pushvalue(state, 1);
    lua_call(state, 1, 1);
    return 1;
}

void add_type(SceneState& scene, const char* type, std::initializer_list<std::span<const Function>> methods) {
    lua_State* const state = scene.lua.state();
    luaL_newmetatable(state, type);
    lua_pushcfunction(state, are_same);
    lua_setfield(state, -2, "__eq");
    const bool is_volume = type == world_type || type == group_type;
    if (is_volume) add_functions(state, data_accessors(), &scene, open_methods);
    lua_newtable(state);
    for (const auto functions : methods) add_functions(state, functions, &scene, open_methods);
    if (is_volume) {
        lua_getfield(state, -2, "data");
        lua_pushcclosure(state, index_volume, 2);
    }
    lua_setfield(state, -2, "__index");
    lua_pop(state, 1);
}

}  // namespace

void add_api(SceneState& scene) {
    add_type(scene, world_type, {volume_methods(), world_methods(), linking_methods(), roster_methods()});
    add_type(scene, joint_type, {joint_methods()});
    add_type(scene, group_type, {volume_methods(), group_methods()});
    add_type(scene, player_type, {player_methods(), actor_methods(), survival_methods()});
    add_type(scene, entity_type, {entity_methods()});
    add_type(scene, inventory_type, {inventory_methods()});
    lua_State* const state = scene.lua.state();
    lua_newtable(state);
    for (const auto functions :
         {global_functions(), registering_functions(), listening_functions(), measuring_functions()}) {
        add_functions(state, functions, &scene, open_globals);
    }
    lua_setglobal(state, "unmoor");
    name_handles(state);
}

}  // namespace unmoor::lua

#include <lua.hpp>

#include "script/api.hpp"
#include "script/api_cues.hpp"
#include "script/api_moving.hpp"
#include "script/api_places.hpp"
#include "script/api_rules.hpp"
#include "script/api_screens.hpp"
#include "script/api_signals.hpp"
#include "script/api_text.hpp"
#include "script/api_voyage.hpp"
#include "script/printing.hpp"
#include "script/vectors.hpp"

// The types of the handles, and which calls are open to mods.
namespace unmoor::lua {
namespace {

// Any call that is not named here is a scene's alone: it reaches files, or runs the world or a client.
constexpr std::string_view open_globals =
    "register_timer "
    "register_mind register_projectile "
    "register_structure register_loot definition definitions override remove "
    "register_block register_item register_fluid register_creature register_ore register_biome register_tree "
    "register_block_form "
    "register_recipe register_smelting register_content register_group_kind register_command on mod blocks";
constexpr std::string_view open_methods =
    "locate place_structure loot fill_loot paste "
    "get set fill count fluid light set_fluid count_fluid inventory sign_text set_sign_text ignite ignite_near "
    "fire_count fire wear schedule grow_tree break_block "
    "block_data set_block_data find_blocks nearest_block raycast find_groups find_players find_entities drop protect "
    "unprotect protected after every cancel start_timer stop_timer timer set_team remove_team team teams spawn_point "
    "set_spawn heal max_health set_food held_slot held_stack set_held_stack speeds set_speeds eye is_operator may "
    "room_for size stack set_stack stacks set_stacks clear "
    "tick hash load surface assemble groups group spawn_group spawn entities rule command time explode weather wind "
    "sea_height is_raining lightning link joint joints players player "
    "entity spawn_vehicle place driver heading keys sit stand_up in_water face look_around owner set_owner mind "
    "set_mind move stop go_to follow flee wander attack use dig take_seat pick_up steer steer_to shoot "
    "signal configure settings wires wire unwire "
    "generator seed chart has_charted keep "
    "draw_line tie untie tether set_tether_length "
    "id alive block_count blocks bounds mass lift flooded asleep center rotation to_world to_local velocity "
    "set_velocity impulse drive control trim moor kind remove_blocks remove "
    "show_form update_form close_form form_name form_items put_in_form take_from_form set_hud update_hud "
    "play_sound stop_sounds particles stop_particles play_animation stop_animation stop "
    "alive id kind groups ends length angle set_length set_motor set_target travel stalled remove "
    "name online position teleport standing_on seat aim give take hold held mode set_mode health hurt food statistic "
    "tell item burning add data __newindex";

int are_same(lua_State* state) {
    bool same = false;
    for (const char* type : {world_type, group_type, player_type, entity_type, joint_type, cue_type}) {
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
    const bool is_actor = type == player_type || type == entity_type;
    if (is_actor) add_functions(state, actor_data_accessors(), &scene, open_methods);
    lua_newtable(state);
    for (const auto functions : methods) add_functions(state, functions, &scene, open_methods);
    for (const auto functions : rule_methods_of(type)) add_functions(state, functions, &scene, open_methods);
    if (is_volume || is_actor) {
        lua_getfield(state, -2, "data");
        lua_pushcclosure(state, index_volume, 2);
    }
    lua_setfield(state, -2, "__index");
    lua_pop(state, 1);
}

}  // namespace

void add_api(SceneState& scene) {
    add_type(scene, world_type,
             {volume_methods(), world_methods(), linking_methods(), roster_methods(), hud_methods(),
              moving_world_methods(), structure_methods(), loot_methods(), volume_cue_methods(), signal_methods(),
              wiring_methods(), origin_methods()});
    add_type(scene, joint_type, {joint_methods()});
    add_type(scene, group_type,
             {volume_methods(), group_methods(), piloting_methods(), loot_methods(), volume_cue_methods(),
              signal_methods(), owning_methods()});
    add_type(scene, player_type,
             {player_methods(), actor_methods(), survival_methods(), form_methods(), hud_methods(),
              screen_puppet_methods(), rider_methods(), player_cue_methods(), charting_methods()});
    add_type(
        scene, entity_type,
        {entity_methods(), rider_methods(), mind_methods(), tether_methods(), entity_cue_methods(), keeping_methods()});
    add_type(scene, cue_type, {cue_methods()});
    add_type(scene, inventory_type, {inventory_methods()});
    add_type(scene, timer_type, {timer_methods()});
    lua_State* const state = scene.lua.state();
    lua_newtable(state);
    add_vectors(state);
    add_functions(state, timer_functions(), &scene, open_globals);
    for (const auto functions :
         {global_functions(), registering_functions(), listening_functions(), measuring_functions(), form_functions(),
          mind_functions(), structure_functions(), definition_functions()}) {
        add_functions(state, functions, &scene, open_globals);
    }
    add_functions(state, text_functions(), &scene, "translate translate_in translate_plural untranslated");
    lua_setglobal(state, "unmoor");
    name_handles(state);
}

}  // namespace unmoor::lua

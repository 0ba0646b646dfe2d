#include "script/printing.hpp"

#include <lua.hpp>

#include "script/api.hpp"

// Lua's errors jump out of the C functions here, so they hold nothing that has a destructor.
namespace unmoor::lua {
namespace {

/// Its upvalues are the name of the type, and the word for one of them.
int handle_as_text(lua_State* state) {
    const char* const type = lua_tostring(state, lua_upvalueindex(1));
    const char* const word = lua_tostring(state, lua_upvalueindex(2));
    const auto* handle = static_cast<const Handle*>(luaL_checkudata(state, 1, type));
    if (std::string_view(type) == world_type) {
        lua_pushstring(state, word);
    } else if (std::string_view(type) == player_type) {
        lua_pushfstring(state, "%s %s", word, handle->name.data());
    } else {
        lua_pushfstring(state, "%s %I", word, static_cast<lua_Integer>(handle->id));
    }
    return 1;
}

/// Its upvalues are the describer and Lua's own `print`.
int print_with_tables(lua_State* state) {
    const int count = lua_gettop(state);
    for (int position = 1; position <= count; ++position) {
        if (!lua_istable(state, position)) continue;
        lua_pushvalue(state, lua_upvalueindex(1));
        lua_pushvalue(state, position);
        lua_call(state, 1, 1);
        lua_replace(state, position);
    }
    lua_pushvalue(state, lua_upvalueindex(2));
    lua_insert(state, 1);
    lua_call(state, count, 0);
    return 0;
}

}  // namespace

void name_handles(lua_State* state) {
    for (const auto& [type, word] :
         {std::pair(world_type, "world"), std::pair(group_type, "group"), std::pair(player_type, "player"),
          std::pair(entity_type, "entity"), std::pair(joint_type, "joint")}) {
        luaL_getmetatable(state, type);
        lua_pushstring(state, type);
        lua_pushstring(state, word);
        lua_pushcclosure(state, handle_as_text, 2);
        lua_setfield(state, -2, "__tostring");
        lua_pop(state, 1);
    }
}

void give_describer(lua_State* state) {
    const std::string source = must(read_text_file(data_folder() / "scripts" / "describe.lua"));
    if (luaL_loadbufferx(state, source.data(), source.size(), sandbox_chunk, "t") != LUA_OK ||
        lua_pcall(state, 0, 1, 0) != LUA_OK) {
        throw ScriptError(lua_tostring(state, -1));
    }
}

void print_tables_in_scene(lua_State* state) {
    give_describer(state);
    lua_getglobal(state, "print");
    lua_pushcclosure(state, print_with_tables, 2);
    lua_setglobal(state, "print");
}

}  // namespace unmoor::lua

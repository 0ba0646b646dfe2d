#pragma once

struct lua_State;

// How values are shown by `print` and `tostring`.
namespace unmoor::lua {

/// Has `tostring` give "world", "group 3", "player ann" and the like for handles. Call it once their types are there.
void name_handles(lua_State* state);

/// Pushes the function of `data/scripts/describe.lua`, which makes text of any value.
void give_describer(lua_State* state);

/// Has the global `print`, which is a scene's, show what tables hold.
void print_tables_in_scene(lua_State* state);

}  // namespace unmoor::lua

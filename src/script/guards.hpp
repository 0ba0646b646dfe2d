#pragma once

struct lua_State;

namespace unmoor::lua {

/// Has the functions of `string` and `table` that can work without end charge a mod for it first, and `string.dump`
/// refuse one. Methods of strings lead every script to the same table, so they are changed in place.
void guard_libraries(lua_State* state);

}  // namespace unmoor::lua

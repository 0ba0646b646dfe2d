#pragma once

struct lua_State;

// Stand-ins for the functions of Lua's libraries whose results differ from run to run. They raise Lua's own errors.
namespace unmoor::lua {

/// Makes `table.sort` keep equal items in their order. Lua's own picks pivots by the clock.
void make_sort_stable(lua_State* state);

/// Takes a function that returns 64 random bits, and returns a `math.random` and a `math.randomseed` that are as
/// Lua's. The first draws on that function, until the second is given a seed.
int make_random_functions(lua_State* state);

}  // namespace unmoor::lua

#pragma once

struct lua_State;

// A vector is a list of three numbers whose metatable gives it operators and methods. None of them reaches the engine,
// so hooks that may only compute can use them.
namespace unmoor::lua {

/// The metatable's name in Lua's registry.
constexpr const char* vector_type = "unmoor.Vec";

/// Makes the metatable, and adds `vec` to the table on top of the stack.
void add_vectors(lua_State* state);
/// Whether the value at that index has the metatable. It needs two free places on the stack.
bool is_vector(lua_State* state, int index);

}  // namespace unmoor::lua

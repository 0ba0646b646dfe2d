#pragma once

#include "base/bytes.hpp"
#include "base/result.hpp"

struct lua_State;

// A program's table `memory`, as bytes. Equal tables give equal bytes. Neither function raises a Lua error, provided
// that the stack has `program_memory_slots` to spare and that allocating does not fail.
namespace unmoor {

constexpr int program_memory_slots = 40;

/// Of the table on top of the stack. After a failure there may be more on the stack.
Result<Bytes> write_program_memory(lua_State* state);
/// Pushes the table. Bytes that are malformed give an empty one.
void push_program_memory(lua_State* state, ByteSpan bytes);

}  // namespace unmoor

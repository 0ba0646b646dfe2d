#pragma once

#include "base/types.hpp"

struct lua_State;

namespace unmoor::lua {

/// How the owner of a Lua state counts the work of a script that it does not trust.
struct StepMeter {
    /// Whether the code that is running is such a script.
    bool (*applies)(lua_State*) = nullptr;
    i64 (*steps_left)(lua_State*) = nullptr;
    /// Raises a Lua error if that overruns the budget.
    void (*charge)(lua_State*, i64 steps) = nullptr;
    size_t longest_string = 0;
};

/// Has the functions of `string` and `table` that can work without end charge for it first, and `string.dump` refuse.
/// Methods of strings lead every script to the same table, so they are changed in place. `meter` must outlive the
/// state.
void guard_libraries(lua_State* state, const StepMeter& meter);

}  // namespace unmoor::lua

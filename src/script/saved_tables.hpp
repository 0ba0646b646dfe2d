#pragma once

#include "script/binding.hpp"

// The form in which a script's table is saved. `docs/formats.md` describes it.
namespace unmoor::lua {

constexpr size_t max_saved_bytes = size_t{4} << 20U;
constexpr int max_saved_depth = 32;

struct SavedTable {
    /// Absent if it is too large. An empty table has no bytes.
    std::optional<std::string> bytes;
    /// Why something was left out, if it was.
    std::string fault;
};

/// Of the table on top of the stack, which it pops. Equal tables give equal bytes.
SavedTable save_table(lua_State* state);

/// Pushes the table. What is malformed is left out of it.
void restore_table(lua_State* state, std::string_view bytes);

}  // namespace unmoor::lua

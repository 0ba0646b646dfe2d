#pragma once

#include "script/binding.hpp"

// The form in which a script's table is saved. `docs/formats.md` describes it.
namespace unmoor::lua {

/// Under one key of the outermost table, and in all.
constexpr size_t max_saved_bytes = size_t{4} << 20U;
constexpr size_t max_saved_in_all = size_t{32} << 20U;
constexpr int max_saved_depth = 32;

struct SavedTable {
    /// An empty table has none.
    std::string bytes;
    /// Why something was left out, if it was.
    std::string fault;
    /// That was for its size, or because it holds itself.
    bool is_too_large = false;
};

/// Of the table on top of the stack, which it pops. Equal tables give equal bytes. A key whose value is too large or
/// holds itself keeps what it had `earlier`, and harms no other. `most_bytes` is the limit in all.
SavedTable save_table(lua_State* state, std::string_view earlier, size_t most_bytes = max_saved_in_all);

/// Pushes the table. What is malformed is left out of it.
void restore_table(lua_State* state, std::string_view bytes);

}  // namespace unmoor::lua

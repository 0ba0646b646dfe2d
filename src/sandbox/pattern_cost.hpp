#pragma once

#include <string_view>

#include "base/types.hpp"

// Lua matches a pattern in one instruction, however long it backtracks. So a script's search is first tried here, where
// its steps are counted.
namespace unmoor::lua {

struct PatternSearch {
    std::string_view subject;
    std::string_view pattern;
    size_t start = 0;
    /// It goes on after a match, as `gsub` does.
    bool repeats = false;
    /// A leading "^" ties it to the start. In `gmatch` it does not.
    bool may_anchor = true;
    /// No character of the pattern is special.
    bool plain = false;
};

/// The steps that the search takes, or something over `most`. A malformed pattern costs what Lua does before it says
/// so.
i64 cost_of(const PatternSearch& search, i64 most);

}  // namespace unmoor::lua

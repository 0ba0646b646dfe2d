#pragma once

#include "script/interpreter.hpp"

namespace unmoor {
struct LuaTyped;
}

// `/lua`.
namespace unmoor::lua {

struct SceneState;

/// What lasts from one line to the next.
struct Prompt {
    /// The name of its own sandbox, which no mod can have.
    static constexpr const char* name = "/lua";

    /// While a line runs: what it has printed so far.
    std::optional<std::string> printed;
};

/// Runs a line in a mod's budgets, and fills in the reply. `stage` is none for a world that is being closed.
void run_at_prompt(SceneState& scene, std::optional<size_t> stage, LuaTyped& typed);

/// Takes a line that a mod prints, if an operator's line is running. Returns whether it has.
bool print_at_prompt(Prompt& prompt, std::string_view line);

}  // namespace unmoor::lua

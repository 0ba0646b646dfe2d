#pragma once

#include "systems/controllers/program_runner.hpp"

struct lua_State;

// All that a program can call, and the counting of its steps.
namespace unmoor {

/// The run that is under way.
struct ProgramTurn {
    ProgramOutcome outcome;
    u64 random_key = 0;
    /// In processor time. None if it is not timed.
    std::optional<double> deadline;
    i64 timed_at_step = 0;
    /// Which budget it has overrun.
    const char* overrun = nullptr;
};

/// The names of chunks, as Lua takes them.
constexpr const char* program_chunk = "=program";
constexpr const char* program_library_chunk = "=library";

/// Fills the globals of a new state, and returns a thread of it whose steps are counted. `turn` must outlive both.
lua_State* open_program_library(lua_State* state, ProgramTurn& turn);

}  // namespace unmoor

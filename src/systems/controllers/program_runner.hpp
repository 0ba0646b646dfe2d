#pragma once

#include <array>
#include <memory>
#include <optional>

#include "base/bytes.hpp"

// Runs the Lua of controllers, which is hostile code. Each run has a fresh Lua state that holds nothing but the
// program, so only its outputs and its table `memory` outlast it, and a reload changes nothing.
namespace unmoor {

/// Of one run.
struct ProgramLimits {
    /// A step is one of Lua's instructions, or about as much work inside its libraries.
    i64 steps = 20'000;
    /// All that it allocates. Nothing is collected.
    size_t bytes = size_t{256} << 10U;
    /// One instruction may go through a whole string, table or stack, so each is kept small.
    size_t string_bytes = 512;
    size_t table_bytes = size_t{32} << 10U;
    /// Of `memory` as it is saved, and how deep its tables may nest.
    size_t memory_bytes = 4096;
    int memory_depth = 6;
    /// Of processor time, where a run is timed. It catches the programs whose steps are far dearer than usual.
    double seconds = 0.01;
};
constexpr ProgramLimits program_limits;

constexpr size_t program_port_count = 16;
using ProgramPorts = std::array<double, program_port_count>;

/// What a program sees. It may change all but the first two.
struct ProgramState {
    ProgramPorts inputs{};
    /// Since its last run.
    double seconds = 0.0;
    ProgramPorts outputs{};
    /// As `write_program_memory` makes it.
    Bytes memory;
    /// The key of its next random number.
    u64 random_key = 0;
};

struct ProgramFault {
    /// From 1, or 0 if it has none.
    u32 line = 0;
    /// It may hold any bytes.
    std::string message;
};

struct ProgramOutcome {
    /// With one, the state is as it was.
    std::optional<ProgramFault> fault;
    /// Its lines, which may hold any bytes.
    std::string printed;
    /// The soonest that it has asked to run again.
    std::optional<double> wake_seconds;
    i64 steps = 0;
};

/// It has about 3 MB however many programs it runs, and belongs to one thread at a time.
class ProgramRunner {
public:
    ProgramRunner();
    ~ProgramRunner();
    ProgramRunner(const ProgramRunner&) = delete;
    ProgramRunner& operator=(const ProgramRunner&) = delete;

    /// `source` is text of at most `max_code_bytes`. A run that is timed does not repeat if it overruns its time.
    ProgramOutcome run(std::string_view source, ProgramState& state, bool is_timed = false);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace unmoor

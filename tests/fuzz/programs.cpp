#include "base/assert.hpp"
#include "fuzz/targets.hpp"
#include "model/code_field.hpp"
#include "systems/controllers/program_runner.hpp"
#include "systems/instruments/display.hpp"

namespace unmoor::test {
namespace {

std::vector<Bytes> program_seeds() {
    std::vector<Bytes> seeds;
    for (const std::string_view source :
         {"memory.n = (memory.n or 0) + dt output[1] = input[2] > 0 wake(0.5) print(memory.n, {})",
          "for k, v in pairs{a = 1, 2.5, [-3] = 'x'} do memory[k] = {v, {true}} end print(next(memory))",
          "print(('%5.1f %q'):format(math.random(), ('ab'):rep(9):gsub('(a)%f[b]', '%1%0')), ('a b'):match('%S+$'))",
          "local function f(n, ...) return n < 1 and {...} or f(n - 1, n % 3, ...) end local t = f(9) "
          "table.sort(t, function(a, b) return a > b end) table.insert(t, 2, 5) print(table.concat(t, ','))"}) {
        seeds.push_back(bytes_of(source));
    }
    return seeds;
}

/// The input is a controller's program, and after a zero byte its saved memory.
bool run_fuzzed_program(ByteSpan input) {
    static ProgramRunner runner;
    const auto end = std::ranges::find(input, u8{0});
    const std::string_view source = as_text({input.begin(), end}).substr(0, max_code_bytes);
    ProgramState state{.memory = {end == input.end() ? end : end + 1, input.end()}};
    for (int run = 0; run < 2; ++run) {
        const ProgramOutcome outcome = runner.run(source, state);
        UNMOOR_ASSERT(plain_text(outcome.fault ? outcome.fault->message : outcome.printed, 40).size() <= 40);
        if (outcome.fault) return false;
        UNMOOR_ASSERT(state.memory.size() <= program_limits.memory_bytes);
    }
    return true;
}

}  // namespace

FuzzTarget programs_target() {
    return {"programs", program_seeds, run_fuzzed_program};
}

}  // namespace unmoor::test

#include "systems/controllers/program_runner.hpp"

#include <gtest/gtest.h>

#include "base/text.hpp"

namespace unmoor::test {
namespace {

/// "line: message", or else what it has printed.
std::string outcome_of_program(std::string_view source, ProgramState& state) {
    static ProgramRunner runner;
    const ProgramOutcome outcome = runner.run(source, state);
    EXPECT_LE(outcome.steps, program_limits.steps);
    return outcome.fault ? text("{}: {}", outcome.fault->line, outcome.fault->message) : outcome.printed;
}

std::string outcome_of_program(std::string_view source) {
    ProgramState state;
    return outcome_of_program(source, state);
}

TEST(ProgramRunner, StopsWhatOverrunsABudgetAndNamesTheLine) {
    const std::vector<std::pair<std::string, std::string_view>> programs{
        {"\nwhile true do end", "2: it takes too many steps"},
        {"::again:: goto again", "1: it takes too many steps"},
        {"local function f() return f() end f()", "1: it takes too many steps"},
        {"\n\nlocal function f() return 1 + f() end f()", "3: its functions call each other too deeply"},
        {"local function f() ('a'):gsub('a', f) end f()", "1: "},
        {"local function f(...) return f(1, 2, 3, 4, 5, 6, 7, 8, ...) end f()", "1: a table has grown too large"},
        {"local t = {}\nfor i = 1, 1e9 do t[i] = i end", "2: a table has grown too large"},
        {"local t\nwhile true do t = {t, 1, 2, 3, 4, 5} end", "2: it uses too much memory"},
        {"local s = 'x'\nwhile true do s = s .. s end", "2: a text may have at most 512 bytes"},
        {"local s = ('x'):rep(1e9)", "1: that string would overrun"},
        {"local s = (''):rep(1e15)", "1: it takes too many steps"},
        {"local s = ('x'):rep(500):gsub('x', ('y'):rep(500))", "1: a table has grown too large"},
        {"local s = ('a'):rep(400):find(('a*'):rep(20) .. 'b')", "1: it takes too many steps"},
        {"table.move({}, 1, 1e15, 2)", "1: it takes too many steps"},
        {"table.concat({}, '', 1, 1e15)", "1: it takes too many steps"},
        {"table.unpack({}, 1, 1e5)", "1: a table has grown too large"},
        {"table.sort({3, 2, 1}, function() while true do end end)", "1: it takes too many steps"},
        {"x = " + std::string(4000, '(') + "1" + std::string(4000, ')'), "overflow"},
        {"x = '" + std::string(600, 'x') + "'", "0: a text may have at most 512 bytes"},
        {"\x1bLua", "0: attempt to load a binary chunk"},
        {"error({})", "1: an error was raised with a table"},
        {"\nwake(0/0)", "2: bad argument #1 to 'wake'"},
        {"output[17] = 1", "0: there are only output[1] to output[16]"},
        {"output[2] = 'on'", "0: output[2] must be a number"},
        {"output = 1", "0: output must stay a table"},
        {"memory.f = print", "0: memory cannot keep a function"},
        {"memory.self = memory", "0: the tables in memory may nest 6 deep"},
        {"memory[{}] = 1", "0: the keys in memory must be"},
        {"for i = 1, 500 do memory[i] = i / 3 end", "0: memory holds 4096 bytes"}};
    for (const auto& [source, expected] : programs) {
        const std::string outcome = outcome_of_program(source);
        EXPECT_NE(outcome.find(expected), std::string::npos) << source.substr(0, 80) << " gave " << outcome;
        EXPECT_EQ(outcome_of_program("print(#('abc'):upper())"), "3\n");
    }
}

TEST(ProgramRunner, HasOnlyItsOwnGlobalsAndNoAddresses) {
    EXPECT_EQ(outcome_of_program("local all = {} for name in pairs(_G) do all[#all + 1] = name end "
                                 "print(table.concat(all, ' '))"),
              "_G assert dt error input ipairs math memory next output pairs print select string table tonumber "
              "tostring type wake\n");
    EXPECT_EQ(outcome_of_program("print(tostring({}), ('%s %%p'):format(print), {}, ('').dump, math.randomseed)"),
              "table function %p table nil nil\n");
    EXPECT_EQ(outcome_of_program("print(('%-5p'):format('a'))"), "1: a program cannot see addresses");
    EXPECT_EQ(outcome_of_program("pairs{[{}] = 1}"), "1: pairs needs keys that are numbers or texts");
    EXPECT_EQ(outcome_of_program("for key in next, {z = 1, [2.5] = 1, a = 1, 7, [-1] = 1} do print(key) end"),
              "-1\n1\n2.5\na\nz\n");
}

TEST(ProgramRunner, KeepsNothingButMemoryAndOutputs) {
    constexpr std::string_view source = R"(
        print(leak, math.leak, memory.n, memory.deep and memory.deep[1].word, math.type(memory.n or 0), memory.no, output[3])
        leak, math.leak, string.rep = 1, 1, nil
        memory.n, memory.deep, memory.no = (memory.n or 1000) + 1, {{word = "ship"}}, false
        output[3], output[16] = input[16] * 2, true)";
    ProgramState state;
    state.inputs[15] = 1.25;
    // What is malformed counts as empty.
    state.memory = {1, 2, 3, 200};
    EXPECT_EQ(outcome_of_program(source, state), "nil nil nil nil integer nil 0\n");
    EXPECT_EQ(outcome_of_program(source, state), "nil nil 1001 ship integer false 2.5\n");
    EXPECT_EQ(state.outputs[15], 1.0);
    const ProgramState before = state;
    EXPECT_EQ(outcome_of_program("memory.n, output[3] = 0, 0 error('no')", state), "1: no");
    EXPECT_EQ(state.memory, before.memory);
    EXPECT_EQ(state.outputs, before.outputs);
}

// When a table grows depends on how its keys hash, and `#` of one with holes on when it has grown.
TEST(ProgramRunner, GivesTheSameLengthOfATableWithHoles) {
    constexpr std::string_view source = R"(
        for round = 1, 40 do
          local t = {1, 2, 3, 4, 5, 6, 7, 8, a = 1, b = 1, c = 1, d = 1}
          for i = 2, 7 do t[i] = nil end
          t.a, t.b = nil
          t["k" .. round] = 1
          print(#t)
        end)";
    ProgramState state;
    std::array<ProgramRunner, 4> runners;
    const std::string first = runners[0].run(source, state).printed;
    EXPECT_NE(first.find('8'), std::string::npos) << first;
    EXPECT_NE(first.find('1'), std::string::npos) << first;
    for (ProgramRunner& runner : runners) EXPECT_EQ(runner.run(source, state).printed, first);
}

TEST(ProgramRunner, GivesTheSameInAnyRunner) {
    constexpr std::string_view source = R"(
        for i = 1, 30 do memory["k" .. math.random(60)] = i % 3 > 0 and math.random() or nil end
        for key, value in pairs(memory) do output[1] = output[1] / 2 + value end
        print(next(memory)))";
    std::array<ProgramRunner, 2> runners;
    std::array<ProgramState, 2> states;
    for (int round = 0; round < 20; ++round) {
        const ProgramOutcome first = runners[0].run(source, states[0]);
        const ProgramOutcome second = runners[1].run(source, states[1]);
        ASSERT_FALSE(first.fault);
        EXPECT_EQ(first.steps, second.steps);
        EXPECT_EQ(first.printed, second.printed);
        EXPECT_EQ(states[0].memory, states[1].memory);
        EXPECT_EQ(states[0].outputs, states[1].outputs);
    }
}

}  // namespace
}  // namespace unmoor::test

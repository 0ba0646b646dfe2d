#include "systems/controllers/program_library.hpp"

#include <lua.hpp>

#include "base/assert.hpp"
#include "base/process.hpp"
#include "base/random.hpp"
#include "sandbox/guards.hpp"
#include "sandbox/repeatable.hpp"
#include "systems/devices/panel.hpp"

// Lua's errors jump out of these functions, so they hold nothing that has a destructor while they can raise one.
namespace unmoor {
namespace {

constexpr int program_steps_per_hook = 50;
constexpr i64 program_steps_per_timing = 500;
/// For turning one value into text.
constexpr i64 program_steps_per_value = 25;
/// More than a display has room for.
constexpr size_t most_printed_bytes = 2048;

/// It leaves nothing that catches an error, runs code behind a program's back, loads code, or tells an address, the
/// time or the state of the collector. The steps that it takes do not depend on Lua's own order of keys.
constexpr std::string_view program_prelude = R"lua(
local error, next, sort, tostring, type = error, next, table.sort, tostring, type

local kept = {
  _G = true, assert = true, error = true, ipairs = true, math = true, select = true, string = true, table = true,
  tonumber = true, type = true,
}
for name in next, _G do
  if not kept[name] then _G[name] = nil end
end
string.dump, string.pack, string.packsize, string.unpack, math.randomseed = nil

function _G.tostring(value)
  local kind = type(value)
  return (kind == "table" or kind == "function") and kind or tostring(value)
end

local function keys_of(t)
  if type(t) ~= "table" then error("pairs needs a table, and got a " .. type(t) .. " value", 0) end
  local numbers, words, others = {}, {}, {}
  for key in next, t do
    local kind = type(key)
    local list = kind == "number" and numbers or kind == "string" and words or others
    list[#list + 1] = key
  end
  if #others > 0 then error("pairs needs keys that are numbers or texts", 0) end
  sort(numbers)
  sort(words)
  for i = 1, #words do numbers[#numbers + 1] = words[i] end
  return numbers
end

function _G.pairs(t)
  local keys, at = keys_of(t), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or t[keys[at]] ~= nil
    if keys[at] ~= nil then return keys[at], t[keys[at]] end
  end
end

function _G.next(t, after)
  for _, key in ipairs(keys_of(t)) do
    local is_later = type(key) == type(after) and key > after or type(key) == "string" and type(after) == "number"
    if after == nil or is_later then return key, t[key] end
  end
  return nil
end
)lua";

ProgramTurn& program_turn_of(lua_State* state) {
    return **static_cast<ProgramTurn**>(lua_getextraspace(state));
}

void charge_program(lua_State* state, i64 steps) {
    ProgramTurn& turn = program_turn_of(state);
    const i64 taken = turn.outcome.steps += steps;
    if (!turn.overrun && taken > program_limits.steps) {
        turn.overrun = "it takes too many steps in one run. Use wake() in place of an endless loop.";
    }
    if (!turn.overrun && turn.deadline && taken >= turn.timed_at_step + program_steps_per_timing) {
        turn.timed_at_step = taken;
        if (thread_seconds() > *turn.deadline) turn.overrun = "it takes too long in one run";
    }
    if (!turn.overrun) return;
    lua_pushnil(state);
    lua_error(state);
}

constexpr lua::StepMeter program_meter{
    .applies = [](lua_State*) { return true; },
    .steps_left = [](lua_State* state) { return program_limits.steps - program_turn_of(state).outcome.steps; },
    .charge = charge_program,
    .longest_string = program_limits.string_bytes};

std::string printed_value(lua_State* state, int index) {
    if (lua_isinteger(state, index) != 0) return text("{}", lua_tointeger(state, index));
    switch (lua_type(state, index)) {
    case LUA_TNUMBER: return signal_text(lua_tonumber(state, index));
    case LUA_TSTRING: return {lua_tostring(state, index), lua_rawlen(state, index)};
    case LUA_TBOOLEAN: return lua_toboolean(state, index) != 0 ? "true" : "false";
    default: return luaL_typename(state, index);
    }
}

int print_for_program(lua_State* state) {
    const int count = lua_gettop(state);
    charge_program(state, program_steps_per_value * count);
    std::string& printed = program_turn_of(state).outcome.printed;
    for (int index = 1; index <= count && printed.size() < most_printed_bytes; ++index) {
        (printed += index > 1 ? " " : "") += printed_value(state, index);
    }
    if (printed.size() < most_printed_bytes) printed += '\n';
    return 0;
}

int wake_program(lua_State* state) {
    const double seconds = luaL_optnumber(state, 1, 0.0);
    luaL_argcheck(state, seconds >= 0.0 && seconds <= 86'400.0, 1, "seconds go from 0 to 86400");
    std::optional<double>& soonest = program_turn_of(state).outcome.wake_seconds;
    soonest = std::min(soonest.value_or(seconds), seconds);
    return 0;
}

/// Its upvalue is Lua's own `string.format`, which can tell addresses.
int format_for_program(lua_State* state) {
    size_t length = 0;
    const char* letters = luaL_checklstring(state, 1, &length);
    const std::string_view pattern(letters, length);
    for (size_t at = pattern.find('%'); at < length; at = pattern.find('%', at + 1)) {
        at = std::min(pattern.find_first_not_of("-+ #.0123456789", at + 1), length);
        if (pattern.substr(at).starts_with('p')) return luaL_error(state, "a program cannot see addresses");
    }
    charge_program(state, program_steps_per_value * lua_gettop(state));
    for (int index = 2; index <= lua_gettop(state); ++index) {
        if (!lua_istable(state, index) && !lua_isfunction(state, index)) continue;
        lua_pushstring(state, luaL_typename(state, index));
        lua_replace(state, index);
    }
    return lua_tocfunction(state, lua_upvalueindex(1))(state);
}

int draw_program_bits(lua_State* state) {
    lua_pushinteger(state, static_cast<lua_Integer>(keyed(program_turn_of(state).random_key++, 0)));
    return 1;
}

}  // namespace

lua_State* open_program_library(lua_State* state, ProgramTurn& turn) {
    // New threads get a copy.
    *static_cast<ProgramTurn**>(lua_getextraspace(state)) = &turn;
    const std::array<luaL_Reg, 4> libraries{
        {{LUA_GNAME, luaopen_base}, {"string", luaopen_string}, {"table", luaopen_table}, {"math", luaopen_math}}};
    for (const luaL_Reg& library : libraries) luaL_requiref(state, library.name, library.func, 1);
    lua_pushcfunction(state, lua::make_random_functions);
    lua_pushcfunction(state, draw_program_bits);
    lua_call(state, 1, 1);
    lua_setfield(state, -2, "random");
    lua_getfield(state, -3, "format");
    lua_pushcclosure(state, format_for_program, 1);
    lua_setfield(state, -4, "format");
    lua_settop(state, 0);
    lua::make_sort_stable(state);
    lua::guard_libraries(state, program_meter);
    const int loaded =
        luaL_loadbufferx(state, program_prelude.data(), program_prelude.size(), program_library_chunk, "t");
    UNMOOR_ASSERT(loaded == LUA_OK);
    lua_call(state, 0, 0);
    lua_register(state, "print", print_for_program);
    lua_register(state, "wake", wake_program);

    lua_State* thread = lua_newthread(state);
    lua_sethook(
        thread, [](lua_State* running, lua_Debug*) { charge_program(running, program_steps_per_hook); }, LUA_MASKCOUNT,
        program_steps_per_hook);
    return thread;
}

}  // namespace unmoor

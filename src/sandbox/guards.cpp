#include "sandbox/guards.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <lua.hpp>

#include "sandbox/pattern_cost.hpp"

// Lua's errors jump out of these functions, so they hold nothing that has a destructor.
namespace unmoor::lua {
namespace {

/// The steps that a call with the arguments on the stack will take.
using Estimate = double (*)(lua_State*);

/// The third upvalue of the guarded function that is running.
const StepMeter& meter_of(lua_State* state) {
    return *static_cast<const StepMeter*>(lua_touserdata(state, lua_upvalueindex(3)));
}

std::string_view text_argument(lua_State* state, int position) {
    size_t length = 0;
    const char* characters = luaL_checklstring(state, position, &length);
    return {characters, length};
}

double search_cost(lua_State* state, PatternSearch search, bool has_start) {
    search.subject = text_argument(state, 1);
    search.pattern = text_argument(state, 2);
    const lua_Integer start = has_start ? luaL_optinteger(state, 3, 1) : 1;
    search.start = start > 0 ? start - 1 : start == 0 ? 0 : std::max<i64>(0, std::ssize(search.subject) + start);
    return static_cast<double>(cost_of(search, meter_of(state).steps_left(state)));
}

double find_cost(lua_State* state) {
    const bool plain =
        lua_toboolean(state, 4) != 0 || text_argument(state, 2).find_first_of("^$*+?.([%-") == std::string_view::npos;
    return search_cost(state, {.plain = plain}, true);
}

double substitution_cost(lua_State* state) {
    // Each match walks the replacement, even if that yields nothing.
    const size_t replacement = lua_type(state, 3) == LUA_TSTRING ? lua_rawlen(state, 3) : 0;
    return search_cost(state, {.repeats = true}, false) * std::max(1.0, static_cast<double>(replacement) / 256.0);
}

double repetition_cost(lua_State* state) {
    const auto times = static_cast<double>(luaL_checkinteger(state, 2));
    const size_t each =
        text_argument(state, 1).size() + (lua_isnoneornil(state, 3) ? 0 : text_argument(state, 3).size());
    if (times * static_cast<double>(each) > static_cast<double>(meter_of(state).longest_string)) {
        luaL_error(state, "that string would overrun its budget of memory");
    }
    return times / 4.0;
}

double length_of_list(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    if (luaL_getmetafield(state, 1, "__len") != LUA_TNIL) {
        luaL_error(state, "a mod may not use this on a table with __len");
    }
    return static_cast<double>(lua_rawlen(state, 1));
}

double number_argument(lua_State* state, int position, double fallback) {
    return lua_isnoneornil(state, position) ? fallback : static_cast<double>(luaL_checkinteger(state, position));
}

double shift_cost(lua_State* state) {
    const double length = length_of_list(state);
    return (length - number_argument(state, 2, length)) / 2.0;
}

struct Guard {
    const char* library;
    const char* name;
    Estimate estimate;
};

constexpr std::array guards{
    Guard{"string", "dump", [](lua_State* state) -> double { return luaL_error(state, "a mod has no bytecode"); }},
    Guard{"string", "find", find_cost},
    Guard{"string", "match", [](lua_State* state) { return search_cost(state, {}, true); }},
    Guard{"string", "gmatch",
          [](lua_State* state) { return search_cost(state, {.repeats = true, .may_anchor = false}, true); }},
    Guard{"string", "gsub", substitution_cost},
    Guard{"string", "rep", repetition_cost},
    Guard{"table", "insert", [](lua_State* state) { return lua_gettop(state) > 2 ? shift_cost(state) : 0.0; }},
    Guard{"table", "remove", shift_cost},
    Guard{"table", "move",
          [](lua_State* state) { return number_argument(state, 3, 0.0) - number_argument(state, 2, 0.0); }},
    Guard{"table", "concat",
          [](lua_State* state) {
              return number_argument(state, 4, length_of_list(state)) - number_argument(state, 3, 1.0);
          }},
    Guard{"table", "sort",
          [](lua_State* state) { return length_of_list(state) * std::log2(length_of_list(state) + 1.0); }},
};

int run_guarded(lua_State* state) {
    if (const StepMeter& meter = meter_of(state); meter.applies(state)) {
        const double steps = guards[lua_tointeger(state, lua_upvalueindex(2))].estimate(state);
        meter.charge(state, static_cast<i64>(std::clamp(steps, 0.0, 1e12)));
    }
    return lua_tocfunction(state, lua_upvalueindex(1))(state);
}

}  // namespace

void guard_libraries(lua_State* state, const StepMeter& meter) {
    for (size_t index = 0; index < guards.size(); ++index) {
        lua_getglobal(state, guards[index].library);
        lua_getfield(state, -1, guards[index].name);
        lua_pushinteger(state, static_cast<lua_Integer>(index));
        lua_pushlightuserdata(state, const_cast<StepMeter*>(&meter));
        lua_pushcclosure(state, run_guarded, 3);
        lua_setfield(state, -2, guards[index].name);
        lua_pop(state, 1);
    }
}

}  // namespace unmoor::lua

#include "sandbox/repeatable.hpp"

#include <lua.hpp>
#include <numeric>

#include "base/random.hpp"

// Lua's errors jump out of these functions, so they hold nothing that has a destructor.
namespace unmoor::lua {
namespace {

constexpr const char* quicksort_key = "unmoor.quicksort";
// Where `sort_stably` has these on the stack.
constexpr int order_function = 2;
constexpr int copied_items = 3;

bool sorts_before(lua_State* state, bool has_order, int a, int b) {
    if (has_order) lua_pushvalue(state, order_function);
    lua_rawgeti(state, copied_items, a);
    lua_rawgeti(state, copied_items, b);
    if (has_order) lua_call(state, 2, 1);
    const bool before = (has_order ? lua_toboolean(state, -1) : lua_compare(state, -2, -1, LUA_OPLT)) != 0;
    lua_pop(state, has_order ? 1 : 2);
    return before;
}

/// Whether the items are all strings, all integers or all ordinary floats. Nobody could then tell how ties were
/// ordered.
bool are_ties_identical(lua_State* state, lua_Integer count) {
    if (!lua_istable(state, 1)) return false;
    lua_Integer strings = 0;
    lua_Integer integers = 0;
    lua_Integer floats = 0;
    for (lua_Integer at = 1; at <= count; ++at) {
        const int type = lua_rawgeti(state, 1, at);
        if (type == LUA_TSTRING) {
            ++strings;
        } else if (lua_isinteger(state, -1) != 0) {
            ++integers;
        } else if (type == LUA_TNUMBER) {
            const double number = lua_tonumber(state, -1);
            floats += std::isnan(number) || (number == 0.0 && std::signbit(number)) ? 0 : 1;
        }
        lua_pop(state, 1);
    }
    return std::max({strings, integers, floats}) == count;
}

int sort_stably(lua_State* state) {
    if (lua_type(state, 1) != LUA_TUSERDATA) luaL_checktype(state, 1, LUA_TTABLE);
    const lua_Integer count = luaL_len(state, 1);
    if (count < 2) return 0;
    luaL_argcheck(state, count < INT32_MAX, 1, "array too big");
    const bool has_order = !lua_isnoneornil(state, order_function);
    if (has_order) luaL_checktype(state, order_function, LUA_TFUNCTION);
    lua_settop(state, order_function);
    if (!has_order && are_ties_identical(state, count)) {
        lua_getfield(state, LUA_REGISTRYINDEX, quicksort_key);
        const lua_CFunction quicksort = lua_tocfunction(state, -1);
        lua_pop(state, 1);
        return quicksort(state);
    }

    // The list is changed only at the end, so an error in the order function leaves it as it was.
    lua_createtable(state, static_cast<int>(count), 0);
    for (lua_Integer at = 1; at <= count; ++at) {
        lua_geti(state, 1, at);
        lua_rawseti(state, copied_items, at);
    }
    int* order = static_cast<int*>(lua_newuserdatauv(state, 2 * count * sizeof(int), 0));
    int* merged = order + count;
    std::iota(order, order + count, 1);
    const auto before = [state, has_order](int a, int b) { return sorts_before(state, has_order, a, b); };
    for (lua_Integer run = 1; run < count; run *= 2, std::swap(order, merged)) {
        for (lua_Integer start = 0; start < count; start += 2 * run) {
            int* const middle = order + std::min(start + run, count);
            std::merge(order + start, middle, middle, order + std::min(start + 2 * run, count), merged + start, before);
        }
    }
    for (lua_Integer at = 1; at <= count; ++at) {
        lua_rawgeti(state, copied_items, order[at - 1]);
        lua_seti(state, 1, at);
    }
    return 0;
}

/// The first upvalue of both functions for random numbers. The second is the function that gives bits.
using OwnSequence = std::optional<Random>;

OwnSequence& own_sequence(lua_State* state) {
    return *static_cast<OwnSequence*>(lua_touserdata(state, lua_upvalueindex(1)));
}

u64 draw_bits(lua_State* state) {
    if (OwnSequence& own = own_sequence(state)) return own->next();
    lua_pushvalue(state, lua_upvalueindex(2));
    lua_call(state, 0, 1);
    const auto bits = static_cast<u64>(lua_tointeger(state, -1));
    lua_pop(state, 1);
    return bits;
}

int draw_random(lua_State* state) {
    const int arguments = lua_gettop(state);
    if (arguments > 2) return luaL_error(state, "wrong number of arguments");
    if (arguments == 0) {
        lua_pushnumber(state, static_cast<double>(draw_bits(state) >> 11U) * 0x1p-53);
        return 1;
    }
    lua_Integer low = arguments == 2 ? luaL_checkinteger(state, 1) : 1;
    lua_Integer high = luaL_checkinteger(state, arguments);
    if (arguments == 1 && high == 0) {
        low = LUA_MININTEGER;
        high = LUA_MAXINTEGER;
    }
    luaL_argcheck(state, low <= high, arguments, "interval is empty");
    // Drawing again when the bits are too many leaves every number as likely as any other.
    const u64 span = static_cast<u64>(high) - static_cast<u64>(low);
    const u64 mask = ~u64{0} >> std::countl_zero(span | 1U);
    u64 offset = draw_bits(state) & mask;
    while (offset > span) offset = draw_bits(state) & mask;
    const u64 drawn = static_cast<u64>(low) + offset;
    lua_pushinteger(state, static_cast<lua_Integer>(drawn));
    return 1;
}

int seed_random(lua_State* state) {
    if (lua_isnone(state, 1)) lua_pushinteger(state, static_cast<lua_Integer>(draw_bits(state)));
    int is_whole = 0;
    lua_Integer first = lua_tointegerx(state, 1, &is_whole);
    if (is_whole == 0) first = std::bit_cast<lua_Integer>(luaL_checknumber(state, 1));
    const lua_Integer second = luaL_optinteger(state, 2, 0);
    own_sequence(state).emplace(keyed(scramble(static_cast<u64>(first)), static_cast<u64>(second)));
    lua_pushinteger(state, first);
    lua_pushinteger(state, second);
    return 2;
}

}  // namespace

void make_sort_stable(lua_State* state) {
    lua_getglobal(state, "table");
    lua_getfield(state, -1, "sort");
    lua_setfield(state, LUA_REGISTRYINDEX, quicksort_key);
    lua_pushcfunction(state, sort_stably);
    lua_setfield(state, -2, "sort");
    lua_pop(state, 1);
}

int make_random_functions(lua_State* state) {
    lua_settop(state, 1);
    new (lua_newuserdatauv(state, sizeof(OwnSequence), 0)) OwnSequence();
    for (const lua_CFunction function : {draw_random, seed_random}) {
        lua_pushvalue(state, 2);
        lua_pushvalue(state, 1);
        lua_pushcclosure(state, function, 2);
    }
    return 2;
}

}  // namespace unmoor::lua

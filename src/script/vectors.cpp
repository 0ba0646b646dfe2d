#include "script/vectors.hpp"

#include <lua.hpp>

#include "base/pose.hpp"

// These are plain functions of Lua's, whose errors jump over destructors, so no value in them has one.
namespace unmoor::lua {
namespace {

void push_blank_vector(lua_State* state) {
    lua_createtable(state, 3, 0);
    luaL_setmetatable(state, vector_type);
}

/// Pushes one part of a vector, or with `may_be_number` a number that stands for all three.
void push_vector_part(lua_State* state, int index, int axis, bool may_be_number = false) {
    if (may_be_number && lua_type(state, index) == LUA_TNUMBER) return lua_pushvalue(state, index);
    if (!lua_istable(state, index) || lua_rawlen(state, index) != 3 ||
        lua_rawgeti(state, index, axis + 1) != LUA_TNUMBER) {
        luaL_error(state, "a vector {x, y, z} of three numbers is needed here (got %s)",
                   lua_istable(state, index) ? "another table" : luaL_typename(state, index));
    }
}

Vec3 vector_argument(lua_State* state, int index) {
    Vec3 vector(0.0);
    for (int axis = 0; axis < 3; ++axis) {
        push_vector_part(state, index, axis);
        vector[axis] = lua_tonumber(state, -1);
        lua_pop(state, 1);
    }
    return vector;
}

int return_vector(lua_State* state, Vec3 vector, bool is_whole = false) {
    push_blank_vector(state);
    for (int axis = 0; axis < 3; ++axis) {
        const bool fits = is_whole && std::abs(vector[axis]) < 1e18;
        fits ? lua_pushinteger(state, static_cast<lua_Integer>(vector[axis])) : lua_pushnumber(state, vector[axis]);
        lua_rawseti(state, -2, axis + 1);
    }
    return 1;
}

int return_number(lua_State* state, double number) {
    lua_pushnumber(state, number);
    return 1;
}

/// Lua does the arithmetic, so that whole numbers stay whole.
template <int Operation>
int vector_operator(lua_State* state) {
    constexpr bool takes_numbers = Operation != LUA_OPADD && Operation != LUA_OPSUB;
    push_blank_vector(state);
    for (int axis = 0; axis < 3; ++axis) {
        push_vector_part(state, 1, axis, takes_numbers);
        if (Operation != LUA_OPUNM) push_vector_part(state, 2, axis, takes_numbers);
        lua_arith(state, Operation);
        lua_rawseti(state, -2, axis + 1);
    }
    return 1;
}

/// A quaternion that a call returns has the metatable too.
constexpr lua_Integer most_vector_parts = 4;

int vectors_equal(lua_State* state) {
    const auto length = static_cast<lua_Integer>(lua_istable(state, 1) ? lua_rawlen(state, 1) : 0);
    bool is_equal = length > 0 && length <= most_vector_parts && lua_istable(state, 2) &&
                    lua_rawlen(state, 1) == lua_rawlen(state, 2);
    for (lua_Integer part = 1; is_equal && part <= length; ++part) {
        lua_rawgeti(state, 1, part);
        lua_rawgeti(state, 2, part);
        is_equal = lua_rawequal(state, -1, -2) != 0;
    }
    lua_pushboolean(state, is_equal ? 1 : 0);
    return 1;
}

int vector_as_text(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 1);
    lua_pushliteral(state, "{");
    for (lua_Integer part = 1; part <= most_vector_parts; ++part) {
        lua_pushstring(state, part > 1 ? ", " : "");
        if (lua_rawgeti(state, 1, part) != LUA_TNUMBER) {
            lua_pop(state, 2);
            break;
        }
    }
    lua_pushliteral(state, "}");
    lua_concat(state, lua_gettop(state) - 1);
    return 1;
}

/// 1 to 3 if the key, which is the second argument, is "x", "y" or "z"; else 0.
int vector_part_named(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    if (lua_type(state, 2) != LUA_TSTRING || lua_rawlen(state, 2) != 1) return 0;
    const char letter = *lua_tostring(state, 2);
    return letter >= 'x' && letter <= 'z' ? letter - 'x' + 1 : 0;
}

/// Its upvalue is the table of methods.
int read_vector_field(lua_State* state) {
    const int part = vector_part_named(state);
    part > 0 ? lua_rawgeti(state, 1, part) : lua_rawget(state, lua_upvalueindex(1));
    return 1;
}

int write_vector_field(lua_State* state) {
    const int part = vector_part_named(state);
    part > 0 ? lua_rawseti(state, 1, part) : lua_rawset(state, 1);
    return 0;
}

Vec3 unit_or_zero(Vec3 vector) {
    return glm::length(vector) > 0.0 ? glm::normalize(vector) : vector;
}

int make_vector(lua_State* state) {
    const bool is_copy = lua_istable(state, 1);
    for (int axis = 0; !is_copy && axis < 3; ++axis) luaL_checktype(state, axis + 1, LUA_TNUMBER);
    push_blank_vector(state);
    for (int axis = 0; axis < 3; ++axis) {
        is_copy ? push_vector_part(state, 1, axis) : lua_pushvalue(state, axis + 1);
        lua_rawseti(state, -2, axis + 1);
    }
    return 1;
}

int rotate_vector(lua_State* state) {
    const Vec3 axis = unit_or_zero(vector_argument(state, 2));
    luaL_argcheck(state, axis != Vec3(0.0), 2, "an axis has a length");
    return return_vector(state, glm::angleAxis(luaL_checknumber(state, 3), axis) * vector_argument(state, 1));
}

int angle_between_vectors(lua_State* state) {
    const Vec3 a = vector_argument(state, 1);
    const Vec3 b = vector_argument(state, 2);
    return return_number(state, std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

constexpr luaL_Reg vector_methods[]{
    {"length", [](lua_State* s) { return return_number(s, glm::length(vector_argument(s, 1))); }},
    {"distance",
     [](lua_State* s) { return return_number(s, glm::distance(vector_argument(s, 1), vector_argument(s, 2))); }},
    {"dot", [](lua_State* s) { return return_number(s, glm::dot(vector_argument(s, 1), vector_argument(s, 2))); }},
    {"cross", [](lua_State* s) { return return_vector(s, glm::cross(vector_argument(s, 1), vector_argument(s, 2))); }},
    {"normalized", [](lua_State* s) { return return_vector(s, unit_or_zero(vector_argument(s, 1))); }},
    {"floor", [](lua_State* s) { return return_vector(s, glm::floor(vector_argument(s, 1)), true); }},
    {"round", [](lua_State* s) { return return_vector(s, glm::round(vector_argument(s, 1)), true); }},
    {"lerp",
     [](lua_State* s) {
         return return_vector(s, glm::mix(vector_argument(s, 1), vector_argument(s, 2), luaL_checknumber(s, 3)));
     }},
    {"rotated", rotate_vector},
    {"angle", angle_between_vectors},
    {nullptr, nullptr},
};

constexpr luaL_Reg vector_operators[]{
    {"__add", vector_operator<LUA_OPADD>},
    {"__sub", vector_operator<LUA_OPSUB>},
    {"__mul", vector_operator<LUA_OPMUL>},
    {"__div", vector_operator<LUA_OPDIV>},
    {"__idiv", vector_operator<LUA_OPIDIV>},
    {"__mod", vector_operator<LUA_OPMOD>},
    {"__unm", vector_operator<LUA_OPUNM>},
    {"__eq", vectors_equal},
    {"__tostring", vector_as_text},
    {"__newindex", write_vector_field},
    {nullptr, nullptr},
};

}  // namespace

void add_vectors(lua_State* state) {
    luaL_newmetatable(state, vector_type);
    luaL_setfuncs(state, vector_operators, 0);
    lua_newtable(state);
    luaL_setfuncs(state, vector_methods, 0);
    lua_pushcclosure(state, read_vector_field, 1);
    lua_setfield(state, -2, "__index");
    lua_pop(state, 1);
    lua_pushcfunction(state, make_vector);
    lua_setfield(state, -2, "vec");
}

bool is_vector(lua_State* state, int index) {
    if (lua_getmetatable(state, index) == 0) return false;
    luaL_getmetatable(state, vector_type);
    const bool is_same = lua_rawequal(state, -1, -2) != 0;
    lua_pop(state, 2);
    return is_same;
}

}  // namespace unmoor::lua

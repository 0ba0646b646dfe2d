#include "script/binding.hpp"

#include <lua.hpp>
#include "script/before_events.hpp"
#include "script/interpreter.hpp"
#include "script/vectors.hpp"

namespace unmoor::lua {
namespace {

/// Runs a bound function. On failure it leaves the message on the stack and returns -1.
int run_bound(lua_State* state) {
    const auto* function = static_cast<const Function*>(lua_touserdata(state, lua_upvalueindex(1)));
    const int arguments = lua_gettop(state);
    Interpreter& interpreter = Interpreter::of(state);
    const Interpreter::InEngine unlimited(interpreter);
    std::string message;
    try {
        interpreter.admit(lua_toboolean(state, lua_upvalueindex(3)) != 0);
        if (interpreter.is_deciding) check_call_while_deciding(function->name);
        Call call(state, lua_touserdata(state, lua_upvalueindex(2)));
        return function->body(call);
    } catch (const std::exception& error) {
        message = text("{}: {}", function->name, error.what());
    }
    lua_settop(state, arguments);
    luaL_where(state, 1);
    lua_pushlstring(state, message.data(), message.size());
    lua_concat(state, 2);
    return -1;
}

int trampoline(lua_State* state) {
    const int results = run_bound(state);
    return results >= 0 ? results : lua_error(state);
}

void make_room(lua_State* state) {
    if (lua_checkstack(state, 4) == 0) throw ScriptError("Lua's stack is full");
}

}  // namespace

int Value::type() const {
    return index_ == 0 ? LUA_TNIL : lua_type(state_, index_);
}

bool Value::given() const {
    return type() != LUA_TNIL;
}

bool Value::is_number() const {
    return type() == LUA_TNUMBER;
}

bool Value::is_string() const {
    return type() == LUA_TSTRING;
}

bool Value::is_boolean() const {
    return type() == LUA_TBOOLEAN;
}

bool Value::is_table() const {
    return type() == LUA_TTABLE;
}

bool Value::is_function() const {
    return type() == LUA_TFUNCTION;
}

void Value::push() const {
    make_room(state_);
    given() ? lua_pushvalue(state_, index_) : lua_pushnil(state_);
}

int Value::anchor() const {
    push();
    return luaL_ref(state_, LUA_REGISTRYINDEX);
}

void Value::reject(std::string_view expected) const {
    const std::string found = is_number()   ? text("{}", lua_tonumber(state_, index_))
                              : is_string() ? text("\"{}\"", string())
                                            : lua_typename(state_, type());
    throw ScriptError(text("{} must be {} (got {})", name_, expected, found));
}

bool Value::boolean(bool fallback) const {
    if (!given()) return fallback;
    if (!is_boolean()) reject("true or false");
    return lua_toboolean(state_, index_) != 0;
}

double Value::number() const {
    if (!is_number() || !std::isfinite(lua_tonumber(state_, index_))) reject("a finite number");
    return lua_tonumber(state_, index_);
}

i64 Value::integer(i64 low, i64 high) const {
    int whole = 0;
    const i64 value = is_number() ? lua_tointegerx(state_, index_, &whole) : 0;
    if (whole == 0 || value < low || value > high) reject(text("a whole number from {} to {}", low, high));
    return value;
}

std::string Value::string() const {
    if (!is_string()) reject("a string");
    size_t length = 0;
    const char* characters = lua_tolstring(state_, index_, &length);
    return {characters, length};
}

Vec3 Value::vector() const {
    Vec3 vector(0.0);
    bool valid = is_table() && lua_rawlen(state_, index_) == 3;
    make_room(state_);
    for (int axis = 0; valid && axis < 3; ++axis) {
        valid = lua_rawgeti(state_, index_, axis + 1) == LUA_TNUMBER;
        vector[axis] = lua_tonumber(state_, -1);
        lua_pop(state_, 1);
    }
    if (!valid || !is_in_range(vector)) reject("{x, y, z}, three numbers within ±100,000,000, as in {0, 9, 0}");
    return vector;
}

void* Value::userdata(const char* type_name) const {
    make_room(state_);
    return type() == LUA_TUSERDATA ? luaL_testudata(state_, index_, type_name) : nullptr;
}

const Value& Value::options(std::initializer_list<std::string_view> keys) const {
    if (!given()) return *this;
    for_each_field([&](const std::string& key, const Value& /*value*/) {
        if (std::ranges::find(keys, key) == keys.end()) throw ScriptError(text("there is no option \"{}\"", key));
    });
    return *this;
}

Value Value::top(std::string name) const {
    return {state_, lua_gettop(state_), std::move(name)};
}

Value Value::operator[](const char* key) const {
    if (!given()) return {state_, 0, key};
    if (!is_table()) reject("a table");
    make_room(state_);
    lua_pushstring(state_, key);
    lua_rawget(state_, index_);
    return top(key);
}

Value Value::item(int position) const {
    if (!is_table()) reject("a list");
    make_room(state_);
    lua_rawgeti(state_, index_, position);
    return top(text("{}[{}]", name_, position));
}

void Value::for_each_item(const std::function<void(const Value&)>& visit) const {
    if (!is_table()) reject("a list");
    const int height = lua_gettop(state_);
    for (int position = 1; std::cmp_less_equal(position, lua_rawlen(state_, index_)); ++position) {
        visit(item(position));
        lua_settop(state_, height);
    }
}

void Value::for_each_field(const std::function<void(const std::string&, const Value&)>& visit) const {
    if (!is_table()) reject("a table");
    make_room(state_);
    lua_pushnil(state_);
    const int key_index = lua_gettop(state_);
    while (lua_next(state_, index_) != 0) {
        const std::string key = Value(state_, key_index, "each key of " + name_).string();
        visit(key, top(key));
        lua_settop(state_, key_index);
    }
}

Call::Call(lua_State* state, void* context, int base)
    : state_(state), context_(context), base_(base), count_(lua_gettop(state)) {}

int Call::give_nil() {
    make_room(state_);
    lua_pushnil(state_);
    return 1;
}

int Call::give(bool value) {
    make_room(state_);
    lua_pushboolean(state_, value ? 1 : 0);
    return 1;
}

int Call::give(i64 value) {
    make_room(state_);
    lua_pushinteger(state_, value);
    return 1;
}

int Call::give(double value) {
    make_room(state_);
    lua_pushnumber(state_, value);
    return 1;
}

int Call::give(std::string_view value) {
    make_room(state_);
    lua_pushlstring(state_, value.data(), value.size());
    return 1;
}

int Call::give(Vec3 value) {
    make_room(state_);
    lua_createtable(state_, 3, 0);
    luaL_setmetatable(state_, vector_type);
    for (int axis = 0; axis < 3; ++axis) {
        give(value[axis]);
        append();
    }
    return 1;
}

int Call::give(Cell value) {
    make_room(state_);
    lua_createtable(state_, 3, 0);
    luaL_setmetatable(state_, vector_type);
    for (int axis = 0; axis < 3; ++axis) {
        give(value[axis]);
        append();
    }
    return 1;
}

int Call::give_table() {
    make_room(state_);
    lua_newtable(state_);
    return 1;
}

int Call::give_anchored(int reference) {
    make_room(state_);
    lua_rawgeti(state_, LUA_REGISTRYINDEX, reference);
    return 1;
}

void Call::release(int reference) {
    make_room(state_);
    luaL_unref(state_, LUA_REGISTRYINDEX, reference);
}

Value Call::last() const {
    return {state_, lua_gettop(state_), "a result"};
}

void Call::append() {
    lua_rawseti(state_, -2, static_cast<lua_Integer>(lua_rawlen(state_, -2)) + 1);
}

void Call::set_field(const std::string& key) {
    lua_setfield(state_, -2, key.c_str());
}

void add_functions(lua_State* state, std::span<const Function> functions, void* context, std::string_view open_to_all) {
    const std::vector<std::string_view> open = split(open_to_all, ' ');
    for (const Function& function : functions) {
        lua_pushlightuserdata(state, const_cast<Function*>(&function));
        lua_pushlightuserdata(state, context);
        lua_pushboolean(state, std::ranges::count(open, function.name) == 0 ? 1 : 0);
        lua_pushcclosure(state, trampoline, 3);
        lua_setfield(state, -2, function.name);
    }
}

}  // namespace unmoor::lua

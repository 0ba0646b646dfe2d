#pragma once

#include <functional>
#include <span>
#include <stdexcept>

#include "base/pose.hpp"
#include "base/result.hpp"
#include "systems/drag/drag.hpp"

struct lua_State;

// The one way in which C++ is called from Lua. Lua's own errors jump over destructors, so bound functions throw
// instead, and the error is raised in Lua only after they have unwound.
namespace unmoor::lua {

struct ScriptError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The value of a result, or its error as a Lua error.
template <class T>
T must(Result<T> result) {
    if (!result) throw ScriptError(result.error().message);
    return *std::move(result);
}

inline void must(const Result<>& result) {
    if (!result) throw ScriptError(result.error().message);
}

/// A value on Lua's stack. Asking for the wrong type is an error that names the value. Metamethods are never run.
class Value {
public:
    Value(lua_State* state, int index, std::string name) : state_(state), index_(index), name_(std::move(name)) {}

    /// Whether it is not nil.
    bool given() const;
    bool is_number() const;
    bool is_string() const;
    bool is_boolean() const;
    bool is_table() const;
    bool is_function() const;

    bool boolean(bool fallback = false) const;
    /// Finite.
    double number() const;
    double number(double fallback) const { return given() ? number() : fallback; }
    i64 integer(i64 low, i64 high) const;
    std::string string() const;
    std::string string(const char* fallback) const { return given() ? string() : fallback; }
    /// `{x, y, z}`, each within ±100,000,000.
    Vec3 vector() const;
    Vec3 vector(Vec3 fallback) const { return given() ? vector() : fallback; }
    /// The cell that holds that position.
    Cell cell() const { return cell_of(GridPos(vector())); }
    /// The payload, if it is a userdata with that metatable.
    void* userdata(const char* type) const;
    /// Puts it on top of the stack too.
    void push() const;
    /// Puts it in the registry, and returns its reference there.
    int anchor() const;

    /// Checks that it is nil, or a table with no keys but these.
    const Value& options(std::initializer_list<std::string_view> keys) const;
    /// A field of a table. Every field of nil is nil.
    Value operator[](const char* key) const;
    Value item(int position) const;
    /// Visits the items of a list, or the fields with text keys.
    void for_each_item(const std::function<void(const Value&)>& visit) const;
    void for_each_field(const std::function<void(const std::string&, const Value&)>& visit) const;

    [[noreturn]] void reject(std::string_view expected) const;

private:
    int type() const;
    Value top(std::string name) const;

    lua_State* state_;
    /// 0 for an argument that was left out.
    int index_;
    std::string name_;
};

/// One call from Lua: its arguments, and the results given so far.
class Call {
public:
    /// The arguments are what lies on the stack above `base`.
    Call(lua_State* state, void* context, int base = 0);

    /// Counting from 1, with `self` first in a method.
    Value arg(int position, const char* name) const {
        return {state_, base_ + position <= count_ ? base_ + position : 0, name};
    }
    void* context() const { return context_; }
    lua_State* state() const { return state_; }

    // Each pushes one value and returns 1, so that `return call.give(x)` ends a function.
    int give_nil();
    int give(bool value);
    int give(int value) { return give(i64{value}); }
    int give(i64 value);
    int give(double value);
    int give(std::string_view value);
    int give(const char* value) { return give(std::string_view(value)); }
    int give(Vec3 value);
    int give(Cell value);
    int give_table();
    /// These move the last value given into the table given before it.
    void append();
    void set_field(const std::string& key);
    /// Gives a value, and moves it into the table.
    template <class T>
    void set(const char* key, const T& value) {
        give(value);
        set_field(key);
    }
    /// What `Value::anchor` kept.
    int give_anchored(int reference);
    void release(int reference);
    /// The last value given.
    Value last() const;

private:
    lua_State* state_;
    void* context_;
    int base_;
    int count_;
};

struct Function {
    const char* name;
    /// Returns the number of its results.
    int (*body)(Call&);
};

/// Adds functions to the table on top of the stack. They, and `context`, must outlive the state. Mods and callbacks may
/// call only those that are named in `open_to_all`, between spaces.
void add_functions(lua_State* state, std::span<const Function> functions, void* context, std::string_view open_to_all);

}  // namespace unmoor::lua

#pragma once

#include <chrono>
#include <deque>
#include <set>

#include "script/binding.hpp"

struct lua_Debug;  // NOLINT(readability-identifier-naming): Lua's name.

namespace unmoor::lua {

/// What a mod may use. A step is one of Lua's instructions, or about as much work inside its libraries.
struct Budgets {
    size_t bytes = size_t{64} << 20U;
    i64 steps_to_load = 200'000'000;
    i64 steps_in_a_call = 20'000'000;
    /// Of processor time in one call. It catches what steps do not count, such as the engine's own work.
    double seconds = 5.0;
    /// Calls within calls, as when a command runs a command.
    int nesting = 8;
    /// Printed in a tick. Further ones are dropped.
    int lines = 100;
};

constexpr Budgets budgets;

/// A mod, or the scene.
struct Author {
    /// Empty for the scene, which has no limits.
    std::string name;
    /// In the order of loading, after the scene.
    size_t rank = 0;
    /// What it has allocated, and is not yet collected.
    size_t bytes = 0;
    /// It has overrun a budget, and is never called again.
    bool stopped = false;
    /// The faults of it that have been reported.
    std::set<std::string> faults;
    /// How many lines it has printed since it last acted.
    int lines = 0;

    bool is_mod() const { return !name.empty(); }
};

/// A Lua function that is kept for as long as the interpreter lives.
struct Callback {
    /// Null for none.
    Author* author = nullptr;
    int reference = 0;

    explicit operator bool() const { return author != nullptr; }
};

/// One Lua state, shared by a scene and all mods, that knows whose code is running and holds mods to their budgets.
/// They share it so that they can share tables.
class Interpreter {
public:
    struct Terms {
        i64 steps = budgets.steps_in_a_call;
        /// It may only compute, since the world is in the middle of a change.
        bool pure = false;
    };

    /// For as long as it lives, no allocation is refused: Lua would jump over the destructors of C++ code.
    class InEngine {
    public:
        explicit InEngine(Interpreter& owner) : owner_(owner), was_limited_(std::exchange(owner.limited_, false)) {}
        ~InEngine() { owner_.limited_ = was_limited_; }
        InEngine(const InEngine&) = delete;
        InEngine& operator=(const InEngine&) = delete;

    private:
        Interpreter& owner_;
        bool was_limited_;
    };

    Interpreter();
    ~Interpreter();
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    static Interpreter& of(lua_State* state);
    /// The main thread, which a scene runs on.
    lua_State* state() const { return state_; }
    /// The thread of all callbacks.
    lua_State* worker() const { return worker_; }

    Author& add_mod(const std::string& name) { return authors_.emplace_back(name, authors_.size()); }
    /// Null if there is none of that name.
    Author* find_mod(std::string_view name);
    Author& author() const { return *turn_.author; }
    bool is_in_callback() const { return turn_.depth > 0; }

    /// As a function of the author that is running.
    Callback keep(const Value& function) const;
    /// "file:line" of its definition.
    std::string place_of_function(const Callback& callback) const;

    /// `give` pushes the arguments. `take` is handed the first two results as its own, and may throw. The error names
    /// a file and a line. Each frame of its traceback, if it has one, follows a newline and a tab.
    Result<> call(const Callback& callback, Terms terms, const std::function<void(Call&)>& give,
                  const std::function<void(const Call&)>& take = {});
    /// Of all calls so far.
    i64 steps_taken() const { return steps_taken_; }

    /// Throws unless the code that is running may now call into the engine.
    void admit(bool scene_only);
    /// For work in a library function of Lua's. It raises a Lua error, so no C++ object may be alive in the caller.
    void charge(lua_State* state, i64 steps);
    i64 steps_left() const { return turn_.steps_left; }
    /// For the engine's work in a bound function. An overrun is raised at the script's next instructions.
    void spend(i64 steps) { turn_.steps_left -= author().is_mod() ? steps : 0; }

    /// A `before_` callback is running, which may make only some calls.
    bool is_deciding = false;

private:
    /// The call that is running.
    struct Turn {
        Author* author = nullptr;
        int depth = 0;
        bool pure = false;
        i64 steps_left = 0;
        std::chrono::steady_clock::time_point began;
        /// In processor time.
        double timed_from = 0.0;
        /// Which budget it has overrun.
        const char* overrun = nullptr;
    };

    static void* allocate(void* self, void* block, size_t old_size, size_t new_size);
    static void count_steps(lua_State* state, lua_Debug* where);
    bool is_overdue() const;

    std::deque<Author> authors_{1};
    Turn turn_{&authors_.front()};
    bool limited_ = false;
    i64 steps_taken_ = 0;
    lua_State* state_;
    lua_State* worker_;
};

/// "file:line" of the innermost function of a script; empty if there is none.
std::string place_of(lua_State* state);

/// The name of the chunk of a line that is given to `/lua`.
constexpr const char* prompt_chunk = "=lua";
/// The name of the chunk that builds sandboxes, which `place_of` passes over.
constexpr const char* sandbox_chunk = "=sandbox";

}  // namespace unmoor::lua

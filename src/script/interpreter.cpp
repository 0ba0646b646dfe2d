#include "script/interpreter.hpp"

#include <cstdlib>
#include <lua.hpp>

#include "base/fatal.hpp"
#include "base/process.hpp"
#include "base/system.hpp"
#include "sandbox/repeatable.hpp"

namespace unmoor::lua {
namespace {

constexpr int steps_per_hook = 200;
/// Allocating counts as work too.
constexpr size_t bytes_per_step = 64;
constexpr i64 steps_per_engine_call = 20;

constexpr const char* out_of_steps = "it has overrun its budget of instructions";
constexpr const char* out_of_memory = "it has overrun its budget of memory";
constexpr const char* out_of_time = "it has overrun its budget of time";

/// Whether a chunk is a file of a mod, which is named from the mod's folder, or a line of `/lua`.
bool is_chunk_of_mod(Interpreter& interpreter, std::string_view source) {
    return source == prompt_chunk ||
           (source.starts_with('@') && interpreter.find_mod(source.substr(1, source.find('/') - 1)) != nullptr);
}

/// A line for each function of a script that is running, from the innermost. A mod is shown only those of mods.
/// It is empty if it would say no more than `place_of` does.
std::string traceback_of(lua_State* state) {
    // The first fits the chat. The second bounds the search of a stack that has overflowed.
    constexpr int most_frames = 10;
    constexpr int most_levels = 200;
    constexpr size_t longest_name = 60;
    Interpreter& interpreter = Interpreter::of(state);
    std::string lines;
    int frames = 0;
    lua_Debug frame{};
    for (int level = 0; level < most_levels && lua_getstack(state, level, &frame) != 0; ++level) {
        lua_getinfo(state, "Sln", &frame);
        const std::string_view source = frame.source;
        if (frame.currentline <= 0 || source == sandbox_chunk ||
            (interpreter.author().is_mod() && !is_chunk_of_mod(interpreter, source))) {
            continue;
        }
        if (++frames > most_frames) return lines + "\n\t...";
        const std::string_view name = frame.name ? std::string_view(frame.name).substr(0, longest_name) : "?";
        const std::string function = frame.linedefined == 0 ? "the main chunk"
                                     : name == "?"          ? text("the function from line {}", frame.linedefined)
                                                            : text("function '{}'", name);
        lines += text("\n\t{}:{}: in {}", std::string(frame.short_src), frame.currentline, function);
    }
    return frames > 1 ? lines : "";
}

/// Makes an error's value into text that begins with its place and ends with its traceback. Hooks may be off here, so
/// it runs no script's code.
int locate_error(lua_State* state) {
    const Interpreter::InEngine unlimited(Interpreter::of(state));
    std::string message = lua_type(state, 1) == LUA_TSTRING || lua_type(state, 1) == LUA_TNUMBER
                              ? std::string(std::string_view(lua_tostring(state, 1)).substr(0, 2000))
                              : text("an error was raised with a {}", luaL_typename(state, 1));
    if (message.starts_with(text("{}:", sandbox_chunk + 1))) message.erase(0, message.find(' ') + 1);
    const std::string place = place_of(state);
    if (!place.empty() && message.substr(0, message.find(' ')).find(".lua:") == std::string::npos &&
        !message.starts_with(place)) {
        message = text("{}: {}", place, message);
    }
    // One from a call within this one has all the frames already.
    if (message.find("\n\t") == std::string::npos) message += traceback_of(state);
    lua_pushlstring(state, message.data(), message.size());
    return 1;
}

}  // namespace

std::string place_of(lua_State* state) {
    lua_Debug frame{};
    for (int level = 0; level < 32 && lua_getstack(state, level, &frame) != 0; ++level) {
        lua_getinfo(state, "Sl", &frame);
        if (frame.currentline > 0 && std::string_view(frame.source) != sandbox_chunk) {
            return text("{}:{}", std::string(frame.short_src), frame.currentline);
        }
    }
    return {};
}

Interpreter::Interpreter() : state_(allocated(lua_newstate(allocate, this))) {
    // New threads get a copy.
    *static_cast<Interpreter**>(lua_getextraspace(state_)) = this;
    luaL_openlibs(state_);
    make_sort_stable(state_);
    worker_ = lua_newthread(state_);
    luaL_ref(state_, LUA_REGISTRYINDEX);
}

Interpreter::~Interpreter() {
    lua_close(state_);
}

Interpreter& Interpreter::of(lua_State* state) {
    return **static_cast<Interpreter**>(lua_getextraspace(state));
}

Author* Interpreter::find_mod(std::string_view name) {
    const auto found = std::ranges::find(authors_, name, &Author::name);
    return found == authors_.end() || !found->is_mod() ? nullptr : &*found;
}

/// Each block begins with the author that last made it grow.
void* Interpreter::allocate(void* self, void* block, size_t old_size, size_t new_size) {
    struct Header {
        Author* owner;
    };
    Interpreter& interpreter = *static_cast<Interpreter*>(self);
    Turn& turn = interpreter.turn_;
    Header* header = block ? static_cast<Header*>(block) - 1 : nullptr;
    const size_t held = block ? old_size : 0;
    Author* const earlier = header ? header->owner : turn.author;
    if (new_size == 0) {
        earlier->bytes -= held;
        std::free(header);
        return nullptr;
    }
    Author* const owner = new_size > held ? turn.author : earlier;
    if (interpreter.limited_ && new_size > held) {
        // `count_steps` holds it to the budget itself, and can name the line.
        if (owner->bytes - (owner == earlier ? held : 0) + new_size > 2 * budgets.bytes) return nullptr;
        turn.steps_left -= static_cast<i64>((new_size - held) / bytes_per_step);
    }
    auto* const moved = static_cast<Header*>(std::realloc(header, sizeof(Header) + new_size));
    // A script that asks for more than a mod may have gets Lua's own error. If less is refused, the machine is at
    // fault.
    if (!moved && new_size <= 2 * budgets.bytes) allocation_failed();
    if (!moved) return nullptr;
    moved->owner = owner;
    earlier->bytes -= held;
    owner->bytes += new_size;
    return moved + 1;
}

bool Interpreter::is_overdue() const {
    // The wall clock is far cheaper to read.
    return std::chrono::steady_clock::now() - turn_.began > std::chrono::duration<double>(budgets.seconds) &&
           thread_seconds() - turn_.timed_from > budgets.seconds;
}

void Interpreter::count_steps(lua_State* state, lua_Debug* /*where*/) {
    Interpreter& self = of(state);
    if (!self.author().is_mod() && stop_requested()) luaL_error(state, "stopped by a signal");
    self.charge(state, steps_per_hook);
}

void Interpreter::charge(lua_State* state, i64 steps) {
    if (!author().is_mod()) return;
    turn_.steps_left -= std::clamp<i64>(steps, 0, INT32_MAX);
    if (!turn_.overrun && author().bytes > budgets.bytes) {
        lua_gc(state, LUA_GCCOLLECT);
        if (author().bytes > budgets.bytes) turn_.overrun = out_of_memory;
    }
    if (!turn_.overrun && turn_.steps_left < 0) turn_.overrun = out_of_steps;
    if (!turn_.overrun && is_overdue()) turn_.overrun = out_of_time;
    if (!turn_.overrun) return;
    // From now on every instruction fails, so catching the error gains nothing.
    lua_sethook(state, count_steps, LUA_MASKCOUNT, 1);
    lua_pushstring(state, turn_.overrun);
    lua_error(state);
}

void Interpreter::admit(bool scene_only) {
    if (turn_.pure) throw ScriptError("this hook may only compute its answer");
    if (scene_only && author().is_mod()) throw ScriptError("a mod may not call this");
    if (scene_only && is_in_callback()) throw ScriptError("a callback may not call this");
    if (!author().is_mod()) return;
    turn_.steps_left -= steps_per_engine_call;
    if (!turn_.overrun && is_overdue()) turn_.overrun = out_of_time;
    if (turn_.overrun) throw ScriptError(turn_.overrun);
}

std::string Interpreter::place_of_function(const Callback& callback) const {
    lua_Debug function{};
    lua_rawgeti(worker_, LUA_REGISTRYINDEX, callback.reference);
    lua_getinfo(worker_, ">S", &function);
    return text("{}:{}", std::string(function.short_src), std::max(1, function.linedefined));
}

Callback Interpreter::keep(const Value& function) const {
    if (!function.is_function()) function.reject("a function");
    return {turn_.author, function.anchor()};
}

Result<> Interpreter::call(const Callback& callback, Terms terms, const std::function<void(Call&)>& give,
                           const std::function<void(const Call&)>& take) {
    if (callback.author->stopped) return fail("it has been stopped");
    const InEngine outside(*this);
    const int base = lua_gettop(worker_);
    if (turn_.depth >= budgets.nesting || lua_checkstack(worker_, 16) == 0) {
        return fail("callbacks may nest at most {} deep", budgets.nesting);
    }
    const Turn outer = std::exchange(turn_, {callback.author, turn_.depth + 1, terms.pure, terms.steps,
                                             std::chrono::steady_clock::now(), thread_seconds()});
    lua_sethook(worker_, count_steps, LUA_MASKCOUNT, steps_per_hook);
    Result<> outcome;
    try {
        lua_pushcfunction(worker_, locate_error);
        lua_rawgeti(worker_, LUA_REGISTRYINDEX, callback.reference);
        Call arguments(worker_, nullptr);
        give(arguments);
        limited_ = author().is_mod();
        const int status = lua_pcall(worker_, lua_gettop(worker_) - base - 2, 2, base + 1);
        limited_ = false;
        if (status == LUA_ERRMEM) turn_.overrun = out_of_memory;
        if (status == LUA_ERRRUN) {
            outcome = Error{lua_tostring(worker_, -1)};
        } else if (status != LUA_OK || turn_.overrun) {
            throw ScriptError(turn_.overrun ? turn_.overrun : "its stack has overflowed");
        } else if (take) {
            take(Call(worker_, nullptr, base + 1));
        }
    } catch (const ScriptError& error) {
        lua_settop(worker_, base);
        outcome = fail("{}: {}", place_of_function(callback), error.what());
    }
    lua_settop(worker_, base);
    if (turn_.overrun) callback.author->stopped = true;
    steps_taken_ += terms.steps - turn_.steps_left;
    turn_ = outer;
    lua_sethook(worker_, count_steps, LUA_MASKCOUNT, steps_per_hook);
    return outcome;
}

}  // namespace unmoor::lua

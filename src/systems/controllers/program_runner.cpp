#include "systems/controllers/program_runner.hpp"

#include <charconv>
#include <lua.hpp>

#include "base/assert.hpp"
#include "base/process.hpp"
#include "systems/controllers/program_library.hpp"
#include "systems/controllers/program_memory.hpp"

// The Lua state lies wholly in one arena, and frees nothing. A copy of the arena's start, taken when the state was new,
// makes it new again in about a microsecond.
namespace unmoor {

struct CompiledProgram {
    /// Only ever what this process has compiled.
    std::string bytecode;
    std::optional<ProgramFault> fault;
};

namespace {

/// It has room for the libraries, the most that compiling may take, the table `memory` and the most that a run may
/// take.
constexpr size_t program_arena_bytes = size_t{1280} << 10U;
constexpr size_t program_compile_bytes = size_t{512} << 10U;
/// Past this many bytes, all compiled programs are forgotten.
constexpr size_t program_cache_bytes = size_t{2} << 20U;
constexpr size_t program_cache_entry_bytes = 200;
/// What Lua allocates for a string besides its bytes.
constexpr size_t lua_string_overhead = 25;
/// A run that ends for want of memory this many calls deep has recursed too far.
constexpr int deep_recursion = 100;

constexpr const char* program_out_of_memory = "it uses too much memory in one run";
constexpr const char* program_table_too_large = "a table has grown too large";
constexpr const char* program_string_too_long = "a text may have at most 512 bytes";
static_assert(program_limits.string_bytes == 512);

/// How Lua 5.4's shared state begins. Lua has no call that sets its seed.
struct LuaStateHead {
    struct Value {
        lua_Integer bits;
        u8 tag;
    };

    lua_Alloc allocator;
    void* owner;
    ptrdiff_t total_bytes;
    std::array<ptrdiff_t, 3> collector;
    void* strings;
    std::array<int, 2> string_counts;
    Value registry;
    Value nil;
    unsigned seed;
};
static_assert(LUA_VERSION_NUM == 504);

/// Lua hashes strings with a seed that it makes of addresses and the time. That decides when a table grows, and so what
/// `#` gives for one with holes, and whether a run fits its memory. `block` is a state that has hashed nothing yet.
void fix_hash_seed(std::span<u8> block, lua_Alloc allocator, const void* owner) {
    for (size_t at = 0; at + sizeof(LuaStateHead) <= block.size(); at += alignof(LuaStateHead)) {
        LuaStateHead head{};
        std::memcpy(&head, &block[at], sizeof(head));
        if (head.allocator != allocator || head.owner != owner) continue;
        // An unfinished state has the integer 0 for its nil.
        if (head.nil.bits == 0 && head.nil.tag == LUA_TNUMBER) {
            std::memset(&block[at + offsetof(LuaStateHead, seed)], 0, sizeof(head.seed));
        }
        return;
    }
}

/// Takes "program:12: " off the error on top of the stack.
ProgramFault fault_on_stack(lua_State* state) {
    if (lua_type(state, -1) != LUA_TSTRING) return {0, text("an error was raised with a {}", luaL_typename(state, -1))};
    std::string_view message(lua_tostring(state, -1), lua_rawlen(state, -1));
    ProgramFault fault;
    for (const char* chunk : {program_chunk, program_library_chunk}) {
        const std::string start = text("{}:", chunk + 1);
        const size_t end = message.find(": ");
        if (!message.starts_with(start) || end == std::string_view::npos || end < start.size()) continue;
        std::from_chars(message.data() + start.size(), message.data() + end, fault.line);
        message.remove_prefix(end + 2);
    }
    fault.message = message;
    return fault;
}

/// A thread that has failed keeps its calls.
u32 failed_line_of(lua_State* thread) {
    lua_Debug frame{};
    for (int level = 0; level < deep_recursion && lua_getstack(thread, level, &frame) != 0; ++level) {
        lua_getinfo(thread, "Sl", &frame);
        if (frame.currentline > 0 && std::string_view(frame.source) == program_chunk) {
            return static_cast<u32>(frame.currentline);
        }
    }
    return 0;
}

void set_program_ports(lua_State* state, const char* name, const ProgramPorts& ports) {
    lua_createtable(state, program_port_count, 0);
    for (lua_Integer number = 1; const double value : ports) {
        lua_pushnumber(state, value);
        lua_rawseti(state, -2, number++);
    }
    lua_setglobal(state, name);
}

Result<ProgramPorts> program_outputs_in(lua_State* state) {
    if (lua_getglobal(state, "output") != LUA_TTABLE) return fail("output must stay a table, as in output[1] = 5");
    ProgramPorts ports{};
    size_t keys = 0;
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) ++keys;
    for (size_t port = 0; port < ports.size(); ++port) {
        const int type = lua_rawgeti(state, -1, static_cast<lua_Integer>(port) + 1);
        if (type != LUA_TNUMBER && type != LUA_TBOOLEAN && type != LUA_TNIL) {
            return fail("output[{}] must be a number, true or false, and is a {}", port + 1, lua_typename(state, type));
        }
        ports[port] = type == LUA_TNUMBER ? lua_tonumber(state, -1) : lua_toboolean(state, -1);
        keys -= type == LUA_TNIL ? 0 : 1;
        lua_pop(state, 1);
    }
    if (keys > 0) return fail("there are only output[1] to output[{}]", program_port_count);
    return ports;
}

/// Changes nothing if it fails.
Result<> take_program_results(lua_State* state, ProgramState& results) {
    UNMOOR_LET(outputs, program_outputs_in(state));
    if (lua_getglobal(state, "memory") != LUA_TTABLE) return fail("memory must stay a table, as in memory.count = 5");
    UNMOOR_LET(memory, write_program_memory(state));
    results.outputs = outputs;
    results.memory = std::move(memory);
    return {};
}

}  // namespace

struct ProgramRunner::Parts {
    /// What the allocator allows. Outside a program's own work it is the whole arena, which nothing then fills.
    struct Room {
        size_t end = program_arena_bytes;
        size_t largest_block = program_arena_bytes;
        size_t longest_string = program_arena_bytes;
    };

    Parts() : state(lua_newstate(allocate, this)) {
        lua_gc(state, LUA_GCSTOP);
        thread = open_program_library(state, turn);
        const int has_room = lua_checkstack(state, program_memory_slots);
        UNMOOR_ASSERT(has_room != 0);
        fresh.assign(arena.begin(), arena.begin() + static_cast<ptrdiff_t>(used));
    }

    /// For a new block, `old_size` is the type of the object.
    static void* allocate(void* owner, void* block, size_t old_size, size_t new_size) {
        Parts& self = *static_cast<Parts*>(owner);
        if (new_size == 0) return nullptr;
        if (block && new_size <= old_size) return block;
        const bool is_long_string = !block && old_size == LUA_TSTRING && new_size > self.room.longest_string;
        const char* refusal = is_long_string                         ? program_string_too_long
                              : new_size > self.room.largest_block   ? program_table_too_large
                              : self.used + new_size > self.room.end ? program_out_of_memory
                                                                     : nullptr;
        if (refusal) {
            if (!self.turn.overrun) self.turn.overrun = refusal;
            return nullptr;
        }
        // The first block is the state, which is filled in before it asks for the second.
        if (++self.blocks == 2) fix_hash_seed(std::span(self.arena).first(self.used), allocate, owner);
        u8* const made = self.arena.data() + self.used;
        constexpr size_t alignment = alignof(std::max_align_t);
        self.used += (new_size + alignment - 1) / alignment * alignment;
        if (block) std::memcpy(made, block, old_size);
        return made;
    }

    void start_afresh() {
        std::ranges::copy(fresh, arena.begin());
        used = fresh.size();
        room = {};
        turn = {};
    }

    void limit_room(size_t bytes, size_t largest_block) {
        room = {std::min(used + bytes, program_arena_bytes), largest_block,
                program_limits.string_bytes + lua_string_overhead};
    }

    const CompiledProgram& compile(std::string_view source) {
        if (const auto known = compiled.find(source); known != compiled.end()) return known->second;
        if (compiled_bytes > program_cache_bytes) {
            compiled.clear();
            compiled_bytes = 0;
        }
        CompiledProgram& made = compiled[std::string(source)];
        start_afresh();
        limit_room(program_compile_bytes, program_compile_bytes);
        const int status = luaL_loadbufferx(state, source.data(), source.size(), program_chunk, "t");
        room = {};
        if (turn.overrun) {
            made.fault = {0, turn.overrun};
        } else if (status != LUA_OK) {
            made.fault = fault_on_stack(state);
        } else {
            const auto append = [](lua_State*, const void* bytes, size_t size, void* whole) {
                static_cast<std::string*>(whole)->append(static_cast<const char*>(bytes), size);
                return 0;
            };
            lua_dump(state, append, &made.bytecode, 0);
        }
        compiled_bytes += source.size() + made.bytecode.size() + program_cache_entry_bytes;
        return made;
    }

    ProgramFault fault_of_run() const {
        ProgramFault fault = turn.overrun ? ProgramFault{0, turn.overrun} : fault_on_stack(thread);
        fault.line = failed_line_of(thread);
        lua_Debug frame{};
        if (turn.overrun && lua_getstack(thread, deep_recursion, &frame) != 0) {
            fault.message = "its functions call each other too deeply";
        }
        return fault;
    }

    Bytes arena = Bytes(program_arena_bytes);
    size_t used = 0;
    u64 blocks = 0;
    Room room;
    ProgramTurn turn;
    /// It is never closed, since it has nothing outside the arena.
    lua_State* state;
    lua_State* thread = nullptr;
    Bytes fresh;
    std::map<std::string, CompiledProgram, std::less<>> compiled;
    size_t compiled_bytes = 0;
};

ProgramRunner::ProgramRunner() : parts_(std::make_unique<Parts>()) {}
ProgramRunner::~ProgramRunner() = default;

ProgramOutcome ProgramRunner::run(std::string_view source, ProgramState& state, bool is_timed) {
    Parts& parts = *parts_;
    const CompiledProgram& program = parts.compile(source);
    if (program.fault) return {.fault = program.fault};
    parts.start_afresh();
    set_program_ports(parts.state, "input", state.inputs);
    set_program_ports(parts.state, "output", state.outputs);
    push_program_memory(parts.state, state.memory);
    lua_setglobal(parts.state, "memory");
    lua_pushnumber(parts.state, state.seconds);
    lua_setglobal(parts.state, "dt");
    int status = luaL_loadbufferx(parts.thread, program.bytecode.data(), program.bytecode.size(), program_chunk, "b");

    ProgramTurn& turn = parts.turn;
    turn.random_key = state.random_key;
    if (is_timed) turn.deadline = thread_seconds() + program_limits.seconds;
    parts.limit_room(program_limits.bytes, program_limits.table_bytes);
    int results = 0;
    if (status == LUA_OK) status = lua_resume(parts.thread, nullptr, 0, &results);
    parts.room = {};

    ProgramOutcome outcome = std::move(turn.outcome);
    outcome.steps = std::min(outcome.steps, program_limits.steps);
    if (status != LUA_OK || turn.overrun) {
        outcome.fault = parts.fault_of_run();
    } else if (const Result<> taken = take_program_results(parts.state, state); !taken) {
        outcome.fault = {0, taken.error().message};
    } else {
        state.random_key = turn.random_key;
    }
    return outcome;
}

}  // namespace unmoor

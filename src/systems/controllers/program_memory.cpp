#include "systems/controllers/program_memory.hpp"

#include <lua.hpp>

#include "systems/controllers/program_runner.hpp"

namespace unmoor {
namespace {

/// A table is its keys and values by turns, and then `end`. The outermost has no tags of its own.
enum class MemoryTag : u8 { end, no, yes, small, integer, number, string, table };

Result<Bytes> write_memory_table(lua_State* state, int depth, size_t& total);

/// `total` counts the bytes of the whole.
Result<> write_memory_value(lua_State* state, int index, int depth, size_t& total, ByteWriter& out) {
    const size_t before = out.bytes().size();
    const int type = lua_type(state, index);
    if (type == LUA_TBOOLEAN) {
        out.put(lua_toboolean(state, index) != 0 ? MemoryTag::yes : MemoryTag::no);
    } else if (lua_isinteger(state, index) != 0) {
        const i64 value = lua_tointeger(state, index);
        const bool is_small = value >= 0 && value <= UINT8_MAX;
        out.put(is_small ? MemoryTag::small : MemoryTag::integer);
        is_small ? out.put(static_cast<u8>(value)) : out.put(value);
    } else if (type == LUA_TNUMBER) {
        out.put(MemoryTag::number);
        out.put(lua_tonumber(state, index));
    } else if (type == LUA_TSTRING) {
        out.put(MemoryTag::string);
        out.put_text({lua_tostring(state, index), lua_rawlen(state, index)});
    } else if (type == LUA_TTABLE && index == -1) {
        UNMOOR_LET(inner, write_memory_table(state, depth + 1, total));
        out.put(MemoryTag::table);
        out.put_array(ByteSpan(inner));
        out.put(MemoryTag::end);
        total -= inner.size();
    } else {
        return index == -1 ? fail("memory cannot keep a function")
                           : fail("the keys in memory must be texts or numbers");
    }
    total += out.bytes().size() - before;
    return {};
}

Result<Bytes> write_memory_table(lua_State* state, int depth, size_t& total) {
    if (depth > program_limits.memory_depth) {
        return fail("the tables in memory may nest {} deep", program_limits.memory_depth);
    }
    // Lua's own order differs from run to run.
    std::vector<Bytes> entries;
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
        ByteWriter entry;
        UNMOOR_TRY(write_memory_value(state, -2, depth, total, entry));
        UNMOOR_TRY(write_memory_value(state, -1, depth, total, entry));
        if (total > program_limits.memory_bytes) return fail("memory holds {} bytes", program_limits.memory_bytes);
        entries.push_back(entry.take());
    }
    std::ranges::sort(entries, {}, [](const Bytes& entry) { return as_text(entry); });
    Bytes bytes;
    for (const Bytes& entry : entries) bytes.insert(bytes.end(), entry.begin(), entry.end());
    return bytes;
}

void push_memory_table(lua_State* state, ByteReader& in, int depth);

/// It pushes one value, even if it fails the reader.
void push_memory_value(lua_State* state, MemoryTag tag, ByteReader& in, int depth) {
    if (tag == MemoryTag::no || tag == MemoryTag::yes) {
        lua_pushboolean(state, tag == MemoryTag::yes ? 1 : 0);
    } else if (tag == MemoryTag::small || tag == MemoryTag::integer) {
        lua_pushinteger(state, tag == MemoryTag::small ? i64{in.get<u8>()} : in.get<i64>());
    } else if (tag == MemoryTag::number) {
        lua_pushnumber(state, in.get<double>());
    } else if (tag == MemoryTag::string) {
        const std::string words = in.get_text();
        if (words.size() > program_limits.string_bytes) in.fail();
        lua_pushlstring(state, words.data(), words.size());
    } else if (tag == MemoryTag::table && depth < program_limits.memory_depth) {
        push_memory_table(state, in, depth + 1);
    } else {
        in.fail();
        lua_pushnil(state);
    }
}

void push_memory_table(lua_State* state, ByteReader& in, int depth) {
    lua_newtable(state);
    while (in.ok() && (depth > 1 || in.remaining() > 0)) {
        const auto tag = in.get<MemoryTag>();
        if (tag == MemoryTag::end && depth > 1) return;
        push_memory_value(state, tag, in, depth);
        if (tag == MemoryTag::table || (tag == MemoryTag::number && std::isnan(lua_tonumber(state, -1)))) in.fail();
        push_memory_value(state, in.get<MemoryTag>(), in, depth);
        in.ok() ? lua_rawset(state, -3) : lua_pop(state, 2);
    }
}

}  // namespace

Result<Bytes> write_program_memory(lua_State* state) {
    size_t total = 0;
    return write_memory_table(state, 1, total);
}

void push_program_memory(lua_State* state, ByteSpan bytes) {
    ByteReader in(bytes.size() <= program_limits.memory_bytes ? bytes : ByteSpan());
    push_memory_table(state, in, 1);
    if (in.ok()) return;
    lua_pop(state, 1);
    lua_newtable(state);
}

}  // namespace unmoor

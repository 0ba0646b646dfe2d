#include "script/saved_tables.hpp"

#include <lua.hpp>

#include "base/bytes.hpp"

namespace unmoor::lua {
namespace {

enum class SavedTag : u8 { no, yes, integer, number, string, table };

class TableSaver {
public:
    explicit TableSaver(lua_State* state) : state_(state) {}

    std::string fault;
    bool is_too_large() const { return size_ > max_saved_bytes; }

    /// Of the value at that index. None if it cannot be saved.
    std::optional<Bytes> bytes_of(int index) {
        ByteWriter out;
        switch (lua_type(state_, index)) {
        case LUA_TBOOLEAN: out.put(lua_toboolean(state_, index) != 0 ? SavedTag::yes : SavedTag::no); break;
        case LUA_TNUMBER:
            if (lua_isinteger(state_, index) != 0) {
                out.put(SavedTag::integer);
                out.put<i64>(lua_tointeger(state_, index));
            } else {
                out.put(SavedTag::number);
                out.put<double>(lua_tonumber(state_, index));
            }
            break;
        case LUA_TSTRING:
            out.put(SavedTag::string);
            out.put_text({lua_tostring(state_, index), lua_rawlen(state_, index)});
            break;
        case LUA_TTABLE: return table_bytes(lua_absindex(state_, index));
        default: return leave_out(text("a {}", luaL_typename(state_, index)));
        }
        size_ += out.size();
        return out.take();
    }

private:
    std::nullopt_t leave_out(std::string_view what) {
        ++size_;
        if (fault.empty()) fault = text("data{} is {}, which cannot be saved", path_, what);
        return std::nullopt;
    }

    std::optional<Bytes> table_bytes(int index) {
        const void* table = lua_topointer(state_, index);
        if (std::ranges::count(within_, table) > 0) return leave_out("a table that holds itself");
        if (std::ssize(within_) == max_saved_depth || lua_checkstack(state_, 4) == 0) {
            return leave_out(text("more than {} tables deep", max_saved_depth));
        }
        within_.push_back(table);
        const size_t path_length = path_.size();
        std::vector<std::pair<Bytes, Bytes>> entries;
        lua_pushnil(state_);
        for (const int key = lua_gettop(state_); !is_too_large() && lua_next(state_, index) != 0;
             lua_settop(state_, key)) {
            path_.resize(path_length);
            path_ += lua_type(state_, key) == LUA_TSTRING
                         ? "." + std::string(std::string_view(lua_tostring(state_, key)).substr(0, 40))
                         : "[…]";
            std::optional<Bytes> name =
                lua_istable(state_, key) ? leave_out("under a table as its key") : bytes_of(key);
            std::optional<Bytes> value = name ? bytes_of(key + 1) : std::nullopt;
            if (value) entries.emplace_back(*std::move(name), *std::move(value));
        }
        path_.resize(path_length);
        within_.pop_back();
        std::ranges::sort(entries, {}, [](const auto& entry) { return as_text(entry.first); });
        ByteWriter out;
        out.put(SavedTag::table);
        out.put_varint(entries.size());
        size_ += out.size();
        for (const auto& [name, value] : entries) {
            out.put_array<u8>(name);
            out.put_array<u8>(value);
        }
        return out.take();
    }

    lua_State* state_;
    size_t size_ = 0;
    std::vector<const void*> within_;
    std::string path_;
};

/// Always pushes one value.
void restore_value(lua_State* state, ByteReader& in, int depth) {
    const auto tag = in.get<SavedTag>();
    if (tag == SavedTag::integer) {
        lua_pushinteger(state, in.get<i64>());
    } else if (tag == SavedTag::number) {
        lua_pushnumber(state, in.get<double>());
    } else if (tag == SavedTag::string) {
        const std::string words = in.get_text();
        lua_pushlstring(state, words.data(), words.size());
    } else if (tag == SavedTag::table && depth < max_saved_depth && lua_checkstack(state, 4) != 0) {
        lua_newtable(state);
        for (size_t left = in.get_count(); left > 0 && in.ok(); --left) {
            restore_value(state, in, depth + 1);
            // Lua would raise an error for a key that is not equal to itself.
            if (lua_rawequal(state, -1, -1) == 0) in.fail();
            restore_value(state, in, depth + 1);
            in.ok() ? lua_rawset(state, -3) : lua_settop(state, -3);
        }
    } else {
        if (tag > SavedTag::yes) in.fail();
        lua_pushboolean(state, tag == SavedTag::yes ? 1 : 0);
    }
}

}  // namespace

SavedTable save_table(lua_State* state) {
    const int table = lua_gettop(state);
    TableSaver saver(state);
    const Bytes bytes = saver.bytes_of(table).value_or(Bytes());
    lua_settop(state, table - 1);
    if (saver.is_too_large())
        return {std::nullopt,
                text("data is over the limit of {} MB, and stays as it was last saved", max_saved_bytes >> 20U)};
    return {bytes.size() > 2 ? std::string(as_text(bytes)) : "", saver.fault};
}

void restore_table(lua_State* state, std::string_view bytes) {
    ByteReader in({reinterpret_cast<const u8*>(bytes.data()), bytes.size()});
    restore_value(state, in, 0);
    if (lua_istable(state, -1)) return;
    lua_pop(state, 1);
    lua_newtable(state);
}

}  // namespace unmoor::lua

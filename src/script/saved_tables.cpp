#include "script/saved_tables.hpp"

#include <lua.hpp>

#include "base/bytes.hpp"
#include "script/vectors.hpp"
#include "store/records.hpp"

namespace unmoor::lua {
namespace {

enum class SavedTag : u8 { no, yes, integer, number, string, table, vector };

std::string saved_size_in_words(size_t bytes) {
    return bytes >> 20U > 0 ? text("{} MB", bytes >> 20U) : text("{} KB", bytes >> 10U);
}

class TableSaver {
public:
    TableSaver(lua_State* state, std::string_view earlier, size_t most_bytes)
        : state_(state), earlier_(earlier), most_bytes_(most_bytes), spare_(lua_gettop(state) + 1) {
        lua_pushnil(state);
    }

    std::string fault;
    /// The whole is too large.
    bool is_lost = false;
    /// Some key is.
    bool has_lost_key = false;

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
            if (const size_t length = lua_rawlen(state_, index); length > most_bytes_) {
                size_ += length;
                break;
            }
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

    /// Of the key of the outermost table that is being saved.
    bool is_hopeless() const { return is_endless_ || size_ > limit_; }

    /// Of the value that lies on a key of the outermost table.
    std::optional<Bytes> outer_bytes(int key) {
        const size_t start = size_;
        limit_ = std::min(start + max_saved_bytes, most_bytes_);
        const std::string own_path = path_;
        std::optional<Bytes> value = bytes_of(key + 1);
        if (!is_hopeless()) return value;
        fault = text("data{} {}, and stays as it was last saved", own_path,
                     is_endless_                     ? "holds itself"
                     : most_bytes_ < max_saved_bytes ? "is over the limit of " + saved_size_in_words(most_bytes_)
                                                     : text("is over the limit of {} MB, or of {} in all",
                                                            max_saved_bytes >> 20U, most_bytes_ >> 20U));
        has_lost_key = true;
        failures_ += is_endless_ ? 0 : 1;
        is_endless_ = false;
        size_ = start;
        limit_ = SIZE_MAX;
        if (lua_isnil(state_, spare_)) {
            restore_table(state_, earlier_);
            lua_replace(state_, spare_);
        }
        lua_pushvalue(state_, key);
        return lua_rawget(state_, spare_) == LUA_TNIL ? std::nullopt : bytes_of(-1);
    }

    std::optional<Bytes> table_bytes(int index) {
        const void* table = lua_topointer(state_, index);
        is_endless_ |= std::ranges::count(within_, table) > 0;
        if (is_endless_) return std::nullopt;
        if (std::ssize(within_) == max_saved_depth || lua_checkstack(state_, 8) == 0) {
            return leave_out(text("more than {} tables deep", max_saved_depth));
        }
        const bool is_outermost = within_.empty();
        within_.push_back(table);
        const size_t path_length = path_.size();
        std::vector<std::pair<Bytes, Bytes>> entries;
        lua_pushnil(state_);
        for (const int key = lua_gettop(state_); (is_outermost || !is_hopeless()) && lua_next(state_, index) != 0;
             lua_settop(state_, key)) {
            path_.resize(path_length);
            path_ += lua_type(state_, key) == LUA_TSTRING
                         ? "." + std::string(std::string_view(lua_tostring(state_, key)).substr(0, 40))
                         : "[…]";
            std::optional<Bytes> name =
                lua_istable(state_, key) ? leave_out("under a table as its key") : bytes_of(key);
            if (!name) continue;
            if (is_outermost && (size_ > most_bytes_ || failures_ > most_failures)) {
                is_lost = true;
                break;
            }
            std::optional<Bytes> value = is_outermost ? outer_bytes(key) : bytes_of(key + 1);
            if (value) entries.emplace_back(*std::move(name), *std::move(value));
        }
        path_.resize(path_length);
        within_.pop_back();
        std::ranges::sort(entries, {}, [](const auto& entry) { return as_text(entry.first); });
        ByteWriter out;
        out.put(!is_outermost && is_vector(state_, index) ? SavedTag::vector : SavedTag::table);
        out.put_varint(entries.size());
        size_ += out.size();
        for (const auto& [name, value] : entries) {
            out.put_array<u8>(name);
            out.put_array<u8>(value);
        }
        return out.take();
    }

    lua_State* state_;
    std::string_view earlier_;
    size_t most_bytes_;
    /// Where that lies on the stack as a table, once it has been needed.
    int spare_;
    size_t size_ = 0;
    size_t limit_ = SIZE_MAX;
    bool is_endless_ = false;
    /// Each key that turns out too large has cost a lot of time.
    static constexpr int most_failures = 4;
    int failures_ = 0;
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
    } else if ((tag == SavedTag::table || tag == SavedTag::vector) && depth < max_saved_depth &&
               lua_checkstack(state, 4) != 0) {
        lua_newtable(state);
        if (tag == SavedTag::vector) luaL_setmetatable(state, vector_type);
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

SavedTable save_table(lua_State* state, std::string_view earlier, size_t most_bytes) {
    const int table = lua_gettop(state);
    TableSaver saver(state, earlier, most_bytes);
    const Bytes bytes = saver.bytes_of(table).value_or(Bytes());
    lua_settop(state, table - 1);
    if (saver.is_lost || (most_bytes < max_saved_bytes && bytes.size() > most_bytes)) {
        return {std::string(earlier), "data is too large, and stays as it was last saved", true};
    }
    return {bytes.size() > 2 ? std::string(as_text(bytes)) : "", saver.fault, saver.has_lost_key};
}

void restore_table(lua_State* state, std::string_view bytes) {
    ByteReader in({reinterpret_cast<const u8*>(bytes.data()), bytes.size()});
    restore_value(state, in, 0);
    if (lua_istable(state, -1)) return;
    lua_pop(state, 1);
    lua_newtable(state);
}

}  // namespace unmoor::lua

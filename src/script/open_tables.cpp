#include "script/open_tables.hpp"

#include <lua.hpp>

#include "base/log.hpp"
#include "script/api.hpp"
#include "script/saved_tables.hpp"
#include "world/edit.hpp"
#include "world/islands.hpp"

namespace unmoor::lua {
namespace {

struct OpenTableRules {
    /// Beyond so many tables, or so many bytes as they are saved, some are closed. In Lua's memory they take up to ten
    /// times that, which counts against the mods that opened them.
    size_t most_tables = 32'768;
    size_t most_bytes = size_t{2} << 20U;
    /// A section is saved as one record, which could not be read again if it were four times this.
    size_t most_bytes_in_section = size_t{64} << 20U;
    /// Each save checks this much of those that have not been asked for.
    size_t tables_in_turn = 256;
    size_t bytes_in_turn = size_t{256} << 10U;
    /// Writing a table back costs about a step for so many of its bytes.
    size_t bytes_per_step = 2;
};
constexpr OpenTableRules open_table_rules;

/// An actor, or else a cell of a volume. Cells are in order of x, then y, then z.
struct OpenTableKey {
    ActorId actor{};
    VolumeId volume{};
    std::array<int, 3> place{};

    static OpenTableKey of(VolumeId id, Cell at) { return {ActorId::none, id, {at.x, at.y, at.z}}; }
    Cell cell() const { return {place[0], place[1], place[2]}; }
    auto operator<=>(const OpenTableKey&) const = default;
};

struct OpenTable {
    int reference = 0;
    /// Its bytes as its owner has them.
    std::string stored;
    BlockId block{};
    bool is_asked_for = false;
};

/// A component of the world.
struct OpenTables {
    using Map = std::map<OpenTableKey, OpenTable>;

    /// These two are set once a table is open.
    lua_State* state = nullptr;
    Dispatcher* dispatcher = nullptr;
    Map all;
    /// Since the last writing. Some may have been closed.
    std::vector<OpenTableKey> asked_for;
    OpenTableKey last_checked;
    size_t bytes = 0;

    void close(Map::iterator table) {
        if (lua_checkstack(state, 2) != 0) luaL_unref(state, LUA_REGISTRYINDEX, table->second.reference);
        bytes -= table->second.stored.size();
        all.erase(table);
    }
    void close(const OpenTableKey& key) {
        if (const auto table = all.find(key); table != all.end()) close(table);
    }
    SavedTable encode(const OpenTable& table) const {
        Call(state, nullptr).give_anchored(table.reference);
        return save_table(state, table.stored, max_own_table_bytes);
    }
};

/// The keys of the open tables in a box. It skips from row to row, so the tables outside cost next to nothing.
std::vector<OpenTableKey> open_tables_in(const OpenTables& open, VolumeId volume, const CellBox& box) {
    std::vector<OpenTableKey> keys;
    const auto seek = [&](int x, int y) { return open.all.lower_bound(OpenTableKey::of(volume, {x, y, box.min.z})); };
    for (auto each = seek(box.min.x, box.min.y); each != open.all.end();) {
        const OpenTableKey& key = each->first;
        const auto [x, y, z] = key.place;
        if (key.actor != ActorId::none || key.volume != volume || x > box.max.x) break;
        if (y < box.min.y || y > box.max.y) {
            each = seek(y < box.min.y ? x : x + 1, box.min.y);
        } else if (z < box.min.z || z > box.max.z) {
            each = seek(x, z < box.min.z ? y : y + 1);
        } else {
            keys.push_back(key);
            ++each;
        }
    }
    return keys;
}

/// Whether the block there is still the one whose table that is. One that has turned into another, as copper does, has
/// kept its data.
bool owns_open_table(const Site& block, const OpenTable& table) {
    const StateId state = block.state();
    return state != StateId::air && (block.content()[state].block == table.block || !table.stored.empty()) &&
           block.get<ScriptTable>().bytes == table.stored;
}

void close_tables_of_gone_blocks(World& world, VolumeId volume, const CellBox& box) {
    auto& open = world.get<OpenTables>();
    if (open.all.empty()) return;
    for (const OpenTableKey& key : open_tables_in(open, volume, box)) {
        const Site block(world, volume, key.cell());
        const bool is_away = block.find_volume() && !block.knows(0);
        if (!is_away && !owns_open_table(block, open.all.at(key))) open.close(key);
    }
}

void move_open_tables(World& world, BlocksRelocated& event) {
    auto& open = world.get<OpenTables>();
    if (open.all.empty() || event.is_abandoned) return;
    const Relocation& move = event.move;
    const Group* arrival = std::as_const(world).find_group(move.to);
    const CellBox box = arrival ? cells_of(move.pose.to_grid(in_world(bounds_of(arrival->grid.bounds()))))
                                : world_limits.joined(Grid::limits);
    for (const OpenTableKey& key : open_tables_in(open, move.from, box)) {
        if (event.takes && !event.takes(key.cell())) continue;
        auto table = open.all.extract(key);
        table.key() = OpenTableKey::of(move.to, move.apply(key.cell()));
        open.close(table.key());
        if (table.mapped().is_asked_for) open.asked_for.push_back(table.key());
        open.all.insert(std::move(table));
    }
}

/// Opens it if need be.
OpenTable& open_table(Call& call, OpenTables& open, const OpenTableKey& key, BlockId block,
                      const std::function<std::string()>& read) {
    Interpreter& interpreter = Interpreter::of(call.state());
    open.state = interpreter.worker();
    open.dispatcher = &scene_of(call).dispatcher;
    const auto [entry, is_new] = open.all.try_emplace(key);
    OpenTable& table = entry->second;
    if (is_new) {
        table = {0, read(), block};
        open.bytes += table.stored.size();
        restore_table(call.state(), table.stored);
        table.reference = call.last().anchor();
    }
    if (!std::exchange(table.is_asked_for, true)) {
        open.asked_for.push_back(key);
        interpreter.spend(static_cast<i64>(table.stored.size() / open_table_rules.bytes_per_step));
    }
    return table;
}

OpenTable& open_table(Call& call, const Site& block) {
    auto& open = block.world.get<OpenTables>();
    const auto key = OpenTableKey::of(block.volume, block.cell);
    if (const auto known = open.all.find(key); known != open.all.end() && !owns_open_table(block, known->second)) {
        open.close(known);
    }
    return open_table(call, open, key, block.content()[block.state()].block,
                      [&] { return block.get<ScriptTable>().bytes; });
}

OpenTable& open_table(Call& call, World& world, const Actor& actor) {
    return open_table(call, world.get<OpenTables>(), {actor.record.id}, BlockId::air,
                      [&] { return actor.get<ScriptTable>().bytes; });
}

void replace_open_table(Call& call, OpenTable& table, const Value& other) {
    call.release(std::exchange(table.reference, other.anchor()));
}

bool is_table_owner_in_memory(World& world, const OpenTableKey& key) {
    if (key.actor == ActorId::none) return Site(world, key.volume, key.cell()).knows(0);
    return raw(key.actor) >= player_id_base || world.entities.contains(key.actor);
}

/// Loads the owner if need be. False if it is gone.
Result<bool> store_open_table(World& world, const OpenTableKey& key, const OpenTable& table, const std::string& bytes) {
    if (key.actor != ActorId::none) {
        if (raw(key.actor) < player_id_base) UNMOOR_TRY(load_entity(world, key.actor));
        Actor* actor = world.find_actor(key.actor);
        if (actor) actor->get<ScriptTable>().bytes = bytes;
        return actor != nullptr;
    }
    if (!world.has_volume(key.volume)) return false;
    Site block(world, key.volume, key.cell());
    if (!block.knows(0)) UNMOOR_TRY(readable(world, key.volume, CellBox::at(block.cell)));
    if (!owns_open_table(block, table)) return false;
    block.put(ScriptTable{bytes});
    return true;
}

bool has_room_for_table(const World& world, const OpenTableKey& key, size_t bytes) {
    const size_t most = open_table_rules.most_bytes_in_section;
    if (key.actor != ActorId::none || key.volume != VolumeId::world || bytes <= most / Sections::cell_count) {
        return true;
    }
    const Section* section = world.terrain.find(containing<Sections>(key.cell()));
    if (!section) return true;
    for (const auto& [index, data] : section->data) {
        for (const SavedComponent& each : data.components) bytes += each.bytes.size();
    }
    return bytes <= most;
}

std::string name_of_table_owner(World& world, const OpenTableKey& key, const OpenTable& table) {
    if (key.actor == ActorId::none) return (*world.content)[table.block].name;
    return raw(key.actor) >= player_id_base ? "player" : "entity";
}

/// Writes one table back, and closes it if its owner is gone or away. Returns its size.
size_t write_open_table(World& world, const OpenTableKey& key, bool closes = false) {
    auto& open = world.get<OpenTables>();
    const auto entry = open.all.find(key);
    if (entry == open.all.end()) return 0;
    OpenTable& table = entry->second;
    table.is_asked_for = false;
    SavedTable saved = open.encode(table);
    if (saved.bytes.size() > table.stored.size() && !has_room_for_table(world, key, saved.bytes.size())) {
        saved = {table.stored, "data stays as it was last saved, since the blocks around it have too much already"};
    }
    if (!saved.fault.empty()) {
        const std::string owner = name_of_table_owner(world, key, table);
        open.dispatcher->announce(text("{}.{}", owner, saved.fault));
    }
    const size_t size = saved.bytes.size();
    if (saved.bytes != table.stored) {
        const Result<bool> is_stored = store_open_table(world, key, table, saved.bytes);
        if (!is_stored) {
            log::error("{}", is_stored.error().message);
            return size;
        }
        closes |= !*is_stored;
        open.bytes += size - table.stored.size();
        table.stored = std::move(saved.bytes);
    }
    if (closes || !is_table_owner_in_memory(world, key)) open.close(entry);
    return size;
}

/// There is at least one.
OpenTableKey next_open_table(OpenTables& open) {
    const auto next = open.all.upper_bound(open.last_checked);
    return open.last_checked = (next == open.all.end() ? open.all.begin() : next)->first;
}

}  // namespace

void install_open_tables(Registry& registry) {
    registry.add_component<ScriptTable>();
    // Sand and rubble take the data that their blocks have, so what a command has written must be there.
    registry.every_tick(Phase::begin, "write_open_tables",
                        [](World& world) { write_open_tables(world, TablesToWrite::asked_for); });
    registry.listen<BlocksRelocated>(move_open_tables);
    registry.listen<CellsChanged>(
        [](World& world, CellsChanged& event) { close_tables_of_gone_blocks(world, event.volume, event.box); });
    registry.listen<GroupRemoved>([](World& world, GroupRemoved& event) {
        if (!event.is_unloaded) close_tables_of_gone_blocks(world, event.group, Grid::limits);
    });
}

int give_table_of(Call& call, const Site& block) {
    return call.give_anchored(open_table(call, block).reference);
}

int give_table_of(Call& call, World& world, const Actor& actor) {
    return call.give_anchored(open_table(call, world, actor).reference);
}

void replace_table_of(Call& call, const Site& block, const Value& table) {
    replace_open_table(call, open_table(call, block), table);
}

void replace_table_of(Call& call, World& world, const Actor& actor, const Value& table) {
    replace_open_table(call, open_table(call, world, actor), table);
}

std::string table_bytes_of(const Site& block) {
    const auto& open = block.world.get<OpenTables>();
    const auto table = open.all.find(OpenTableKey::of(block.volume, block.cell));
    return table != open.all.end() && owns_open_table(block, table->second) ? open.encode(table->second).bytes
                                                                            : block.get<ScriptTable>().bytes;
}

std::string table_bytes_of(const World& world, const Actor& actor) {
    const auto& open = world.get<OpenTables>();
    const auto table = open.all.find(OpenTableKey{actor.record.id});
    return table != open.all.end() ? open.encode(table->second).bytes : actor.get<ScriptTable>().bytes;
}

void write_open_tables(World& world, TablesToWrite which) {
    const OpenTableRules& rules = open_table_rules;
    auto& open = world.get<OpenTables>();
    if (open.all.empty() && open.asked_for.empty()) return;
    for (const OpenTableKey& key : std::exchange(open.asked_for, {})) write_open_table(world, key);
    const bool is_all = which == TablesToWrite::all;
    if (which != TablesToWrite::asked_for) {
        size_t bytes = 0;
        for (size_t left = std::min(open.all.size(), is_all ? SIZE_MAX : rules.tables_in_turn);
             left > 0 && !open.all.empty() && (is_all || bytes < rules.bytes_in_turn); --left) {
            bytes += write_open_table(world, next_open_table(open));
        }
    }
    for (size_t left = open.all.size();
         left > 0 && (open.all.size() > rules.most_tables || open.bytes > rules.most_bytes); --left) {
        write_open_table(world, next_open_table(open), true);
    }
}

}  // namespace unmoor::lua

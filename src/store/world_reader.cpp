#include "store/world_reader.hpp"

#include <set>

#include "model/codecs.hpp"
#include "store/packing.hpp"
#include "store/records.hpp"

namespace unmoor {
namespace {

/// Unpacks a record and has `read` take all of it.
bool read_record(ByteSpan frame, const std::function<void(ByteReader&)>& read) {
    const std::optional<Bytes> record = unpack(frame);
    if (!record) return false;
    ByteReader in(*record);
    read(in);
    return in.finished();
}

Bytes copy_of(ByteSpan bytes) {
    return {bytes.begin(), bytes.end()};
}

/// For a row of an id and its data.
DamagedRecord damaged_row(RecordKey::Kind kind, const Database::Row& row) {
    return {{.kind = kind, .id = row.integer(0)}, {copy_of(row.bytes(1))}};
}

Result<> read_joints(Database& database, SavedWorld& saved, std::vector<DamagedRecord>& damage) {
    return database.run("SELECT id, data FROM joints ORDER BY id", {}, [&](const Database::Row& row) -> Result<> {
        JointRecord joint;
        if (read_record(row.bytes(1), [&](ByteReader& in) { joint = read_joint(in); }) &&
            static_cast<i64>(joint.id) == row.integer(0)) {
            saved.joints.push_back(joint);
        } else {
            damage.push_back(damaged_row(RecordKey::Kind::joint, row));
        }
        return {};
    });
}

Result<std::optional<Bytes>> fetch_data(Database& database, const char* sql,
                                        std::initializer_list<Database::Value> key) {
    std::optional<Bytes> frame;
    UNMOOR_TRY(database.run(sql, key, [&](const Database::Row& row) -> Result<> {
        frame = copy_of(row.bytes(0));
        return {};
    }));
    return frame;
}

}  // namespace

Result<SavedWorld> WorldReader::read_world(Database& database, std::vector<DamagedRecord>& damage, bool lazily) const {
    UNMOOR_TRY(names_.load(database, damage));
    UNMOOR_TRY(names_.check_defined());
    UNMOOR_LET(record, read_world_row(database));
    SavedWorld saved{std::move(record)};
    UNMOOR_TRY(database.run(
        "SELECT x, y, z FROM sections WHERE ticking ORDER BY x, z, y", {}, [&](const Database::Row& row) -> Result<> {
            saved.ticking_sections.push_back({row.coordinate(0), row.coordinate(1), row.coordinate(2)});
            return {};
        }));
    UNMOOR_TRY(read_groups(database, saved, damage, lazily));
    // Mending may have to put the riders of a group ashore.
    const bool leaves_entities = lazily && damage.empty();
    if (saved.world.last_joint_id > 0) UNMOOR_TRY(read_joints(database, saved, damage));
    UNMOOR_TRY(database.run("SELECT id, data FROM entities ORDER BY id", {}, [&](const Database::Row& row) -> Result<> {
        read_entity(row.integer(0), row.bytes(1), saved, damage);
        if (leaves_entities && !saved.entities.empty()) {
            saved.stored_entities.push_back({saved.entities.back().id, saved.entities.back().footing});
            saved.entities.clear();
        }
        return {};
    }));
    UNMOOR_TRY(
        database.run("SELECT name, data FROM players ORDER BY name", {}, [&](const Database::Row& row) -> Result<> {
            const std::string name(as_text(row.bytes(0)));
            if (std::optional<ActorRecord> found = player(row.bytes(1)); found && found->name == name) {
                saved.players.push_back(*std::move(found));
            } else {
                damage.push_back({{.kind = RecordKey::Kind::player, .name = name}, {copy_of(row.bytes(1))}});
            }
            return {};
        }));
    return saved;
}

void WorldReader::read_entity(i64 id, ByteSpan frame, SavedWorld& saved, std::vector<DamagedRecord>& damage) const {
    if (std::optional<ActorRecord> found = entity(id, frame)) {
        saved.entities.push_back(*std::move(found));
    } else {
        damage.push_back({{.kind = RecordKey::Kind::entity, .id = id}, {copy_of(frame)}});
    }
}

Result<> WorldReader::read_group(Database& database, i64 id, ByteSpan head, SavedWorld& saved,
                                 std::vector<DamagedRecord>& damage) const {
    DamagedRecord whole{{.kind = RecordKey::Kind::group, .id = id}, {copy_of(head)}};
    std::optional<GroupRecord> record = group_head(id, head);
    Grid grid(content_);
    bool sound = record.has_value();
    UNMOOR_LET(bricks, fetch_bricks(database, id));
    for (auto& [slot, frame] : bricks) {
        sound = sound && slot == static_cast<i64>(grid.brick_count()) && add_brick(id, slot, frame, grid);
        whole.parts.push_back(std::move(frame));
    }
    if (record && sound && grid.block_count() > 0 &&
        (!record->outline || record->outline->bricks == grid.brick_count())) {
        saved.groups.emplace_back(*std::move(record), std::move(grid));
        return {};
    }
    if (record) whole.pose = record->pose;
    damage.push_back(std::move(whole));
    return {};
}

Result<> WorldReader::read_groups(Database& database, SavedWorld& saved, std::vector<DamagedRecord>& damage,
                                  bool lazily) const {
    // For each group, how many bricks it has, or -1 if their slots have a gap. This reads only the index.
    std::map<i64, i64> bricks;
    UNMOOR_TRY(database.run("SELECT group_id, count(*), min(slot), max(slot) FROM bricks GROUP BY group_id", {},
                            [&](const Database::Row& row) -> Result<> {
                                const bool is_whole = row.integer(2) == 0 && row.integer(3) == row.integer(1) - 1;
                                bricks.emplace_hint(bricks.end(), row.integer(0), is_whole ? row.integer(1) : -1);
                                return {};
                            }));
    UNMOOR_TRY(database.run("SELECT id, data FROM groups ORDER BY id", {}, [&](const Database::Row& row) -> Result<> {
        const i64 id = row.integer(0);
        const auto count = bricks.extract(id);
        const std::optional<GroupRecord> head = lazily ? group_head(id, row.bytes(1)) : std::nullopt;
        if (!head || !head->outline || count.empty() || count.mapped() != head->outline->bricks) {
            return read_group(database, id, row.bytes(1), saved, damage);
        }
        saved.stored_groups.emplace_back(*head, *head->outline);
        return {};
    }));
    for (const auto& [headless, count] : bricks) UNMOOR_TRY(read_group(database, headless, {}, saved, damage));
    return {};
}

Result<std::vector<SetAsideItems>> WorldReader::read_set_aside_items(Database& database,
                                                                     std::vector<DamagedRecord>& damage) const {
    std::vector<SetAsideItems> all;
    UNMOOR_LET(is_there, database.has_table("set_aside_items"));
    if (!is_there) return all;
    UNMOOR_TRY(
        database.run("SELECT id, data FROM set_aside_items ORDER BY id", {}, [&](const Database::Row& row) -> Result<> {
            SetAsideItems items;
            const bool sound = read_record(row.bytes(1), [&](ByteReader& in) {
                decode(in, items);
                for (ItemStack& stack : items.stacks) from_written(stack, in, names_.reader());
            });
            if (sound && items.id == row.integer(0)) {
                all.push_back(std::move(items));
            } else {
                damage.push_back(damaged_row(RecordKey::Kind::items, row));
            }
            return {};
        }));
    return all;
}

std::shared_ptr<Section> WorldReader::section(SectionPos pos, ByteSpan frame) const {
    std::shared_ptr<Section> section;
    const bool sound = is_packed_for(frame, {pos.x, pos.z, pos.y}) && read_record(frame, [&](ByteReader& in) {
                           section = std::make_shared<Section>(read_saved_section(in, names_.reader()));
                       });
    return sound ? section : nullptr;
}

std::shared_ptr<Column> WorldReader::column(ColumnPos pos, ByteSpan frame) {
    auto column = std::make_shared<Column>();
    const auto outside = [](int height) { return height < world_limits.min.y || height > world_limits.max.y + 1; };
    const bool sound =
        is_packed_for(frame, {pos.x, pos.z}) && read_record(frame, [&](ByteReader& in) { decode(in, *column); }) &&
        std::ranges::none_of(column->height, outside) && std::ranges::none_of(column->generated_height, outside);
    return sound ? column : nullptr;
}

std::optional<GroupRecord> WorldReader::group_head(i64 id, ByteSpan frame) {
    GroupRecord head;
    const bool sound = read_record(frame, [&](ByteReader& in) { head = read_group_record(in); });
    if (!sound || static_cast<i64>(head.id) != id) return std::nullopt;
    return head;
}

bool WorldReader::add_brick(i64 group, i64 slot, ByteSpan frame, Grid& grid) const {
    return is_packed_for(frame, {group, slot}) &&
           read_record(frame, [&](ByteReader& in) { read_saved_brick(in, grid, names_.reader()); });
}

std::optional<ActorRecord> WorldReader::entity(i64 id, ByteSpan frame) const {
    ActorRecord entity;
    const bool sound = read_record(frame, [&](ByteReader& in) { entity = unmoor::read_entity(in, names_.reader()); });
    if (!sound || static_cast<i64>(entity.id) != id) return std::nullopt;
    return entity;
}

std::optional<ActorRecord> WorldReader::player(ByteSpan frame) const {
    ActorRecord player;
    const bool sound = read_record(frame, [&](ByteReader& in) { player = read_player(in, names_.reader()); });
    if (!sound) return std::nullopt;
    return player;
}

Result<WorldRecord> read_world_row(Database& database) {
    UNMOOR_LET(frame, fetch_data(database, "SELECT data FROM world", {}));
    WorldRecord record;
    if (frame && read_record(*frame, [&](ByteReader& in) { record = read_world_record(in); })) return record;
    return fail("the world's settings are {}; restore a backup", frame ? "damaged" : "missing");
}

Result<std::optional<Bytes>> fetch_record(Database& database, const RecordKey& key) {
    const SectionPos pos = key.pos;
    using enum RecordKey::Kind;
    switch (key.kind) {
    case section:
        return fetch_data(database, "SELECT data FROM sections WHERE x = ? AND z = ? AND y = ?",
                          {i64{pos.x}, i64{pos.z}, i64{pos.y}});
    case column:
        return fetch_data(database, "SELECT data FROM columns WHERE x = ? AND z = ?", {i64{pos.x}, i64{pos.z}});
    case group: return fetch_data(database, "SELECT data FROM groups WHERE id = ?", {key.id});
    case entity: return fetch_data(database, "SELECT data FROM entities WHERE id = ?", {key.id});
    case player: return fetch_data(database, "SELECT data FROM players WHERE name = ?", {std::string_view(key.name)});
    // These are only ever read as whole tables.
    case joint:
    case name:
    case items: break;
    }
    return std::optional<Bytes>();
}

Result<std::optional<Bytes>> fetch_brick(Database& database, i64 group, i64 slot) {
    return fetch_data(database, "SELECT data FROM bricks WHERE group_id = ? AND slot = ?", {group, slot});
}

Result<std::vector<std::pair<i64, Bytes>>> fetch_bricks(Database& database, i64 group) {
    std::vector<std::pair<i64, Bytes>> bricks;
    const auto add = [&](const Database::Row& row) -> Result<> {
        bricks.emplace_back(row.integer(0), copy_of(row.bytes(1)));
        return {};
    };
    UNMOOR_TRY(database.run("SELECT slot, data FROM bricks WHERE group_id = ? ORDER BY slot", {group}, add));
    return bricks;
}

}  // namespace unmoor

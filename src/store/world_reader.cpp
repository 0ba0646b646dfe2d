#include "store/world_reader.hpp"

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

Result<> read_joints(Database& database, SavedWorld& saved, std::vector<Damage>& damage) {
    return database.run("SELECT id, data FROM joints ORDER BY id", {}, [&](const Database::Row& row) -> Result<> {
        JointRecord joint;
        if (read_record(row.bytes(1), [&](ByteReader& in) { joint = read_joint(in); })) {
            saved.joints.push_back(joint);
        } else {
            damage.push_back({text("joint {}", row.integer(0)),
                              {copy_of(row.bytes(1))},
                              "DELETE FROM joints WHERE id = ?",
                              {row.integer(0)}});
        }
        return {};
    });
}

}  // namespace

Result<SavedWorld> WorldReader::read_world(Database& database, std::vector<Damage>& damage) const {
    SavedWorld saved;
    UNMOOR_TRY(names_.load(database));
    std::optional<bool> sound;
    UNMOOR_TRY(database.run("SELECT data FROM world", {}, [&](const Database::Row& row) -> Result<> {
        sound = read_record(row.bytes(0), [&](ByteReader& in) { saved.world = read_world_record(in); });
        return {};
    }));
    if (sound != true) return fail("the world's settings are {}; restore a backup", sound ? "damaged" : "missing");
    UNMOOR_TRY(database.run(
        "SELECT x, y, z FROM sections WHERE ticking ORDER BY x, z, y", {}, [&](const Database::Row& row) -> Result<> {
            saved.ticking_sections.push_back({row.coordinate(0), row.coordinate(1), row.coordinate(2)});
            return {};
        }));
    std::map<VolumeId, Pose> lost;
    UNMOOR_TRY(read_groups(database, saved, lost, damage));
    if (saved.world.last_joint_id > 0) UNMOOR_TRY(read_joints(database, saved, damage));
    const auto put_ashore = [&](Footing& footing) {
        const auto group = lost.find(footing.frame);
        if (group != lost.end()) footing = {VolumeId::world, GridPos(group->second.to_world(footing.feet).xyz)};
    };

    UNMOOR_TRY(database.run("SELECT id, data FROM entities ORDER BY id", {}, [&](const Database::Row& row) -> Result<> {
        EntityRecord entity;
        if (read_record(row.bytes(1), [&](ByteReader& in) { entity = read_entity(in, names_.reader()); })) {
            put_ashore(saved.entities.emplace_back(std::move(entity)).footing);
        } else {
            damage.push_back({text("entity {}", row.integer(0)),
                              {copy_of(row.bytes(1))},
                              "DELETE FROM entities WHERE id = ?",
                              {row.integer(0)}});
        }
        return {};
    }));
    UNMOOR_TRY(
        database.run("SELECT name, data FROM players ORDER BY name", {}, [&](const Database::Row& row) -> Result<> {
            PlayerRecord player;
            if (read_record(row.bytes(1), [&](ByteReader& in) { player = read_player(in, names_.reader()); })) {
                put_ashore(saved.players.emplace_back(std::move(player)).footing);
            } else {
                const std::string name(as_text(row.bytes(0)));
                damage.push_back(
                    {"player " + name, {copy_of(row.bytes(1))}, "DELETE FROM players WHERE name = ?", {}, name});
            }
            return {};
        }));
    return saved;
}

Result<> WorldReader::read_groups(Database& database, SavedWorld& saved, std::map<VolumeId, Pose>& lost,
                                  std::vector<Damage>& damage) const {
    return database.run("SELECT id, data FROM groups ORDER BY id", {}, [&](const Database::Row& row) -> Result<> {
        GroupRecord record;
        Grid grid(content_);
        Damage whole{text("group {}", row.integer(0)),
                     {copy_of(row.bytes(1))},
                     "DELETE FROM groups WHERE id = ?",
                     {row.integer(0)}};
        const bool has_pose =
            read_record(row.bytes(1), [&](ByteReader& in) { record = read_group_record(in, grid.flames); });
        bool sound = has_pose;
        UNMOOR_TRY(database.run("SELECT slot, data FROM bricks WHERE group_id = ? ORDER BY slot", {row.integer(0)},
                                [&](const Database::Row& brick) -> Result<> {
                                    whole.parts.push_back(copy_of(brick.bytes(1)));
                                    sound = sound && brick.integer(0) == static_cast<i64>(grid.brick_count()) &&
                                            read_record(brick.bytes(1), [&](ByteReader& in) {
                                                read_saved_brick(in, grid, names_.reader());
                                            });
                                    return {};
                                }));
        if (sound && grid.block_count() > 0) {
            saved.groups.emplace_back(std::move(record), std::move(grid));
            return {};
        }
        if (has_pose) lost[static_cast<VolumeId>(row.integer(0))] = record.pose;
        damage.push_back(std::move(whole));
        damage.push_back({.removal = "DELETE FROM bricks WHERE group_id = ?", .key = {row.integer(0)}});
        return {};
    });
}

std::shared_ptr<Section> WorldReader::read_section(SectionPos pos, ByteSpan frame, std::vector<Damage>& damage) const {
    std::shared_ptr<Section> section;
    const bool sound = read_record(frame, [&](ByteReader& in) {
        section = std::make_shared<Section>(unmoor::read_section(in, names_.reader()));
        section->data = read_block_data(in, Sections::cell_count, names_.reader());
        section->fluids.ticking.read(in);
        read_wear(in, Sections::cell_count, section->data);
    });
    if (sound) return section;
    damage.push_back({text("section {}, {}, {}", pos.x, pos.y, pos.z),
                      {copy_of(frame)},
                      "DELETE FROM sections WHERE x = ? AND z = ? AND y = ? AND coalesce(CAST(data AS BLOB), x'') = "
                      "coalesce(?, x'')",
                      {i64{pos.x}, i64{pos.z}, i64{pos.y}}});
    return nullptr;
}

std::shared_ptr<Column> WorldReader::read_column(ColumnPos pos, ByteSpan frame, std::vector<Damage>& damage) const {
    auto column = std::make_shared<Column>();
    const auto outside = [](int height) { return height < world_limits.min.y || height > world_limits.max.y + 1; };
    if (read_record(frame, [&](ByteReader& in) { decode(in, *column); }) &&
        std::ranges::none_of(column->height, outside) && std::ranges::none_of(column->generated_height, outside)) {
        return column;
    }
    damage.push_back(
        {text("column {}, {}", pos.x, pos.z),
         {copy_of(frame)},
         "DELETE FROM columns WHERE x = ? AND z = ? AND coalesce(CAST(data AS BLOB), x'') = coalesce(?, x'')",
         {i64{pos.x}, i64{pos.z}}});
    return nullptr;
}

Result<> set_aside(Database& database, std::span<const Damage> damage) {
    for (const Damage& each : damage) {
        for (size_t part = 0; part < each.parts.size(); ++part) {
            UNMOOR_TRY(database.run("REPLACE INTO set_aside VALUES (?, ?, ?)",
                                    {std::string_view(each.what), static_cast<i64>(part), ByteSpan(each.parts[part])}));
        }
        // Terrain is found damaged while the world runs, and may have been saved afresh since.
        std::vector<Database::Value> key = each.key;
        if (key.size() > 1) key.emplace_back(ByteSpan(each.parts.front()));
        if (key.empty()) key.emplace_back(std::string_view(each.name));
        UNMOOR_TRY(database.run_with(each.removal, key));
    }
    return {};
}

}  // namespace unmoor

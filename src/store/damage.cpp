#include "store/damage.hpp"

namespace unmoor {
namespace {

Result<bool> delete_record(Database& database, const DamagedRecord& damage) {
    const RecordKey& key = damage.key;
    const auto any_row = [&](const char* sql, std::initializer_list<Database::Value> values) -> Result<bool> {
        bool found = false;
        UNMOOR_TRY(database.run(sql, values, [&](const Database::Row& /*row*/) -> Result<> {
            found = true;
            return {};
        }));
        return found;
    };
    using enum RecordKey::Kind;
    switch (key.kind) {
    case section:
        return any_row(
            "DELETE FROM sections WHERE x = ? AND z = ? AND y = ? AND "
            "coalesce(CAST(data AS BLOB), x'') = coalesce(?, x'') RETURNING 1",
            {i64{key.pos.x}, i64{key.pos.z}, i64{key.pos.y}, ByteSpan(damage.parts.front())});
    case column:
        return any_row(
            "DELETE FROM columns WHERE x = ? AND z = ? AND "
            "coalesce(CAST(data AS BLOB), x'') = coalesce(?, x'') RETURNING 1",
            {i64{key.pos.x}, i64{key.pos.z}, ByteSpan(damage.parts.front())});
    case group: {
        UNMOOR_LET(had_bricks, any_row("DELETE FROM bricks WHERE group_id = ? RETURNING 1", {key.id}));
        UNMOOR_LET(had_head, any_row("DELETE FROM groups WHERE id = ? RETURNING 1", {key.id}));
        return had_bricks || had_head;
    }
    case entity: return any_row("DELETE FROM entities WHERE id = ? RETURNING 1", {key.id});
    case player: return any_row("DELETE FROM players WHERE name = ? RETURNING 1", {std::string_view(key.name)});
    case joint: return any_row("DELETE FROM joints WHERE id = ? RETURNING 1", {key.id});
    case items: return any_row("DELETE FROM set_aside_items WHERE id = ? RETURNING 1", {key.id});
    // The table of names writes over its own row.
    case name: break;
    }
    return false;
}

}  // namespace

std::string RecordKey::describe() const {
    switch (kind) {
    case Kind::section: return text("section {}, {}, {}", pos.x, pos.y, pos.z);
    case Kind::column: return text("column {}, {}", pos.x, pos.z);
    case Kind::group: return text("group {}", id);
    case Kind::entity: return text("entity {}", id);
    case Kind::player: return "player " + name;
    case Kind::joint: return text("joint {}", id);
    case Kind::items: return text("entry {} of the items set aside", id);
    case Kind::name: break;
    }
    return text("the name \"{}\"", name);
}

Result<bool> set_aside(Database& database, const DamagedRecord& damage) {
    const std::string what = damage.key.describe();
    for (size_t part = 0; part < damage.parts.size(); ++part) {
        UNMOOR_TRY(database.run("REPLACE INTO set_aside VALUES (?, ?, ?)",
                                {std::string_view(what), static_cast<i64>(part), ByteSpan(damage.parts[part])}));
    }
    return delete_record(database, damage);
}

}  // namespace unmoor

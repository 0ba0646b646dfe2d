#include "store/keyed_tables.hpp"

#include "store/packing.hpp"
#include "store/records.hpp"
#include "world/storage.hpp"

namespace unmoor {
namespace {

/// A record's key does not depend on what the file's numbers stand for.
int as_numbered(IdKind /*kind*/, u16 number) {
    return number;
}

template <class Read>
std::optional<RowKey> key_read_by(ByteSpan frame, const Read& read) {
    const std::optional<Bytes> record = unpack(frame);
    if (!record) return std::nullopt;
    ByteReader in(*record);
    RowKey key(1);
    key.front() = read(in);
    if (!in.finished()) return std::nullopt;
    return key;
}

std::optional<RowKey> key_of_only_row(ByteSpan /*frame*/) {
    return RowKey(1);
}

std::optional<RowKey> key_in_group(ByteSpan frame) {
    return key_read_by(frame, [&](ByteReader& in) { return static_cast<i64>(read_group_record(in).id); });
}

std::optional<RowKey> key_in_entity(ByteSpan frame) {
    return key_read_by(frame, [](ByteReader& in) { return static_cast<i64>(read_entity(in, as_numbered).id); });
}

std::optional<RowKey> key_in_player(ByteSpan frame) {
    return key_read_by(frame, [](ByteReader& in) { return read_player(in, as_numbered).name; });
}

std::optional<RowKey> key_in_joint(ByteSpan frame) {
    return key_read_by(frame, [](ByteReader& in) { return static_cast<i64>(read_joint(in).id); });
}

std::optional<RowKey> key_in_items(ByteSpan frame) {
    return key_read_by(frame, [](ByteReader& in) {
        SetAsideItems items;
        decode(in, items);
        return items.id;
    });
}

}  // namespace

RecordKey KeyedTable::record(const RowKey& of) const {
    if (kind == RecordKey::Kind::player) return {.kind = kind, .name = std::get<std::string>(of.front())};
    const auto coordinate = [&](size_t part) {
        return part < of.size() ? static_cast<i32>(std::get<i64>(of[part])) : 0;
    };
    return {kind, {coordinate(0), coordinate(2), coordinate(1)}, std::get<i64>(of.front())};
}

std::string KeyedTable::describe(const RowKey& of) const {
    if (of.empty() || kind == RecordKey::Kind::name) return text("a row of the table \"{}\"", name);
    return (name == "bricks" ? "a brick of " : "") + record(of).describe();
}

std::span<const KeyedTable> keyed_tables() {
    using Kind = RecordKey::Kind;
    static constexpr KeyedTable all[]{
        {"world", "id", "1", Kind::name, false, key_of_only_row},
        {"stamp", "id", "1", Kind::name, false, key_of_only_row},
        {"names", "kind, number", "typeof(kind) = 'integer' AND typeof(number) = 'integer'", Kind::name, true, nullptr,
         "name = coalesce(name, '')"},
        {"groups", "id", "1", Kind::group, false, key_in_group},
        {"bricks", "group_id, slot", "typeof(group_id) = 'integer' AND typeof(slot) = 'integer'", Kind::group, true},
        {"joints", "id", "1", Kind::joint, false, key_in_joint},
        {"entities", "id", "1", Kind::entity, false, key_in_entity},
        {"players", "name", "typeof(name) = 'text'", Kind::player, true, key_in_player},
        {"set_aside_items", "id", "1", Kind::items, false, key_in_items},
        {"sections", "x, z, y",
         "typeof(x) = 'integer' AND typeof(z) = 'integer' AND typeof(y) = 'integer' AND "
         "min(x, z, y) >= -(1 << 24) AND max(x, z, y) <= 1 << 24",
         Kind::section, true, nullptr, "data = coalesce(data, x''), ticking = ticking IS NOT 0"},
        {"columns", "x, z",
         "typeof(x) = 'integer' AND typeof(z) = 'integer' AND min(x, z) >= -(1 << 24) AND max(x, z) <= 1 << 24",
         Kind::column, true},
    };
    return all;
}

}  // namespace unmoor

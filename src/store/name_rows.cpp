#include "store/name_rows.hpp"

#include "store/packing.hpp"

namespace unmoor {
namespace {

/// For a name with no checksum that nothing defines: the name of the base game that is one bit away and that the file
/// otherwise lacks. A mod's names have a prefix, and are never taken for damage.
std::optional<std::string> name_one_bit_away(const NameRow& row, std::span<const NameRow> all, const Content& content) {
    const auto has_prefix = [](const std::string& name) { return name.find(':') != std::string::npos; };
    if (has_prefix(row.name) || find_id(content, row.kind, row.name)) return std::nullopt;
    for (size_t bit = 0; bit < 8 * row.name.size(); ++bit) {
        std::string other = row.name;
        other[bit / 8] = static_cast<char>(other[bit / 8] ^ (1U << bit % 8));
        const std::optional<u16> id = find_id(content, row.kind, other);
        const auto is_other = [&](const NameRow& each) { return each.kind == row.kind && each.name == other; };
        if (id && !has_prefix(other) && name_of_id(content, row.kind, *id) == other &&
            std::ranges::none_of(all, is_other)) {
            return other;
        }
    }
    return std::nullopt;
}

}  // namespace

Result<std::vector<NameRow>> read_name_rows(Database& database, const Content& content) {
    std::vector<NameRow> rows;
    std::array<i64, id_kind_count> counts{};
    UNMOOR_TRY(database.run("SELECT * FROM names ORDER BY kind, number", {}, [&](const Database::Row& row) -> Result<> {
        const i64 kind = row.integer(0);
        if (kind < 0 || kind >= std::ssize(counts) || row.integer(1) != counts[kind]++) {
            return fail("its table of names is damaged; restore a backup");
        }
        NameRow& read =
            rows.emplace_back(static_cast<IdKind>(kind), row.integer(1), std::string(as_text(row.bytes(2))));
        const ByteSpan frame = row.column_count() > 3 ? row.bytes(3) : ByteSpan();
        read.is_unchecked = frame.empty();
        if (read.is_unchecked) return {};
        const std::optional<Bytes> checked = is_packed_for(frame, {kind, read.number}) ? unpack(frame) : std::nullopt;
        if (!checked || as_text(*checked) != read.name) read.damaged = read.name;
        if (checked) read.name = as_text(*checked);
        return {};
    }));
    for (NameRow& row : rows) {
        if (auto meant = row.is_unchecked ? name_one_bit_away(row, rows, content) : std::nullopt) {
            row.damaged = std::exchange(row.name, *std::move(meant));
        }
    }
    return rows;
}

Result<> write_name_row(Database& database, const NameRow& row) {
    const i64 kind = raw(row.kind);
    const Bytes frame = pack(Bytes(row.name.begin(), row.name.end()), {kind, row.number});
    return database.run("REPLACE INTO names VALUES (?, ?, ?, ?)",
                        {kind, row.number, std::string_view(row.name), frame});
}

std::optional<u16> find_id(const Content& content, IdKind kind, std::string_view name) {
    if (kind == IdKind::state) {
        const auto value = content.parse(name);
        return value ? std::optional(raw(value->state)) : std::nullopt;
    }
    if (name.empty()) return 0;
    if (const auto fluid = content.find_fluid(name); fluid && kind == IdKind::fluid) return raw(*fluid);
    if (const auto item = content.find_item(name); item && kind == IdKind::item) return raw(*item);
    if (const auto entity = content.find_entity_kind(name); entity && kind == IdKind::entity) return raw(*entity);
    return std::nullopt;
}

std::string name_of_id(const Content& content, IdKind kind, u16 id) {
    if (kind == IdKind::state) return content.describe(static_cast<StateId>(id));
    if (kind == IdKind::entity) return content[static_cast<EntityKind>(id)].name;
    return kind == IdKind::fluid ? content[static_cast<FluidId>(id)].name : content[static_cast<ItemId>(id)].name;
}

}  // namespace unmoor

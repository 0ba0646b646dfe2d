#include "store/name_table.hpp"

#include <set>

#include "store/stand_ins.hpp"

namespace unmoor {

NameTable::NameTable(const Content& content)
    : content_(content),
      numbers_{std::vector(content.state_count(), -1), std::vector(FluidTypes::capacity, -1),
               std::vector(content.item_count(), -1), std::vector(content.entity_kind_count(), -1)} {}

std::string NameTable::name_of(IdKind kind, u16 id) const {
    if (kind == IdKind::state) return content_.describe(static_cast<StateId>(id));
    if (kind == IdKind::entity) return content_[static_cast<EntityKind>(id)].name;
    return kind == IdKind::fluid ? content_[static_cast<FluidId>(id)].name : content_[static_cast<ItemId>(id)].name;
}

std::optional<u16> NameTable::id_of(IdKind kind, std::string_view name) const {
    if (kind == IdKind::state) {
        const auto value = content_.parse(name);
        return value ? std::optional(raw(value->state)) : std::nullopt;
    }
    if (name.empty()) return 0;
    if (const auto fluid = content_.find_fluid(name); fluid && kind == IdKind::fluid) return raw(*fluid);
    if (const auto item = content_.find_item(name); item && kind == IdKind::item) return raw(*item);
    if (const auto entity = content_.find_entity_kind(name); entity && kind == IdKind::entity) return raw(*entity);
    return std::nullopt;
}

Result<> NameTable::load(Database& database) {
    std::set<std::string> unknown;
    UNMOOR_TRY(database.run(
        "SELECT kind, number, name FROM names ORDER BY kind, number", {}, [&](const Database::Row& row) -> Result<> {
            const i64 kind = row.integer(0);
            if (kind < 0 || kind >= std::ssize(ids_) || row.integer(1) != std::ssize(ids_[kind])) {
                return fail("its table of names is damaged");
            }
            const std::string_view name = as_text(row.bytes(2));
            std::optional<u16> id = id_of(static_cast<IdKind>(kind), name);
            if (!id) id = id_of(static_cast<IdKind>(kind), stand_in_name(static_cast<IdKind>(kind), name));
            if (id) {
                numbers_[kind][*id] = static_cast<int>(ids_[kind].size());
            } else {
                unknown.emplace(name);
            }
            ids_[kind].push_back(id.value_or(0));
            return {};
        }));
    if (unknown.empty()) return {};
    std::string list;
    for (const std::string& name : unknown) list += text("{}{}", list.empty() ? "" : ", ", name);
    return fail("it uses things that are not defined here: {}", list);
}

IdWriter NameTable::writer() {
    return [this](IdKind kind, u16 id) {
        int& number = numbers_[raw(kind)][id];
        if (number < 0) {
            const std::scoped_lock lock(ids_mutex_);
            number = static_cast<int>(ids_[raw(kind)].size());
            ids_[raw(kind)].push_back(id);
            uncommitted_.emplace_back(kind, id);
        }
        return static_cast<u16>(number);
    };
}

IdReader NameTable::reader() {
    return [this](IdKind kind, u16 number) {
        const std::scoped_lock lock(ids_mutex_);
        return number < ids_[raw(kind)].size() ? ids_[raw(kind)][number] : -1;
    };
}

Result<> NameTable::write_new(Database& database) const {
    for (const auto& [kind, id] : uncommitted_) {
        const std::string name = name_of(kind, id);
        UNMOOR_TRY(database.run("REPLACE INTO names VALUES (?, ?, ?)",
                                {i64{raw(kind)}, i64{numbers_[raw(kind)][id]}, std::string_view(name)}));
    }
    return {};
}

}  // namespace unmoor

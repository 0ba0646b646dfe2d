#include "store/name_table.hpp"

#include <numeric>
#include <set>

#include "store/stand_ins.hpp"

namespace unmoor {

NameTable::NameTable(const Content& content)
    : content_(content),
      numbers_{std::vector(content.state_count(), -1), std::vector(FluidTypes::capacity, -1),
               std::vector(content.item_count(), -1), std::vector(content.entity_kind_count(), -1)} {}

Result<> NameTable::load(Database& database, std::vector<DamagedRecord>& damage) {
    UNMOOR_LET(rows, read_name_rows(database, content_));
    rows_ = std::move(rows);
    unsaved_.clear();
    for (auto& ids : ids_) ids.clear();
    for (auto& numbers : numbers_) std::ranges::fill(numbers, -1);
    for (size_t index = 0; index < rows_.size(); ++index) {
        const NameRow& row = rows_[index];
        const std::optional<u16> id = find_id_or_stand_in(content_, row.kind, row.name);
        if (id) numbers_[raw(row.kind)][*id] = static_cast<int>(row.number);
        ids_[raw(row.kind)].push_back(id ? *id : -1);
        if (row.damaged || row.is_unchecked) unsaved_.push_back(index);
        if (row.damaged) {
            damage.push_back(
                {{.kind = RecordKey::Kind::name, .name = row.name}, {Bytes(row.damaged->begin(), row.damaged->end())}});
        }
    }
    return {};
}

Result<> NameTable::check_defined() const {
    std::set<std::string> unknown;
    for (const NameRow& row : rows_) {
        if (ids_[raw(row.kind)][row.number] < 0) unknown.insert(row.name);
    }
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
            unsaved_.push_back(rows_.size());
            rows_.push_back({kind, number, name_of_id(content_, kind, id)});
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

Result<> NameTable::write_unsaved(Database& database) const {
    for (const size_t index : unsaved_) UNMOOR_TRY(write_name_row(database, rows_[index]));
    return {};
}

void NameTable::mark_all_unsaved() {
    unsaved_.resize(rows_.size());
    std::iota(unsaved_.begin(), unsaved_.end(), size_t{0});
}

}  // namespace unmoor

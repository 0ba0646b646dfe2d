#pragma once

#include <mutex>

#include "store/damage.hpp"
#include "store/name_rows.hpp"

namespace unmoor {

/// The file's own numbers for block states, fluids, items and kinds of entity, and the names that they stand for. Ids
/// in memory may differ from one run to the next; these numbers never change.
class NameTable {
public:
    explicit NameTable(const Content& content);

    /// Damaged names are put right, and added to `damage`.
    Result<> load(Database& database, std::vector<DamagedRecord>& damage);
    /// Fails, naming them, if the file uses things that the content lacks. A record that has one cannot be read.
    Result<> check_defined() const;

    /// Gives an id a number if it has none yet. For the committing thread, as are those below.
    IdWriter writer();
    /// For any thread.
    IdReader reader();

    /// Writes the rows that the file lacks or has wrong, inside the transaction that uses them.
    Result<> write_unsaved(Database& database) const;
    void committed() { unsaved_.clear(); }
    void mark_all_unsaved();

private:
    const Content& content_;
    /// By kind, then id; -1 for none yet.
    std::array<std::vector<int>, id_kind_count> numbers_;
    /// By kind, then number; -1 for one that is not defined.
    std::array<std::vector<int>, id_kind_count> ids_;
    std::mutex ids_mutex_;
    std::vector<NameRow> rows_;
    /// Indices into `rows_`.
    std::vector<size_t> unsaved_;
};

}  // namespace unmoor

#pragma once

#include <mutex>

#include "model/codecs.hpp"
#include "store/database.hpp"

namespace unmoor {

/// The file's own numbers for block states, fluids, items and kinds of entity, and the names that they stand for. Ids
/// in memory may differ from one run to the next; these numbers never change.
class NameTable {
public:
    explicit NameTable(const Content& content);

    /// Fails, naming them, if the file uses things that the content lacks.
    Result<> load(Database& database);

    /// Gives an id a number if it has none yet. For the committing thread.
    IdWriter writer();
    /// For any thread.
    IdReader reader();

    /// Writes the numbers given out since the last `committed`, inside the transaction that uses them.
    Result<> write_new(Database& database) const;
    void committed() { uncommitted_.clear(); }

private:
    std::string name_of(IdKind kind, u16 id) const;
    std::optional<u16> id_of(IdKind kind, std::string_view name) const;

    const Content& content_;
    /// By kind, then id; -1 for none yet.
    std::array<std::vector<int>, id_kind_count> numbers_;
    /// By kind, then number.
    std::array<std::vector<u16>, id_kind_count> ids_;
    std::mutex ids_mutex_;
    std::vector<std::pair<IdKind, u16>> uncommitted_;
};

}  // namespace unmoor

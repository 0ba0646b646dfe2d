#pragma once

#include "store/damage.hpp"

namespace unmoor {

/// The values of a row's primary key, in the order of its columns.
using RowKey = std::vector<std::variant<i64, std::string>>;

/// A table of the world file, and how its rows show which key is theirs.
struct KeyedTable {
    std::string_view name;
    /// The columns of the key, such as "x, z". They are the table's first, and `data` is its last.
    std::string_view key;
    /// A condition in SQL that holds if those columns have values that the game could have written.
    std::string_view is_well_formed;
    /// What its rows count as; `name` for those that only the storage holds.
    RecordKey::Kind kind{};
    /// Whether SQLite keeps a second copy of each key, in an index.
    bool has_index = false;
    /// Reads the key that a sound record holds itself. It is null where a checksum of the key follows the record.
    std::optional<RowKey> (*key_in)(ByteSpan frame) = nullptr;
    /// Assignments in SQL that fill the columns which may not be null.
    std::string_view filling = "data = coalesce(data, x'')";

    size_t key_length() const { return 1 + static_cast<size_t>(std::ranges::count(key, ',')); }
    RecordKey record(const RowKey& of) const;
    /// Such as "section 0, 1, -2". `of` is empty for a row whose key is not known.
    std::string describe(const RowKey& of) const;
};

/// All but `set_aside`, of which nothing is read.
std::span<const KeyedTable> keyed_tables();

}  // namespace unmoor

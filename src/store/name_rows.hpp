#pragma once

#include "model/codecs.hpp"
#include "store/database.hpp"

namespace unmoor {

/// One row of the table `names`. It holds its name twice, plainly and with a checksum, so either mends the other.
struct NameRow {
    IdKind kind{};
    i64 number = 0;
    /// What it should say.
    std::string name;
    /// What it says plainly, if any part of it is damaged.
    std::optional<std::string> damaged;
    /// It was written before format 4, and has no checksum.
    bool is_unchecked = false;
};

/// In order of kind and number, with damaged names put right. It fails if a number is missing.
Result<std::vector<NameRow>> read_name_rows(Database& database, const Content& content);
/// The file has been migrated.
Result<> write_name_row(Database& database, const NameRow& row);

/// What a name stands for in the content, if anything.
std::optional<u16> find_id(const Content& content, IdKind kind, std::string_view name);
std::string name_of_id(const Content& content, IdKind kind, u16 id);

}  // namespace unmoor

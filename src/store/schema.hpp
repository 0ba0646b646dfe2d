#pragma once

#include "store/database.hpp"
#include "world/records.hpp"

namespace unmoor {

/// The version of the layout in `docs/formats.md` that this program writes.
constexpr u32 world_format_version = 5;

/// Makes a world file with its tables and nothing in them but `settings`. It appears whole or not at all.
Result<> create_world_file(const fs::path& path, const WorldSettings& settings);

/// Tells a cut-off, foreign or newer file from its header. It writes nothing, and the file may be in use.
Result<> check_world_file(const fs::path& path);

/// Fails unless the file has just the tables, columns and indexes of its format. Other programs may add their own.
Result<> check_tables(Database& database);

/// Brings a file up to the current format, a version at a time, inside the transaction that first writes to it. Records
/// are not rewritten: each shows by itself which format it is in.
Result<> migrate(Database& database);

}  // namespace unmoor

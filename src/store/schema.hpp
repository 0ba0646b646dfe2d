#pragma once

#include "sim/records.hpp"
#include "store/database.hpp"

namespace unmoor {

/// The version of the layout in `docs/formats.md` that this program writes.
constexpr u32 world_format_version = 2;

/// Makes a world file with its tables and nothing in them but `settings`. It appears whole or not at all.
Result<> create_world_file(const fs::path& path, const WorldSettings& settings);

/// Tells a cut-off, foreign or newer file from its header, without SQLite, which might write to it.
Result<> check_world_file(const fs::path& path);

/// Every record of an older format is also one of this, so migrating a file only changes its number. That goes in the
/// transaction that first writes to it.
Result<> mark_current_format(Database& database);

}  // namespace unmoor

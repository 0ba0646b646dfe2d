#pragma once

#include "sim/records.hpp"
#include "store/database.hpp"

// Reading a world's folder without playing it.
namespace unmoor {

/// The world may be in use, or on read-only media. A file that is not a world, or has another's log, is refused.
Result<Database> open_to_read(const fs::path& folder);
/// The same for one that nobody is about to open. It makes no file, so it also works on a full disk.
Result<Database> open_backup(const fs::path& folder);

/// The folder in which a world keeps its own backups.
fs::path backups_folder(const fs::path& world);
constexpr std::string_view backup_prefix = "backup-";
/// Ends the name of a copy until it is whole.
constexpr std::string_view draft_suffix = ".unfinished";

/// The backups that a world has made of itself, the newest first.
std::vector<fs::path> list_backups(const fs::path& world);

/// Whether a backup's record could be of an earlier moment of that world.
bool is_past_of(const WorldRecord& backup, const WorldRecord& world);

}  // namespace unmoor

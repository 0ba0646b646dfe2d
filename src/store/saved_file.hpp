#pragma once

#include <ctime>

#include "store/database.hpp"
#include "world/records.hpp"

// Reading a world's folder without playing it.
namespace unmoor {

/// The world may be in use, or on read-only media. A file that is not a world, or has another's log, is refused.
Result<Database> open_to_read(const fs::path& folder);
/// The same for one that nobody is about to open. It makes no file, so it also works on a full disk.
Result<Database> open_backup(const fs::path& folder);

/// The folder in which a world keeps its own backups.
fs::path backups_folder(const fs::path& world);
constexpr std::string_view backup_prefix = "backup-";
/// Takes its place once the world has been taken back to before that backup.
constexpr std::string_view undone_prefix = "undone-";
/// Ends the name of a copy until it is whole.
constexpr std::string_view draft_suffix = ".unfinished";

std::string backup_name(std::time_t time, std::string_view prefix = backup_prefix);
/// None unless the name is exactly what `backup_name` gives for some time.
std::optional<std::time_t> time_of_backup(const fs::path& backup, std::string_view prefix = backup_prefix);

/// The backups that a world has made of itself, the newest first. One that its owner has named is not among them.
std::vector<fs::path> list_backups(const fs::path& world, std::string_view prefix = backup_prefix);

/// Whether a backup's record could be of an earlier moment of that world.
bool is_past_of(const WorldRecord& backup, const WorldRecord& world);

/// Renames the backups that are ahead of the world in `folder`, which would pass for its past once it had caught up.
void retire_undone_backups(const fs::path& folder, const WorldRecord& world);

}  // namespace unmoor

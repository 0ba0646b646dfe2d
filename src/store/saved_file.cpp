#include "store/saved_file.hpp"

#include "base/disk.hpp"
#include "base/user_files.hpp"
#include "store/log_check.hpp"
#include "store/schema.hpp"
#include "store/world_file.hpp"

namespace unmoor {
namespace {

Result<Database> open_checked(const fs::path& folder, bool may_come_into_use) {
    const fs::path path = folder / world_file_name;
    UNMOOR_TRY(check_world_file(path));
    // Whoever has a world open keeps a log beside it, if only an empty one.
    std::error_code ignored;
    if (fs::exists(fs::weakly_canonical(path, ignored).string() + "-wal", ignored)) {
        const Result<FolderLock> lock = FolderLock::acquire(folder);
        if (!lock) return Database::open(path, false);
        UNMOOR_TRY(check_log(path));
    }
    if (may_come_into_use && can_write(folder) && can_write(path)) return Database::open(path, false);
    return Database::open_at_rest(path, has_log(path));
}

Result<Database> open_named(const fs::path& folder, bool may_come_into_use) {
    if (!holds_world(folder)) return fail("{}: holds no world", folder.string());
    Result<Database> database = open_checked(folder, may_come_into_use);
    if (!database) return fail("{}: {}", (folder / world_file_name).string(), database.error().message);
    return database;
}

}  // namespace

Result<Database> open_to_read(const fs::path& folder) {
    return open_named(folder, true);
}

Result<Database> open_backup(const fs::path& folder) {
    return open_named(folder, false);
}

fs::path backups_folder(const fs::path& world) {
    return world / "backups";
}

std::vector<fs::path> list_backups(const fs::path& world) {
    std::vector<fs::path> all = entries_of(backups_folder(world));
    std::erase_if(all, [](const fs::path& each) {
        return !each.filename().string().starts_with(backup_prefix) || each.string().ends_with(draft_suffix);
    });
    std::ranges::reverse(all);
    return all;
}

bool is_past_of(const WorldRecord& backup, const WorldRecord& world) {
    return backup.settings.seed == world.settings.seed && backup.settings.generator == world.settings.generator &&
           backup.tick <= world.tick;
}

}  // namespace unmoor

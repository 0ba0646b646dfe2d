#include "store/saved_file.hpp"

#include "base/disk.hpp"
#include "base/log.hpp"
#include "base/user_files.hpp"
#include "store/log_check.hpp"
#include "store/schema.hpp"
#include "store/world_file.hpp"
#include "store/world_reader.hpp"

namespace unmoor {
namespace {

constexpr const char* backup_time_format = "%Y-%m-%d-%H%M%S";

bool is_same_world(const WorldRecord& a, const WorldRecord& b) {
    return a.settings.seed == b.settings.seed && a.settings.generator == b.settings.generator;
}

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

std::string backup_name(std::time_t time, std::string_view prefix) {
    std::tm parts{};
    std::array<char, 32> stamp{};
    std::strftime(stamp.data(), stamp.size(), backup_time_format, gmtime_r(&time, &parts));
    return text("{}{}", prefix, stamp.data());
}

std::optional<std::time_t> time_of_backup(const fs::path& backup, std::string_view prefix) {
    const std::string name = backup.filename().string();
    std::tm parts{};
    if (!name.starts_with(prefix) || !strptime(&name[prefix.size()], backup_time_format, &parts)) return std::nullopt;
    const std::time_t time = timegm(&parts);
    return backup_name(time, prefix) == name ? std::optional(time) : std::nullopt;
}

std::vector<fs::path> list_backups(const fs::path& world, std::string_view prefix) {
    std::vector<fs::path> all = entries_of(backups_folder(world));
    std::erase_if(all, [&](const fs::path& each) { return !time_of_backup(each, prefix); });
    std::ranges::reverse(all);
    return all;
}

bool is_past_of(const WorldRecord& backup, const WorldRecord& world) {
    return is_same_world(backup, world) && backup.tick <= world.tick;
}

void retire_undone_backups(const fs::path& folder, const WorldRecord& world) {
    const auto is_ahead = [&](const fs::path& backup) {
        Result<Database> database = open_backup(backup);
        const Result<WorldRecord> record = database ? read_world_row(*database) : database.error();
        return record && is_same_world(*record, world) && record->tick > world.tick;
    };
    for (const fs::path& each : list_backups(folder)) {
        if (!is_ahead(each)) continue;
        const std::string name = text("{}{}", undone_prefix, each.filename().string().substr(backup_prefix.size()));
        std::error_code error;
        fs::rename(each, backups_folder(folder) / name, error);
        if (error) {
            log::error("{} is later than its world, and cannot be renamed: {}", each.string(), error.message());
        } else {
            sync_folder(backups_folder(folder));
            log::warning("{} is later than its world, so nothing is restored from it; it is kept as {}", each.string(),
                         name);
        }
    }
}

}  // namespace unmoor

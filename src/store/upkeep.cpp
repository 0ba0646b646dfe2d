#include "store/upkeep.hpp"

#include <ctime>

#include "base/process.hpp"
#include "base/user_files.hpp"
#include "sim/saving.hpp"
#include "store/schema.hpp"
#include "store/stand_ins.hpp"
#include "store/world_file.hpp"
#include "store/world_reader.hpp"

namespace unmoor {
namespace {

constexpr std::string_view backup_prefix = "backup-";
constexpr std::string_view draft_suffix = ".unfinished";
constexpr size_t max_server_file_size = size_t{256} << 20U;

Result<Database> open_to_read(const fs::path& folder) {
    if (!holds_world(folder)) return fail("{}: holds no world", folder.string());
    const fs::path path = folder / world_file_name;
    const Result<> sound = check_world_file(path);
    Result<Database> database = sound ? Database::open(path, false) : sound.error();
    if (!database) return fail("{}: {}", path.string(), database.error().message);
    return database;
}

/// Also gives where the damaged terrain is.
Result<Checkup> examine(Database& database, std::shared_ptr<const Content> content, std::vector<SectionPos>& holes) {
    UNMOOR_TRY(database.run("BEGIN"));
    UNMOOR_TRY(database.run("PRAGMA integrity_check(1)", {}, [](const Database::Row& row) -> Result<> {
        return as_text(row.bytes(0)) == "ok"
                   ? Result<>()
                   : fail("the file is damaged as a whole ({}); restore a backup", as_text(row.bytes(0)));
    }));
    UNMOOR_LET(whole, with_stand_ins(std::move(content), database));
    NameTable names(*whole);
    const WorldReader reader(*whole, names);
    std::vector<Damage> damage;
    UNMOOR_LET(saved, reader.read_world(database, damage));
    Checkup found{1 + std::ssize(saved.groups) + std::ssize(saved.entities) + std::ssize(saved.players) +
                  std::ssize(saved.joints)};
    UNMOOR_TRY(database.run("SELECT x, y, z, data, 1 FROM sections UNION ALL SELECT x, 0, z, data, 0 FROM columns", {},
                            [&](const Database::Row& row) -> Result<> {
                                const SectionPos pos{row.coordinate(0), row.coordinate(1), row.coordinate(2)};
                                const bool sound = row.integer(4) != 0
                                                       ? reader.read_section(pos, row.bytes(3), damage) != nullptr
                                                       : reader.read_column(pos, row.bytes(3), damage) != nullptr;
                                found.records += sound ? 1 : 0;
                                if (!sound) holes.push_back(pos);
                                return {};
                            }));
    for (const Damage& each : damage) {
        if (!each.what.empty()) found.damaged.push_back(each.what);
    }
    found.records += std::ssize(found.damaged);
    return found;
}

Result<Checkup> examine_folder(const fs::path& folder, std::shared_ptr<const Content> content,
                               std::vector<SectionPos>& holes) {
    UNMOOR_LET(database, open_to_read(folder));
    Result<Checkup> found = examine(database, std::move(content), holes);
    if (!found) return fail("{}: {}", (folder / world_file_name).string(), found.error().message);
    return found;
}

Result<> copy_into(Database& database, const fs::path& folder, const fs::path& draft) {
    std::error_code error;
    fs::create_directories(draft, error);
    const std::string file = fs::absolute(draft / world_file_name, error).string();
    if (error) return Error{error.message()};
    UNMOOR_TRY(database.run("VACUUM INTO ?", {std::string_view(file)}));
    UNMOOR_LET(copy, Database::open(file, false));
    // This also takes all of it to the disk.
    UNMOOR_TRY(copy.run("PRAGMA journal_mode = WAL"));
    for (const std::string_view name : server_file_names) {
        if (!fs::exists(folder / name, error)) continue;
        UNMOOR_LET(contents, read_file(folder / name, max_server_file_size));
        UNMOOR_TRY(create_private_file(draft / name, as_text(contents)));
    }
    return {};
}

/// The oldest first.
std::vector<fs::path> backups_of(const fs::path& folder) {
    std::vector<fs::path> all = entries_of(folder / "backups");
    std::erase_if(all, [](const fs::path& each) {
        return !each.filename().string().starts_with(backup_prefix) || each.string().ends_with(draft_suffix);
    });
    return all;
}

}  // namespace

Result<Checkup> verify_world(const fs::path& folder, std::shared_ptr<const Content> content) {
    std::vector<SectionPos> holes;
    return examine_folder(folder, std::move(content), holes);
}

Result<Checkup> repair_world(const fs::path& folder, const std::shared_ptr<const Content>& content) {
    std::vector<SectionPos> holes;
    UNMOOR_LET(found, examine_folder(folder, content, holes));
    if (found.damaged.empty()) return found;
    // A world sets aside what it finds damaged, so it only has to look.
    UNMOOR_LET(world, open_world_folder(folder, content, {}, {.unload = true}));
    for (const SectionPos pos : holes) {
        UNMOOR_TRY(world->storage->read_column(column_of(pos)));
        UNMOOR_TRY(world->storage->read_section(pos));
    }
    UNMOOR_TRY(save_now(*world));
    return found;
}

Result<> back_up_world(const fs::path& folder, const fs::path& to) {
    UNMOOR_LET(database, open_to_read(folder));
    std::error_code error;
    const fs::path target = to.has_filename() ? to : to.parent_path();
    if (fs::exists(target, error) && !(fs::is_directory(target, error) && fs::is_empty(target, error))) {
        return fail("{}: is there already", to.string());
    }
    const fs::path draft = target.string() + std::string(draft_suffix);
    if (fs::exists(draft, error)) return fail("{}: is left from another backup; delete it", draft.string());
    Result<> made = copy_into(database, folder, draft);
    if (made) {
        sync_folder(draft);
        fs::rename(draft, target, error);
        if (error) made = Error{error.message()};
        sync_folder(fs::absolute(target, error).parent_path());
    }
    fs::remove_all(draft, error);
    if (!made) return fail("{}: cannot be written: {}", to.string(), made.error().message);
    return {};
}

Result<fs::path> rotate_backups(const fs::path& folder, int kept) {
    std::error_code error;
    for (const fs::path& each : entries_of(folder / "backups")) {
        if (each.filename().string().starts_with(backup_prefix) && each.string().ends_with(draft_suffix)) {
            fs::remove_all(each, error);
        }
    }
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    std::array<char, 32> stamp{};
    std::strftime(stamp.data(), stamp.size(), "%Y-%m-%d-%H%M%S", gmtime_r(&now, &parts));
    fs::path made = folder / "backups" / text("{}{}", backup_prefix, stamp.data());
    UNMOOR_TRY(back_up_world(folder, made));
    std::vector<fs::path> others = backups_of(folder);
    std::erase(others, made);
    for (i64 index = 0; index <= std::ssize(others) - kept; ++index) fs::remove_all(others[index], error);
    return made;
}

std::optional<std::chrono::duration<double>> backup_age(const fs::path& folder) {
    const std::vector<fs::path> all = backups_of(folder);
    std::error_code error;
    const auto made = all.empty() ? fs::file_time_type() : fs::last_write_time(all.back() / world_file_name, error);
    if (all.empty() || error) return std::nullopt;
    return fs::file_time_type::clock::now() - made;
}

}  // namespace unmoor

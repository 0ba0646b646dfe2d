#include "desktop/world_list.hpp"

#include "base/text.hpp"
#include "base/user_files.hpp"
#include "script/mod_folder.hpp"
#include "store/backups.hpp"
#include "store/world_file.hpp"

namespace unmoor {
namespace {

bool is_world_file(const fs::path& file) {
    const std::string name = file.filename().string();
    return name == "world.sqlite" || name == "world.sqlite-wal" || name == "world.sqlite-shm" ||
           std::ranges::count(server_file_names, name) > 0;
}

}  // namespace

fs::path showcase_folder() {
    return worlds_folder() / "showcase";
}

std::vector<ListedWorld> list_worlds() {
    std::vector<ListedWorld> worlds;
    for (const fs::path& folder : entries_of(worlds_folder())) {
        if (!holds_world(folder)) continue;
        std::error_code error;
        const auto saved = fs::last_write_time(folder / "world.sqlite", error);
        const auto now = fs::file_time_type::clock::now();
        worlds.push_back({folder, std::chrono::duration_cast<std::chrono::seconds>(now - (error ? now : saved))});
        if (const auto mods = read_mod_choice(folder)) worlds.back().mods = *mods;
    }
    std::ranges::stable_sort(worlds, {}, &ListedWorld::age);
    return worlds;
}

fs::path unused_world_folder(std::string_view name) {
    std::string safe = replace_all(printable(trimmed(name)), "/", "-");
    safe.erase(0, safe.find_first_not_of(".-"));
    if (safe.empty()) safe = "New world";
    std::error_code ignored;
    fs::path folder = worlds_folder() / safe;
    for (int copy = 2; fs::exists(folder, ignored); ++copy) folder = worlds_folder() / text("{}-{}", safe, copy);
    return folder;
}

Result<> choose_mods(const fs::path& folder, const std::vector<std::string>& mods) {
    UNMOOR_LET(listed, read_mod_choice(folder));
    return listed == mods ? Result<>() : write_mod_choice(folder, mods);
}

Result<> rename_world(const fs::path& folder, std::string_view name) {
    const Result<FolderLock> lock = FolderLock::acquire(folder);
    if (!lock) return lock.error();
    std::error_code error;
    fs::rename(folder, unused_world_folder(name), error);
    if (error) return fail("{}: cannot be renamed: {}", folder.string(), error.message());
    return {};
}

Result<> erase_world(const fs::path& folder) {
    const Result<FolderLock> lock = FolderLock::acquire(folder);
    if (!lock) return lock.error();
    UNMOOR_TRY(Backups::erase_all(folder));
    std::error_code error;
    for (const fs::path& file : entries_of(folder)) {
        if (is_world_file(file) && !fs::remove(file, error)) {
            return fail("{}: cannot be deleted: {}", file.string(), error.message());
        }
    }
    fs::remove(folder, error);
    return {};
}

}  // namespace unmoor

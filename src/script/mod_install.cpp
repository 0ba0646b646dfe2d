#include "script/mod_install.hpp"

#include <set>
#include <thread>

#include "base/log.hpp"
#include "base/user_files.hpp"
#include "content/json.hpp"

namespace unmoor {
namespace {

// These are hidden, so no mod is looked for in them, and lie among the mods, so that a rename reaches them.
constexpr const char* mod_drafts_name = ".unmoor-drafts";
constexpr const char* replaced_mods_name = ".replaced";
constexpr const char* unpacked_zips_name = ".unpacked";

/// The name of the mod in `data/templates/mod`.
constexpr std::string_view template_mod_name = "my_mod";

bool is_path_taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

/// `wanted`, or else the first free one of "wanted-2", "wanted-3" and so on.
fs::path first_free_path(const fs::path& wanted) {
    fs::path path = wanted;
    for (int copy = 2; is_path_taken(path); ++copy) {
        path = wanted.parent_path() / text("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string());
    }
    return path;
}

Result<> move_path(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::create_directories(to.parent_path(), error);
    if (!error) fs::rename(from, to, error);
    if (error) return fail("{}: cannot be moved to {}: {}", from.string(), to.string(), error.message());
    return {};
}

/// Makes the folder, and keeps other programs from installing in it.
Result<FolderLock> lock_mods_folder(const fs::path& parent) {
    // A game and a server that start together wait up to five seconds for each other.
    constexpr int attempts = 100;
    constexpr std::chrono::milliseconds pause(50);
    std::error_code error;
    fs::create_directories(parent, error);
    if (error) return fail("{}: cannot be made: {}", parent.string(), error.message());
    for (int attempt = 1;; ++attempt) {
        Result<FolderLock> lock = FolderLock::acquire(parent);
        if (lock || attempt == attempts) return lock;
        std::this_thread::sleep_for(pause);
    }
}

/// The folders of mods in `parent`, by the names in their manifests. Of two with one name, the first counts.
std::map<std::string, fs::path> mod_folders_by_name(const fs::path& parent) {
    std::map<std::string, fs::path> folders;
    for (const fs::path& folder : entries_of(parent)) {
        if (folder.filename().string().starts_with('.')) continue;
        if (const Result<ModFolder> mod = read_mod_folder(folder)) folders.emplace(mod->name, folder);
    }
    return folders;
}

bool has_just_these_files(const fs::path& folder, const PackedMod& mod) {
    const Result<std::vector<fs::path>> present = list_mod_files(folder);
    return present && present->size() == mod.files.size() && std::ranges::all_of(mod.files, [&](const auto& file) {
               const Result<Bytes> bytes = read_file(folder / file.first, file.second.size());
               return bytes && as_text(*bytes) == file.second;
           });
}

/// A folder in which mods are written whole before any is moved into place. Unless `commit` is called, the moves are
/// undone when it ends. The folder of mods must be locked.
class ModDrafts {
public:
    explicit ModDrafts(const fs::path& parent) : folder_(parent / mod_drafts_name) { erase(); }
    // NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory throws.
    ~ModDrafts() {
        std::error_code ignored;
        for (; !moves_.empty(); moves_.pop_back()) fs::rename(moves_.back().second, moves_.back().first, ignored);
        erase();
    }
    ModDrafts(const ModDrafts&) = delete;
    ModDrafts& operator=(const ModDrafts&) = delete;

    fs::path draft_of(const PackedMod& mod) const { return folder_ / mod.manifest.name; }
    Result<> write(const PackedMod& mod) const {
        for (const auto& [path, contents] : mod.files) UNMOOR_TRY(replace_file(draft_of(mod) / path, contents));
        return {};
    }
    Result<> move(const fs::path& from, const fs::path& to) {
        UNMOOR_TRY(move_path(from, to));
        moves_.emplace_back(from, to);
        return {};
    }
    void commit() {
        moves_.clear();
        sync_folder(folder_.parent_path());
    }

private:
    void erase() const {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    fs::path folder_;
    std::vector<std::pair<fs::path, fs::path>> moves_;
};

/// The folder of mods is locked.
Result<std::vector<InstalledMod>> install_packed_mods(const std::vector<PackedMod>& mods, const fs::path& parent) {
    const std::map<std::string, fs::path> present = mod_folders_by_name(parent);
    ModDrafts drafts(parent);
    std::vector<InstalledMod> installed;
    installed.reserve(mods.size());
    for (const PackedMod& mod : mods) {
        InstalledMod& entry = installed.emplace_back(mod.manifest);
        // A world may name the old version by its folder, so the new one takes that.
        if (const auto old = present.find(mod.manifest.name); old != present.end()) entry.mod.path = old->second;
        entry.is_unchanged = !entry.mod.path.empty() && has_just_these_files(entry.mod.path, mod);
        if (!entry.is_unchanged) UNMOOR_TRY(drafts.write(mod));
    }
    for (size_t index = 0; index < mods.size(); ++index) {
        InstalledMod& entry = installed[index];
        if (entry.is_unchanged) continue;
        fs::path& folder = entry.mod.path;
        if (folder.empty()) {
            folder = parent / entry.mod.name;
            // If what has that name is another mod, it stays. Otherwise it is an old version that is broken.
            if (read_mod_folder(folder)) folder = first_free_path(folder);
        }
        if (is_path_taken(folder)) {
            entry.replaced = first_free_path(parent / replaced_mods_name / entry.mod.name);
            UNMOOR_TRY(drafts.move(folder, entry.replaced));
        }
        UNMOOR_TRY(drafts.move(drafts.draft_of(mods[index]), folder));
    }
    drafts.commit();
    return installed;
}

Result<std::vector<PackedMod>> read_zip_file(const fs::path& zip) {
    UNMOOR_LET(bytes, read_file(zip, zip_limits.bytes));
    Result<std::vector<PackedMod>> mods = read_mod_zip(bytes);
    if (!mods) return fail("{}: {}", zip.string(), mods.error().message);
    return mods;
}

/// Whether a file in a mod's folder was written after the zip.
bool has_changed_since(const fs::path& folder, const fs::path& zip) {
    const Result<std::vector<fs::path>> files = list_mod_files(folder);
    std::error_code ignored;
    const fs::file_time_type packed = fs::last_write_time(zip, ignored);
    return files && std::ranges::any_of(*files, [&](const fs::path& file) {
               return fs::last_write_time(folder / file, ignored) > packed;
           });
}

/// `fresh` has the names of the mods that older zips have just brought, and gains those of this one.
Result<> install_waiting_zip(const fs::path& zip, const fs::path& parent, std::set<std::string>& fresh) {
    UNMOOR_LET(lock, lock_mods_folder(parent));
    std::ignore = lock;
    // Another program may have been quicker.
    if (!is_path_taken(zip)) return {};
    UNMOOR_LET(mods, read_zip_file(zip));
    // A zip that was unpacked by hand and left lying must not undo what has been done to its mod since.
    const std::map<std::string, fs::path> present = mod_folders_by_name(parent);
    for (const PackedMod& mod : mods) {
        const auto old = present.find(mod.manifest.name);
        if (old != present.end() && !fresh.contains(old->first) && has_changed_since(old->second, zip) &&
            !has_just_these_files(old->second, mod)) {
            return fail("{}: is older than the mod {}, which stays; delete it, or use install-mod", zip.string(),
                        old->first);
        }
    }
    UNMOOR_LET(installed, install_packed_mods(mods, parent));
    for (const InstalledMod& each : installed) {
        log::info("{}", each.describe());
        if (!each.is_unchanged) fresh.insert(each.mod.name);
    }
    return move_path(zip, first_free_path(parent / unpacked_zips_name / zip.filename()));
}

}  // namespace

std::string InstalledMod::describe() const {
    const std::string title(trimmed(text("{} {}", mod.name, mod.version)));
    if (is_unchanged) return text("{} is installed already, in {}", title, mod.path.string());
    return text("installed {} in {}{}", title, mod.path.string(),
                replaced.empty() ? "" : "; what was there is kept in " + replaced.string());
}

bool is_zip_name(const fs::path& file) {
    std::error_code ignored;
    return with_lower_case_extension(file).extension() == ".zip" && !fs::is_directory(file, ignored);
}

Result<std::vector<InstalledMod>> install_zip(const fs::path& zip, const fs::path& parent) {
    UNMOOR_LET(mods, read_zip_file(zip));
    UNMOOR_LET(lock, lock_mods_folder(parent));
    std::ignore = lock;
    return install_packed_mods(mods, parent);
}

std::vector<std::string> install_waiting_zips(const fs::path& parent) {
    std::multimap<fs::file_time_type, fs::path> zips;
    for (const fs::path& file : entries_of(parent)) {
        if (std::error_code ignored; is_zip_name(file) && !file.filename().string().starts_with('.')) {
            zips.emplace(fs::last_write_time(file, ignored), file);
        }
    }
    std::vector<std::string> faults;
    std::set<std::string> fresh;
    for (const auto& [written, zip] : zips) {
        if (const Result<> done = install_waiting_zip(zip, parent, fresh); !done) {
            log::warning("{}", faults.emplace_back(done.error().message));
        }
    }
    return faults;
}

Result<std::vector<std::string>> install_named_zips(std::span<const std::string> words) {
    std::vector<std::string> names;
    for (const std::string& word : words) {
        if (!is_zip_name(word)) {
            names.push_back(word);
            continue;
        }
        // One that lay among the mods has been moved by an earlier run.
        const fs::path moved = fs::path(word).parent_path() / unpacked_zips_name / fs::path(word).filename();
        const bool has_moved = !is_path_taken(word) && is_path_taken(moved);
        UNMOOR_LET(installed, install_zip(has_moved ? moved : fs::path(word), mods_folder()));
        for (const InstalledMod& each : installed) {
            log::info("{}", each.describe());
            names.push_back(each.mod.name);
        }
    }
    if (!words.empty()) install_waiting_zips(mods_folder());
    return names;
}

Result<fs::path> create_mod(const std::string& name, const fs::path& parent) {
    const fs::path source = data_folder() / "templates" / "mod";
    UNMOOR_LET(manifest, parse_mod_manifest(Json(Json::Object{{"name", name}}).dump(), "the new mod"));
    UNMOOR_LET(paths, list_mod_files(source));
    PackedMod mod{manifest};
    for (const fs::path& path : paths) {
        UNMOOR_LET(contents, read_text_file(source / path));
        mod.files[path.generic_string()] = replace_all(contents, template_mod_name, name);
    }
    std::error_code ignored;
    const Json definitions = fs::weakly_canonical(data_folder() / "lua", ignored).string();
    mod.files[".luarc.json"] =
        text("{{\n  \"runtime.version\": \"Lua 5.4\",\n  \"workspace.library\": [{}]\n}}\n", definitions.dump());

    UNMOOR_LET(lock, lock_mods_folder(parent));
    std::ignore = lock;
    fs::path folder = parent / name;
    if (is_path_taken(folder)) return fail("{}: is there already", folder.string());
    if (const Result<ModFolder> other = find_mod(name)) {
        return fail("there is a mod {} already, in {}", name, other->path.string());
    }
    ModDrafts drafts(parent);
    UNMOOR_TRY(drafts.write(mod));
    UNMOOR_TRY(drafts.move(drafts.draft_of(mod), folder));
    drafts.commit();
    return folder;
}

}  // namespace unmoor

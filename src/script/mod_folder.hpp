#pragma once

#include <map>
#include <span>

#include "base/system.hpp"
#include "content/content.hpp"

// Finding mods, and reading their files. `docs/modding.md` describes them.
namespace unmoor {

/// Of all the files of a mod that are read, and again of all that its Lua registers.
constexpr size_t max_mod_bytes = size_t{16} << 20U;

constexpr const char* mod_manifest_name = "mod.json";

/// The part of the base game that is a mod, in `data/game`. It loads before all others, and its names need no prefix.
constexpr const char* game_mod_name = "unmoor";

/// Those mods and the game's own.
std::vector<std::string> with_game_mod(std::vector<std::string> wanted);

/// A folder and its manifest.
struct ModFolder {
    fs::path path;
    std::string name;
    std::string version;
    std::string description;
    std::vector<std::string> depends;
    /// These load before it too, if they are chosen.
    std::vector<std::string> after;
};

Result<ModFolder> read_mod_folder(const fs::path& path);
/// The text of a manifest, as a mod with no `path`. An error begins with `origin`.
Result<ModFolder> parse_mod_manifest(std::string_view written, const std::string& origin);

/// Sorted, and relative to the folder. Links are not followed out of it, and hidden files are passed over.
Result<std::vector<fs::path>> list_mod_files(const fs::path& folder);
/// "a/B.PNG" as "a/B.png". Some tools write extensions in capitals.
fs::path with_lower_case_extension(fs::path path);

/// Where the player's own mods go.
fs::path mods_folder();

struct ModPlan {
    std::vector<ModFolder> mods;
    /// Why each of the others is left out.
    std::vector<std::string> faults;
};

/// The player's own, then those that come with the game, by name.
ModPlan installed_mods();

/// A word with a slash in it is a folder, and any other the name of an installed mod.
Result<ModFolder> find_mod(const std::string& word);

/// Those that are wanted and all that they depend on, each after what it needs and otherwise by name.
ModPlan plan_mods(std::span<const std::string> wanted);

struct ModFiles {
    /// With one more that holds its textures.
    std::vector<ContentFile> content;
    /// By their paths in the folder.
    std::map<std::string, std::string> lua;
    /// What is in its folder `builds`, likewise. These stay on the server.
    std::map<std::string, Bytes> builds;
};

Result<ModFiles> read_mod_files(const ModFolder& mod);

/// What `mods.json` in a world's folder lists; nothing if there is no such file.
Result<std::vector<std::string>> read_mod_choice(const fs::path& world);
Result<> write_mod_choice(const fs::path& world, const std::vector<std::string>& wanted);

}  // namespace unmoor

#pragma once

#include "script/mod_zip.hpp"

// Putting mods into a folder of mods: from a zip, or a new one from the template.
namespace unmoor {

struct InstalledMod {
    ModFolder mod;
    /// Where the folder that it has replaced is now. Empty if there was none.
    fs::path replaced;
    /// The very same files were there already.
    bool is_unchanged = false;

    /// A line for whoever has installed it.
    std::string describe() const;
};

bool is_zip_name(const fs::path& file);

/// Installs all the mods of a zip file in the folder `parent`, or none. An older version is set aside whole.
Result<std::vector<InstalledMod>> install_zip(const fs::path& zip, const fs::path& parent);

/// Installs the zips that lie in `parent` itself, the oldest first, and moves each out of the way. Returns why any
/// could not be, and logs all.
std::vector<std::string> install_waiting_zips(const fs::path& parent);

/// Installs, in the player's own folder, the zips among some words for `plan_mods` and those that wait there. Returns
/// the words with each zip replaced by the names of its mods.
Result<std::vector<std::string>> install_named_zips(std::span<const std::string> words);

/// Makes the folder of a new mod in `parent`, from `data/templates/mod`, and returns it.
Result<fs::path> create_mod(const std::string& name, const fs::path& parent);

}  // namespace unmoor

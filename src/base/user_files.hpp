#pragma once

#include "base/system.hpp"

namespace unmoor {

/// Where the player's settings go.
fs::path settings_folder();
/// Where what can be fetched again is kept.
fs::path cache_folder();

/// Each folder in it is a texture pack.
fs::path texture_packs_folder();

/// Returns the entries of a folder, sorted, or none if it cannot be listed.
std::vector<fs::path> entries_of(const fs::path& folder);
/// The fonts of the player and of the system, sorted by name.
std::vector<fs::path> installed_fonts();

/// Writes a whole file atomically, in place of any that is there, and makes its folder. After a failure or a crash, the
/// old file is still whole.
Result<> replace_file(const fs::path& path, std::string_view contents);

/// Brings a file that has been saved for the player within their reach, and returns the name by which they know it. In
/// a browser it becomes a download.
std::string hand_over_file(const fs::path& file);

}  // namespace unmoor

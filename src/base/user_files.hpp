#pragma once

#include "base/system.hpp"

namespace unmoor {

/// Where the player's settings go.
fs::path settings_folder();

/// Writes a whole file in place of any that is there, and makes its folder. After a failure or a crash, the old one is
/// still whole.
Result<> replace_file(const fs::path& path, std::string_view contents);

}  // namespace unmoor

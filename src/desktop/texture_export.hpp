#pragma once

#include "base/system.hpp"
#include "content/content.hpp"

namespace unmoor {

/// Writes each painted texture under its usual name, unless that file is there already. Returns how many it wrote.
Result<int> write_texture_pack(const fs::path& folder, const Content& content);

}  // namespace unmoor

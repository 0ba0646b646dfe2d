#pragma once

#include "base/system.hpp"

namespace unmoor {

/// Whether this process may change a file, or the names in a folder. It is false on read-only media.
bool can_write(const fs::path& path);

/// Whether two paths that exist lie on one file system.
bool is_on_same_disk(const fs::path& a, const fs::path& b);

}  // namespace unmoor

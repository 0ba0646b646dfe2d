#pragma once

#include "base/system.hpp"

namespace unmoor {

/// Reads one of `server_file_names` in a world's folder as a server would. One that is missing is sound.
Result<> check_server_file(const fs::path& folder, std::string_view name);

}  // namespace unmoor

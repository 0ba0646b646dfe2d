#pragma once

#include "base/system.hpp"
#include "render/texture_pack.hpp"

namespace unmoor {

// Texture packs on disk.

struct ReadPack {
    TexturePack pack;
    /// A message for each file that was left out. The other files are still used.
    std::vector<std::string> faults;
};

/// Reads the PNG files in a folder. Of one that is higher than wide, the top square is taken.
ReadPack read_texture_pack(const fs::path& folder, const Content& content);

}  // namespace unmoor

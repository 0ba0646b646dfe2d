#pragma once

#include "script/mod_folder.hpp"

// Reading the mods in a zip file. Nothing here touches the disk.
namespace unmoor {

/// Past any of these a zip is refused, before anything is unpacked.
struct ZipLimits {
    /// Of the zip, and again of all that its mods unpack to. A repository holds more than its mod reads.
    size_t bytes = size_t{128} << 20U;
    size_t entries = 20'000;
    size_t mods = 100;
    size_t path_depth = 24;
    /// Bytes. File systems allow 255 in a name, of which writing it safely takes some.
    size_t name_length = 200;
    size_t path_length = 1000;
};
constexpr ZipLimits zip_limits;

/// A mod that is not on the disk yet.
struct PackedMod {
    /// Its `path` is empty.
    ModFolder manifest;
    /// By paths that are relative, have forward slashes, and cannot leave the mod's folder.
    std::map<std::string, std::string> files;
};

/// Each outermost folder with a `mod.json` is a mod, and there is at least one. Hidden files, and those that macOS and
/// Windows leave about, are passed over.
Result<std::vector<PackedMod>> read_mod_zip(ByteSpan zip);

}  // namespace unmoor

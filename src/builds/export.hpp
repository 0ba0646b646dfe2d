#pragma once

#include "builds/build.hpp"
#include "content/content.hpp"

namespace unmoor {

/// A cell as a palette entry of an export, which `ImportNames` reads back as it was. Only a source of water is kept
/// around a block.
std::string exact_name(CellValue value, const Content& content);
std::string exact_name(ItemId item, const Content& content);

/// A gzipped Sponge schematic of version 3, from a build whose palettes hold exact names. Other programs find the
/// nearest blocks of theirs in it; ours, and the parts and joints, are in its metadata.
Result<Bytes> write_sponge(const Build& build, const Content& content);

}  // namespace unmoor

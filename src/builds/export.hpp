#pragma once

#include "builds/build.hpp"
#include "content/content.hpp"

namespace unmoor {

/// Returns a cell's palette entry for an export, which `ImportNames` reads back exactly. Of the fluids around a block,
/// only a source of water is kept.
std::string exact_name(CellValue value, const Content& content);
std::string exact_name(ItemId item, const Content& content);

/// Writes a gzipped Sponge schematic of version 3, from a build whose palettes hold exact names. Other programs find
/// their nearest blocks in it. Our exact blocks, parts and joints go in its metadata.
Result<Bytes> write_sponge(const Build& build, const Content& content);

}  // namespace unmoor

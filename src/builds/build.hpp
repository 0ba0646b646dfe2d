#pragma once

#include "base/cell.hpp"
#include "base/system.hpp"

namespace unmoor {

/// Past these, a file is refused before anything large is allocated.
struct BuildLimits {
    i64 max_cells = 64'000'000;
    size_t max_bytes = size_t{512} << 20U;
    int max_depth = 64;
};

constexpr BuildLimits build_limits;

/// A box of blocks from another program's file, still under that program's names.
struct Build {
    /// A cell that the file leaves alone.
    static constexpr u16 unlisted = 0xffff;

    /// "sponge" or "structure".
    std::string format;
    Int3 size{0};
    /// From before block names were flattened, when "grass" was the grass block.
    bool old_names = false;
    /// Each is "name" or "name[key=value,...]".
    std::vector<std::string> palette;
    /// Indices into the palette. x varies fastest, then z, then y.
    std::vector<u16> cells;

    CellBox box() const { return {Cell{}, Cell{} + size - Int3(1)}; }
    size_t index(Cell c) const { return (static_cast<size_t>(c.y) * size.z + c.z) * size.x + c.x; }
};

/// Tells the format from the content.
Result<Build> read_build(ByteSpan bytes);

/// The error begins with the path.
Result<Build> read_build_file(const fs::path& path);

}  // namespace unmoor

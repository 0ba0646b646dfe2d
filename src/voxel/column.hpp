#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/fields.hpp"

namespace unmoor {

/// The range of section y that the world covers.
constexpr int lowest_section = world_limits.min.y >> Sections::shift;
constexpr int highest_section = world_limits.max.y >> Sections::shift;

/// A column is a vertical stack of sections. Its position is that of its section at y = 0.
using ColumnPos = SectionPos;

constexpr ColumnPos column_of(SectionPos section) {
    return {section.x, 0, section.z};
}

/// The bit for a section in a mask of the sections of a column.
constexpr u32 section_bit(int section_y) {
    return 1U << (section_y - lowest_section);
}

/// Which way a river runs, in 127ths of its full speed.
struct Current {
    static constexpr int full = 127;

    i8 x = 0;
    i8 z = 0;

    bool operator==(const Current&) const = default;
    UNMOOR_FIELDS(x, z)
};

/// A summary of a column that is known without loading its sections. Each array has an entry for each of the 32 × 32
/// vertical lines of cells.
struct Column {
    static constexpr int line_count = Sections::side * Sections::side;
    static constexpr int line_of(Cell c) { return index_in<Sections>({c.x, 0, c.z}); }

    /// The lowest cell under open sky: one above the highest cell that dims light. Every cell at or above it is a
    /// source of sky light like any lamp, so there is no rule for light going down, and sections need not load from the
    /// top.
    ///
    /// Where the top of a line is removed above sections that are not loaded, this falls back on `generated_height` if
    /// they were never edited, and is otherwise too high until they load.
    std::array<i16, line_count> height{};
    /// `height` as the line was generated, which still holds in the sections that were never edited.
    std::array<i16, line_count> generated_height{};
    /// The colour of the highest cell, as 5-6-5 RGB.
    std::array<u16, line_count> colour{};
    /// An index into `biome_names`, so a saved column needs no registry.
    std::array<u8, line_count> biome{};
    std::vector<std::string> biome_names;
    /// Empty unless a river runs through the column.
    std::vector<Current> currents;
    /// A `section_bit` for each section that has been edited.
    u32 edited = 0;

    std::string_view biome_at(int line) const {
        return biome[line] < biome_names.size() ? std::string_view(biome_names[biome[line]]) : "none";
    }

    UNMOOR_FIELDS(height, generated_height, colour, biome, biome_names, currents, edited)
};

}  // namespace unmoor

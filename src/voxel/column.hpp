#pragma once

#include <array>

#include "base/fields.hpp"

namespace unmoor {

/// Every section of the world, from the bottom to the top.
constexpr int lowest_section = world_limits.min.y >> Sections::shift;
constexpr int highest_section = world_limits.max.y >> Sections::shift;

/// A stack of sections is named by its section at y = 0.
using ColumnPos = SectionPos;

constexpr ColumnPos column_of(SectionPos section) {
    return {section.x, 0, section.z};
}

/// The bit for a section in a mask of the sections of a column.
constexpr u32 section_bit(int section_y) {
    return 1U << (section_y - lowest_section);
}

enum class Biome : u8 { none, sea, shore, meadow, forest, mountain };

constexpr const char* name_of(Biome biome) {
    return std::array{"none", "sea", "shore", "meadow", "forest", "mountain"}[raw(biome)];
}

/// What is known of a stack of sections without loading them, for each of its 32 x 32 lines of cells.
struct Column {
    static constexpr int line_count = Sections::side * Sections::side;
    static constexpr int line_of(Cell c) { return index_in<Sections>({c.x, 0, c.z}); }

    /// The lowest cell under open sky: one above the highest cell that dims light.
    std::array<i16, line_count> height{};
    /// `height` as the line was generated, which still holds in the sections that were never edited.
    std::array<i16, line_count> generated_height{};
    /// The look of the highest cell, as 5-6-5 RGB.
    std::array<u16, line_count> colour{};
    std::array<Biome, line_count> biome{};
    /// A `section_bit` for each section that has been edited.
    u32 edited = 0;

    UNMOOR_FIELDS(height, generated_height, colour, biome, edited)
};

}  // namespace unmoor

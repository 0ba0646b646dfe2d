#pragma once

#include <array>
#include <vector>

#include "base/cell.hpp"
#include "base/fields.hpp"

namespace unmoor {

/// Identifies a chart: a square of the world as seen from above, in 32 × 32 samples that lie 2^level blocks apart.
struct ChartKey {
    static constexpr int max_level = 8;
    /// Up to this level, a chart shows what has been built and dug.
    static constexpr int edited_level = Sections::shift;

    u8 level = 0;
    i32 x = 0;
    i32 z = 0;

    /// The chart of that level that contains `cell`.
    static constexpr ChartKey at(int level, Cell cell) {
        return {static_cast<u8>(level), cell.x >> (level + Sections::shift), cell.z >> (level + Sections::shift)};
    }
    /// In blocks: the distance between samples, and the side of the whole chart.
    constexpr int pitch() const { return 1 << level; }
    constexpr int side() const { return Sections::side << level; }
    /// The cells that the chart covers, at y = 0.
    constexpr CellBox cells() const {
        return {{x * side(), 0, z * side()}, {(x + 1) * side() - 1, 0, (z + 1) * side() - 1}};
    }
    /// The line of cells that a sample is taken from.
    constexpr Cell sampled(int index) const {
        return cells().min +
               Int3(index % Sections::side * pitch() + pitch() / 2, 0, index / Sections::side * pitch() + pitch() / 2);
    }
    constexpr ChartKey parent() const { return {static_cast<u8>(level + 1), x >> 1, z >> 1}; }
    /// One of the four charts of the next finer level. `index` is x + 2 z.
    constexpr ChartKey child(int index) const {
        return {static_cast<u8>(level - 1), 2 * x + index % 2, 2 * z + index / 2};
    }
    constexpr bool is_in_world() const {
        if (level > max_level) return false;
        const ChartKey low = at(level, world_limits.min);
        const ChartKey high = at(level, world_limits.max);
        return x >= low.x && x <= high.x && z >= low.z && z <= high.z;
    }

    auto operator<=>(const ChartKey&) const = default;
    UNMOOR_FIELDS(level, x, z)
};

/// The heights and colours that the map and the far view are drawn from. x varies fastest.
struct Chart {
    static constexpr int side = Sections::side;
    static constexpr int sample_count = side * side;

    /// As `Column::height`. Where there is nothing at all, it is the bottom of the world.
    std::array<i16, sample_count> height{};
    std::array<u16, sample_count> colour{};
    /// The depth of the water, or 0 on land.
    std::array<u8, sample_count> depth{};

    /// What hangs far over a sample, such as a part of a sky island. It fills the cells from `bottom` up to `top`.
    struct Aloft {
        u16 index = 0;
        i16 bottom = 0;
        i16 top = 0;
        u16 colour = 0;

        bool operator==(const Aloft&) const = default;
        UNMOOR_FIELDS(index, bottom, top, colour)
    };
    /// In the order of the samples, and at most one for each.
    std::vector<Aloft> aloft;

    /// A colour with channels from 0 to 1.
    static glm::vec3 rgb_of(u16 packed) {
        return glm::vec3(packed >> 11, packed >> 5 & 63, packed & 31) / glm::vec3(31, 63, 31);
    }
    glm::vec3 rgb(int index) const { return rgb_of(colour[index]); }

    bool operator==(const Chart&) const = default;
    UNMOOR_FIELDS(height, colour, depth, aloft)
};

}  // namespace unmoor

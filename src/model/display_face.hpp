#pragma once

#include <algorithm>

#include "base/tagged.hpp"

namespace unmoor {

/// A component of a display block: what clients draw on it.
struct DisplayFace {
    static constexpr std::string_view component_name = "display_face";
    static constexpr bool is_shown = true;
    static constexpr size_t max_lines = 8;
    static constexpr size_t max_line_bytes = 40;

    std::string label;
    /// A number, which is drawn large over its unit. It is empty while there are lines.
    std::string number;
    std::string unit;
    std::vector<std::string> lines;
    /// 0xRRGGBB.
    u32 colour = 0;

    bool is_plausible() const {
        const auto fits = [](const std::string& line) { return line.size() <= max_line_bytes; };
        return fits(label) && fits(number) && fits(unit) && lines.size() <= max_lines &&
               std::ranges::all_of(lines, fits);
    }

    bool operator==(const DisplayFace&) const = default;
    UNMOOR_TAGGED(1, label, 2, number, 3, unit, 4, lines, 5, colour)
};

}  // namespace unmoor

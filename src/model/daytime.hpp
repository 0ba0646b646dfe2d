#pragma once

#include <algorithm>

#include "base/types.hpp"

namespace unmoor {

// The time of day is a share of the day: 0 is midnight, and 0.5 noon.

constexpr u32 ticks_per_day = 24'000;
constexpr u32 morning_tick = ticks_per_day * 3 / 10;

constexpr double time_of_day(u32 day_tick) {
    return static_cast<double>(day_tick) / ticks_per_day;
}

/// 0 at night and 1 by day. Dawn runs from 0.2 to 0.3, and dusk from 0.7 to 0.8.
constexpr double daylight(double time) {
    return std::clamp((std::min(time, 1.0 - time) - 0.2) / 0.1, 0.0, 1.0);
}

constexpr bool is_dark(double time) {
    return daylight(time) < 0.35;
}

constexpr const char* period_of(double time) {
    return time < 0.2 || time >= 0.8 ? "night" : time < 0.3 ? "dawn" : time < 0.7 ? "day" : "dusk";
}

}  // namespace unmoor

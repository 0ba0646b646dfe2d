#pragma once

#include "base/tagged.hpp"

namespace unmoor {

/// A component of an engine or a burner at work, from which clients make its sound and its smoke.
struct FireboxGlow {
    static constexpr std::string_view component_name = "firebox_glow";
    static constexpr bool is_shown = true;
    static constexpr u8 full = 11;

    /// From 1 while it idles to `full`.
    u8 load = 0;
    bool is_burner = false;

    UNMOOR_TAGGED(1, load, 2, is_burner)
};

}  // namespace unmoor

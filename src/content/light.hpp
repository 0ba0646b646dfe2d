#pragma once

#include <algorithm>

#include "base/types.hpp"

namespace unmoor {

/// The light in a cell: sky, and red, green and blue block light, each 0-15, four bits apiece.
struct Light {
    u16 bits = 0;

    static constexpr int max_level = 15;

    static constexpr Light of(int sky, int red, int green, int blue) {
        return {static_cast<u16>(sky << 12 | red << 8 | green << 4 | blue)};
    }
    constexpr int sky() const { return bits >> 12; }
    constexpr int red() const { return bits >> 8 & 15; }
    constexpr int green() const { return bits >> 4 & 15; }
    constexpr int blue() const { return bits & 15; }
    /// The level of block light is that of its brightest channel.
    constexpr int block() const { return std::max({red(), green(), blue()}); }
    constexpr Light with_sky(int level) const { return {static_cast<u16>((bits & 0x0fff) | level << 12)}; }
    constexpr bool operator==(const Light&) const = default;
};

constexpr Light open_sky = Light::of(Light::max_level, 0, 0, 0);

/// What the hot loops of lighting and meshing need of a state, in four bytes.
struct Optics {
    Light emission;
    /// Levels of light lost on entering the cell. At least one is lost anyway.
    u8 opacity = 0;
    /// A full cube that cannot be seen through.
    bool hides_all = false;
};

}  // namespace unmoor

#pragma once

#include <array>
#include <map>
#include <string>

#include "base/result.hpp"

namespace unmoor {

class Json;

/// A drawing without colours of its own: each pixel names a shade of one of a texture recipe's colours.
struct Sprite {
    static constexpr int side = 16;
    /// Six shades of each colour, from darkest to lightest. The fourth is the colour itself.
    static constexpr std::array<std::string_view, 3> ramps{"012345", "abcdef", "ABCDEF"};
    /// These characters make what lies beneath much darker, darker, unchanged, lighter, or much lighter.
    static constexpr std::string_view glazes = "=-.+*";
    /// This character cuts away what lies beneath.
    static constexpr char hole = '_';

    /// Row by row from the top.
    std::array<char, side * side> pixels{};

    /// Reads a list of rows. Missing pixels are ".", and a row that ends in "|" is mirrored about the middle.
    static Result<Sprite> read(const Json& rows);
};

using Sprites = std::map<std::string, Sprite, std::less<>>;

}  // namespace unmoor

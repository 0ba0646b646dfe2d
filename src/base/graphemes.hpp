#pragma once

#include <string_view>
#include <vector>

namespace unmoor {

/// The offsets that part a text into what readers take for single characters, such as a letter with its accents or a
/// flag. The first is 0, and the last the size of the text.
std::vector<size_t> grapheme_bounds(std::string_view utf8);

}  // namespace unmoor

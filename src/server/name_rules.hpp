#pragma once

#include "base/result.hpp"

// Which names players may have, and how they are told apart and typed.
namespace unmoor {

/// What holds for every name, even one that was taken before there were further rules.
Result<> check_player_name(std::string_view name);

/// Whether a name may be taken now, if nobody has one like it: it can be typed, shows all that it holds, and cannot
/// pass for the server's own words.
Result<> check_new_name(std::string_view name);

/// Names that look alike have the same skeleton. It ignores case, accents, the kind of gap between words, and the
/// difference between letters of one shape, after the manner of Unicode's report 39.
std::u32string skeleton_of(std::string_view name);

/// The name in ASCII that a command takes as it is, with any other character written as in `\u00e9`.
std::string spelling_of(std::string_view name);
/// The reverse. What is no such escape stays.
std::string from_spelling(std::string_view spelling);

}  // namespace unmoor

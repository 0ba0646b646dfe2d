#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace unmoor {

/// A message in the player's language. It stays as it is where no catalogue has it.
std::string tr(std::string_view message);

/// Translates a pattern, and then fills its `{}` with the arguments, which are not translated.
template <class First, class... Rest>
std::string tr(std::format_string<const First&, const Rest&...> pattern, const First& first, const Rest&... rest) {
    return format_erased(tr(pattern.get()), std::make_format_args(first, rest...));
}

}  // namespace unmoor

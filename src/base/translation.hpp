#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"
#include "base/types.hpp"

// Text in the player's language, which `base/languages.hpp` chooses. None of this is for what a player has written.
namespace unmoor {

/// Translates a message of our own, or text from the server. It stays as it is where no catalogue has it.
std::string tr(std::string_view message);
/// For a word that has several meanings. The context tells the translator which.
std::string tr_in(std::string_view context, std::string_view message);
/// For a line that the server has sent to the chat. What somebody has said stays as it is.
std::string tr_chat(std::string_view line);

/// What the two functions below format. It takes the same arguments as the original, whatever the catalogue says.
std::string translated_pattern(std::string_view singular, std::string_view plural, u64 count);

/// Translates a pattern, and then fills its `{}` with the arguments, which are not translated.
template <class First, class... Rest>
std::string tr(std::format_string<const First&, const Rest&...> pattern, const First& first, const Rest&... rest) {
    return format_erased(translated_pattern(pattern.get(), {}, 1), std::make_format_args(first, rest...));
}

/// Likewise, in the form that goes with `count`, which is the first argument of the pattern.
template <class Count, class... Rest>
std::string tr_plural(std::format_string<const Count&, const Rest&...> singular,
                      std::format_string<const Count&, const Rest&...> plural, const Count& count,
                      const Rest&... rest) {
    return format_erased(translated_pattern(singular.get(), plural.get(), static_cast<u64>(count)),
                         std::make_format_args(count, rest...));
}

}  // namespace unmoor

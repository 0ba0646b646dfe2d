#pragma once

#include <format>
#include <string>
#include <string_view>
#include <vector>

namespace unmoor {

std::string format_erased(std::string_view pattern, std::format_args args);

/// `std::format`, with the formatting engine compiled once and not in every file that calls it.
template <class... Args>
std::string text(std::format_string<const Args&...> pattern, const Args&... args) {
    return format_erased(pattern.get(), std::make_format_args(args...));
}

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view whole, char separator);

std::string_view trimmed(std::string_view whole);

std::string replace_all(std::string whole, std::string_view from, std::string_view to);

/// Text from outside, made safe for a terminal: control characters become `\xNN`.
std::string printable(std::string_view untrusted);

/// The code points of UTF-8 text. Each byte of a malformed sequence becomes U+FFFD.
std::u32string decode_utf8(std::string_view utf8);

}  // namespace unmoor

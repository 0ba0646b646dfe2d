#include "base/text.hpp"

#include "base/unicode.hpp"

namespace unmoor {

std::string format_erased(std::string_view pattern, std::format_args args) {
    return std::vformat(pattern, args);
}

std::vector<std::string_view> split(std::string_view whole, char separator) {
    std::vector<std::string_view> pieces;
    for (size_t end = 0; (end = whole.find(separator)) != std::string_view::npos; whole.remove_prefix(end + 1)) {
        pieces.push_back(whole.substr(0, end));
    }
    pieces.push_back(whole);
    return pieces;
}

std::string_view trimmed(std::string_view whole) {
    constexpr std::string_view blank = " \t\r\n";
    const size_t first = whole.find_first_not_of(blank);
    if (first == std::string_view::npos) return {};
    return whole.substr(first, whole.find_last_not_of(blank) - first + 1);
}

std::string replace_all(std::string whole, std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = whole.find(from, at)) != std::string::npos; at += to.size()) {
        whole.replace(at, from.size(), to);
    }
    return whole;
}

std::string printable(std::string_view untrusted) {
    std::string safe;
    while (!untrusted.empty()) {
        const auto [code, bytes] = take_character(untrusted);
        if (code && !is_control(*code)) {
            safe += bytes;
        } else {
            safe += bytes.size() == 1 ? text("\\x{:02x}", static_cast<u8>(bytes[0])) : escape_of(*code);
        }
    }
    return safe;
}

std::u32string decode_utf8(std::string_view utf8) {
    std::u32string points;
    while (!utf8.empty()) points += take_character(utf8).code.value_or(U'\uFFFD');
    return points;
}

}  // namespace unmoor

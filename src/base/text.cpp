#include "base/text.hpp"

#include <bit>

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
    for (const char c : untrusted) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7f) {
            safe += text("\\x{:02x}", byte);
        } else {
            safe += c;
        }
    }
    return safe;
}

std::u32string decode_utf8(std::string_view utf8) {
    std::u32string points;
    for (size_t at = 0; at < utf8.size();) {
        const auto lead = static_cast<unsigned char>(utf8[at]);
        const int ones = std::countl_one(lead);
        const size_t length = ones == 0 ? 1 : ones;
        bool valid = ones != 1 && ones <= 4 && at + length <= utf8.size();
        char32_t point = lead & (0x7fU >> ones);
        for (size_t i = 1; valid && i < length; ++i) {
            const auto next = static_cast<unsigned char>(utf8[at + i]);
            valid = (next & 0xc0U) == 0x80U;
            point = point << 6U | (next & 0x3fU);
        }
        points += valid ? point : U'\uFFFD';
        at += valid ? length : 1;
    }
    return points;
}

}  // namespace unmoor

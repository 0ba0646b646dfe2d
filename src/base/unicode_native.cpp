#include "base/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "base/fatal.hpp"

namespace unmoor {
namespace {

std::string normalised(std::string_view utf8, int options) {
    if (utf8.empty()) return {};
    u8* made = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const u8*>(utf8.data()), std::ssize(utf8), &made,
                                   static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<u8, void (*)(void*)> owned(made, std::free);
    if (size == UTF8PROC_ERROR_NOMEM) allocation_failed();
    return size < 0 ? std::string(utf8) : std::string(made, made + size);
}

}  // namespace

Utf8Character take_character(std::string_view& utf8) {
    i32 code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const u8*>(utf8.data()), std::ssize(utf8), &code);
    const std::string_view bytes = utf8.substr(0, size > 0 ? size : 1);
    utf8.remove_prefix(bytes.size());
    return {size > 0 ? std::optional(static_cast<char32_t>(code)) : std::nullopt, bytes};
}

std::string encode_utf8(std::u32string_view codes) {
    std::string utf8;
    for (const char32_t code : codes) {
        std::array<u8, 4> bytes{};
        utf8.append(bytes.data(), bytes.data() + utf8proc_encode_char(static_cast<i32>(code), bytes.data()));
    }
    return utf8;
}

bool is_control(char32_t code) {
    const utf8proc_property_t& property = *utf8proc_get_property(static_cast<i32>(code));
    switch (property.category) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return true;
    case UTF8PROC_CATEGORY_CF:
        // These have the property Bidi_Control, which the library lacks. Joiners are needed to spell words and emoji.
        return code == 0x061c || code == 0x200e || code == 0x200f || (code >= 0x202a && code <= 0x202e) ||
               (code >= 0x2066 && code <= 0x2069);
    default: return false;
    }
}

CharacterClass class_of(char32_t code) {
    const utf8proc_property_t& property = *utf8proc_get_property(static_cast<i32>(code));
    if (property.ignorable != 0) return CharacterClass::other;
    switch (property.category) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO: return CharacterClass::letter;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC: return CharacterClass::mark;
    case UTF8PROC_CATEGORY_ND: return CharacterClass::digit;
    default: return CharacterClass::other;
    }
}

char32_t to_lower_case(char32_t code) {
    return static_cast<char32_t>(utf8proc_tolower(static_cast<i32>(code)));
}

std::string composed(std::string_view utf8) {
    return normalised(utf8, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string decomposed(std::string_view utf8) {
    return normalised(utf8, UTF8PROC_STABLE | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
}

}  // namespace unmoor

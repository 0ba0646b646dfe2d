#include <clocale>
#include <cwchar>
#include <unordered_map>

#include "base/graphemes.hpp"
#include "base/page.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

// The browser's own tables of Unicode, which every thread can reach.
namespace unmoor {
namespace {

void use_utf8() {
    [[maybe_unused]] static const char* const locale = std::setlocale(LC_CTYPE, "C.UTF-8");
}

bool is_ascii(std::string_view utf8) {
    return std::ranges::all_of(utf8, [](u8 byte) { return byte < 0x80; });
}

bool is_well_formed(std::string_view utf8) {
    while (!utf8.empty()) {
        if (!take_character(utf8).code) return false;
    }
    return true;
}

PageValue string_of(std::u32string_view codes) {
    return PageValue(std::u32string(codes));
}

struct CharacterFacts {
    bool is_control;
    CharacterClass kind;
    char32_t lower_case;
};

const CharacterFacts& facts_of(char32_t code) {
    thread_local std::unordered_map<char32_t, CharacterFacts> known;
    if (const auto found = known.find(code); found != known.end()) return found->second;
    const PageValue character = PageValue::global("String").call<PageValue>("fromCodePoint", u32{code});
    const auto is = [&](const char* pattern) {
        return PageValue::global("RegExp").new_(std::string(pattern), std::string("u")).call<bool>("test", character);
    };
    const CharacterClass kind = is(R"(\p{Default_Ignorable_Code_Point})") ? CharacterClass::other
                                : is(R"(\p{L})")                          ? CharacterClass::letter
                                : is(R"([\p{Mn}\p{Mc}])")                 ? CharacterClass::mark
                                : is(R"(\p{Nd})")                         ? CharacterClass::digit
                                                                          : CharacterClass::other;
    const auto lower = character.call<PageValue>("toLowerCase").call<u32>("codePointAt", 0);
    return known[code] = {is(R"([\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}])"), kind, lower};
}

}  // namespace

Utf8Character take_character(std::string_view& utf8) {
    use_utf8();
    wchar_t code = 0;
    std::mbstate_t state{};
    const size_t size = std::max<size_t>(std::mbrtowc(&code, utf8.data(), utf8.size(), &state), 1);
    const bool is_sound = size <= utf8.size();
    const std::string_view bytes = utf8.substr(0, is_sound ? size : 1);
    utf8.remove_prefix(bytes.size());
    return {is_sound ? std::optional(static_cast<char32_t>(code)) : std::nullopt, bytes};
}

std::string encode_utf8(std::u32string_view codes) {
    return string_of(codes).as<std::string>();
}

bool is_control(char32_t code) {
    return code < 0x80 ? code < 0x20 || code == 0x7f : facts_of(code).is_control;
}

CharacterClass class_of(char32_t code) {
    return facts_of(code).kind;
}

char32_t to_lower_case(char32_t code) {
    return facts_of(code).lower_case;
}

std::string composed(std::string_view utf8) {
    if (is_ascii(utf8) || !is_well_formed(utf8)) return std::string(utf8);
    return string_of(decode_utf8(utf8)).call<std::string>("normalize", std::string("NFC"));
}

std::string decomposed(std::string_view utf8) {
    if (is_ascii(utf8) || !is_well_formed(utf8)) return std::string(utf8);
    const PageValue unseen =
        PageValue::global("RegExp").new_(std::string(R"(\p{Default_Ignorable_Code_Point})"), std::string("gu"));
    return string_of(decode_utf8(utf8))
        .call<PageValue>("normalize", std::string("NFKD"))
        .call<std::string>("replace", unseen, std::string());
}

std::vector<size_t> grapheme_bounds(std::string_view utf8) {
    thread_local const PageValue segmenter = PageValue::global("Intl")["Segmenter"].new_();
    const auto segments = PageValue::global("Array").call<PageValue>(
        "from", segmenter.call<PageValue>("segment", string_of(decode_utf8(utf8))));
    std::vector<size_t> bounds{0};
    std::string_view rest = utf8;
    for (const PageValue& each : emscripten::vecFromJSArray<PageValue>(segments)) {
        for (size_t left = each["segment"].as<std::u32string>().size(); left > 0; --left) take_character(rest);
        bounds.push_back(utf8.size() - rest.size());
    }
    return bounds;
}

}  // namespace unmoor

#include "server/name_rules.hpp"

#include <charconv>

#include "base/unicode.hpp"

namespace unmoor {
namespace {

constexpr size_t max_name_bytes = 32;
/// None of these frames a line of chat, or means anything in a command.
constexpr std::u32string_view name_punctuation = U"_-.'!?*+=~^&$@#%()";

/// A script is known by its first character.
constexpr char32_t latin_script = U'A';
constexpr char32_t greek_script = 0x0386;
constexpr char32_t cyrillic_script = 0x0400;
/// Han, kana and Hangul, which are written together, and with Latin letters.
constexpr char32_t east_asian_script = 0x3005;

struct ScriptRange {
    char32_t first;
    char32_t last;
    char32_t script = first;
};

/// The letters and marks in everyday use. Phonetic, historic, mathematical and full-width ones, of which many are
/// twins of these, are left out.
// clang-format off
constexpr ScriptRange everyday_letters[]{
    {U'A', U'z'}, {0x00c0, 0x017e, latin_script}, {0x018f, 0x018f, latin_script}, {0x01a0, 0x01a1, latin_script},
    {0x01af, 0x01b0, latin_script}, {0x01cd, 0x01dc, latin_script}, {0x0218, 0x021b, latin_script},
    {0x0259, 0x0259, latin_script}, {0x1e00, 0x1e99, latin_script}, {0x1ea0, 0x1ef9, latin_script},
    {greek_script, 0x03ce}, {cyrillic_script, 0x045f}, {0x0490, 0x04f9, cyrillic_script},
    // Armenian, Hebrew, Arabic and Thaana
    {0x0531, 0x0586}, {0x05d0, 0x05ea}, {0x0620, 0x063f}, {0x0641, 0x06d5, 0x0620}, {0x0780, 0x07b1},
    // Those of India and Sri Lanka
    {0x0900, 0x097f}, {0x0980, 0x09ff}, {0x0a00, 0x0a7f}, {0x0a80, 0x0aff}, {0x0b00, 0x0b7f}, {0x0b80, 0x0bff},
    {0x0c00, 0x0c7f}, {0x0c80, 0x0cff}, {0x0d00, 0x0d7f}, {0x0d80, 0x0dff},
    // Thai, Lao, Tibetan, Myanmar, Georgian, Ethiopic and Khmer
    {0x0e00, 0x0e7f}, {0x0e80, 0x0eff}, {0x0f00, 0x0fff}, {0x1000, 0x109f}, {0x10d0, 0x10fa}, {0x1200, 0x137f},
    {0x1780, 0x17ff},
    {east_asian_script, east_asian_script}, {0x3041, 0x30ff, east_asian_script}, {0x3400, 0x9fff, east_asian_script},
    {0xac00, 0xd7a3, east_asian_script}, {0x20000, 0x2ebef, east_asian_script},
};
// clang-format on

/// In each, the first character stands for the rest. A capital is listed only if it is unlike its small letter's twins.
constexpr std::u32string_view twin_letters[]{
    U"aаαɑ", U"bвьβ",   U"cсς",         U"dđðԁ", U"eеεє", U"gɡց",  U"hнһΗħհ", U"jј",   U"kкκĸқ", U"li1|ıłіӏιוןا丨",
    U"mмΜ",  U"nΝηпπո", U"o0øоοσօסهဝഠ", U"pрρ",  U"qԛզ",  U"sѕ",   U"tтτŧ",   U"uυμս", U"vν",    U"wωԝ",
    U"xхχ",  U"yуүγΥ",  U"zζ",          U"3з",   U"6б",   U"гΓ",   U"фφ",     U"лλ",   U"өθ",    U"əә",
    U"يیى",  U"كک",     U"一ー",        U"二ニ", U"口ロ", U"力カ", U"工エ",   U"夕タ", U"卜ト",  U"八ハ",
    U"へヘ",
};

/// 0 if it is not in everyday use.
char32_t script_of(char32_t code) {
    const auto* range = std::ranges::find_if(
        everyday_letters, [&](const ScriptRange& each) { return each.first <= code && code <= each.last; });
    return range == std::end(everyday_letters) ? 0 : range->script;
}

/// Of Latin, Greek or Cyrillic letters.
bool is_accent(char32_t code) {
    return code >= 0x0300 && code <= 0x036f;
}

bool is_optional_arabic_vowel(char32_t code) {
    return code >= 0x064b && code <= 0x0652;
}

char32_t plainest_twin(char32_t code) {
    static const std::unordered_map<char32_t, char32_t> plainest = [] {
        std::unordered_map<char32_t, char32_t> table;
        for (const std::u32string_view twins : twin_letters) {
            for (const char32_t each : twins) table[each] = twins[0];
        }
        return table;
    }();
    const auto found = plainest.find(plainest.contains(code) ? code : to_lower_case(code));
    return found == plainest.end() ? to_lower_case(code) : found->second;
}

Error refuse_character(char32_t code) {
    return fail("a name may hold letters, digits, single spaces and {}, and not {}", encode_utf8(name_punctuation),
                code < 0x7f ? encode_utf8({&code, 1}) : escape_of(code));
}

Result<> check_characters(std::u32string_view codes) {
    // Of the word so far, and of the letter that a mark would belong to; 0 for none.
    char32_t word_script = 0;
    char32_t letter_script = 0;
    char32_t last = 0;
    for (const char32_t code : codes) {
        const bool repeats = std::exchange(last, code) == code;
        const char32_t script = script_of(code);
        if (code >= U'0' && code <= U'9') {
            letter_script = 0;
        } else if ((code == U' ' && !repeats) || name_punctuation.find(code) != std::u32string_view::npos) {
            word_script = letter_script = 0;
        } else if (class_of(code) == CharacterClass::mark) {
            const bool belongs = is_accent(code) ? letter_script <= cyrillic_script : script == letter_script;
            if (letter_script == 0 || !belongs || repeats) return refuse_character(code);
        } else if (class_of(code) == CharacterClass::letter && script != 0) {
            letter_script = script;
            const char32_t family = script == east_asian_script ? latin_script : script;
            if (word_script != 0 && word_script != family) return fail("a word of a name may not mix alphabets");
            word_script = family;
        } else {
            return code == U' ' ? fail("a name may not have two spaces in a row") : refuse_character(code);
        }
    }
    return {};
}

}  // namespace

Result<> check_player_name(std::string_view name) {
    const auto is_bad = [](char32_t code) { return code < U' ' || code == 0x7f || code == U'\uFFFD'; };
    if (name.empty() || name.size() > max_name_bytes || trimmed(name) != name ||
        std::ranges::any_of(decode_utf8(name), is_bad)) {
        return fail("a name has 1 to {} bytes, no control characters and no space at either end", max_name_bytes);
    }
    return {};
}

Result<> check_new_name(std::string_view name) {
    UNMOOR_TRY(check_player_name(name));
    UNMOOR_TRY(check_characters(decode_utf8(name)));
    const std::u32string skeleton = skeleton_of(name);
    if (skeleton.empty()) return fail("a name needs a letter or a digit");
    if (skeleton == skeleton_of("server")) return fail("the name {} could pass for the server itself", name);
    return {};
}

std::u32string skeleton_of(std::string_view name) {
    std::u32string skeleton;
    for (const char32_t code : decode_utf8(decomposed(name))) {
        if (is_accent(code) || is_optional_arabic_vowel(code)) continue;
        const char32_t plain = plainest_twin(code);
        if (class_of(plain) == CharacterClass::other) {
            if (!skeleton.empty() && !skeleton.ends_with(U' ')) skeleton += U' ';
        } else if (plain == U'm' || plain == U'w') {
            skeleton += plain == U'm' ? U"rn" : U"vv";
        } else {
            skeleton += plain;
        }
    }
    if (skeleton.ends_with(U' ')) skeleton.pop_back();
    return skeleton;
}

std::string spelling_of(std::string_view name) {
    std::string spelling;
    for (const char32_t code : decode_utf8(name)) {
        const bool is_plain =
            code < 0x7f && code != U'\\' && code != U':' && !(code == U' ' && spelling.ends_with(' '));
        spelling += is_plain ? std::string(1, static_cast<char>(code)) : escape_of(code);
    }
    return spelling;
}

std::string from_spelling(std::string_view spelling) {
    std::string name;
    while (!spelling.empty()) {
        const size_t size = spelling.starts_with("\\u") ? 6 : spelling.starts_with("\\U") ? 10 : 0;
        u32 number = 0;
        if (size > 0 && size <= spelling.size() &&
            std::from_chars(&spelling[2], spelling.begin() + size, number, 16).ptr == spelling.begin() + size) {
            name += encode_utf8(std::u32string(1, number));
            spelling.remove_prefix(size);
        } else {
            name += take_character(spelling).bytes;
        }
    }
    return name;
}

}  // namespace unmoor

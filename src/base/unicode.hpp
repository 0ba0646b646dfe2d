#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/types.hpp"

// What Unicode says about characters.
namespace unmoor {

struct Utf8Character {
    /// None for a byte that begins no well-formed sequence.
    std::optional<char32_t> code;
    std::string_view bytes;
};

/// Takes the first character, or one malformed byte, off a text that is not empty.
Utf8Character take_character(std::string_view& utf8);
/// Encodes code points as UTF-8. A surrogate is written by itself, in three bytes.
std::string encode_utf8(std::u32string_view codes);
/// The longest start of a text that has at most so many bytes and cuts no character in two.
std::string_view utf8_prefix(std::string_view utf8, size_t max_bytes);

/// Whether a character commands a terminal, breaks a line or changes the direction of the text around it.
bool is_control(char32_t code);
/// As in `\u202e`, or `\U0001f6a2` beyond the first plane.
std::string escape_of(char32_t code);

/// A character that is not drawn is `other`, whatever its category.
enum class CharacterClass { letter, mark, digit, other };
CharacterClass class_of(char32_t code);

char32_t to_lower_case(char32_t code);

// These two return malformed text unchanged.

/// Normalisation form C, in which all the ways to encode one accented letter are the same.
std::string composed(std::string_view utf8);
/// Normalisation form KD without the characters that are not drawn: plain letters, each followed by its accents.
std::string decomposed(std::string_view utf8);

}  // namespace unmoor

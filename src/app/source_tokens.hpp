#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/types.hpp"

namespace unmoor {

/// As much of C++ or Lua as it takes to find the messages in it.
struct SourceToken {
    enum class Kind : u8 { word, string, sign };
    Kind kind = Kind::sign;
    /// Of a string, its value.
    std::string words;

    bool is(std::string_view code) const { return kind != Kind::string && words == code; }
};

enum class SourceLanguage : u8 { cpp, lua };

/// Leaves out comments and `#include`. Strings that the language joins, by nothing or by `..`, come as one.
std::vector<SourceToken> tokens_of(std::string_view source, SourceLanguage language);

}  // namespace unmoor

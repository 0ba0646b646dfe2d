#pragma once

#include "content/json.hpp"

namespace unmoor {

struct JsonWithRepeats {
    Json value;
    std::vector<std::string> repeated_keys;
};

/// As `Json::parse`, but a key that comes twice in an object is no failure: it is listed, and its last value counts.
Result<JsonWithRepeats> parse_json_with_repeats(std::string_view source);

}  // namespace unmoor

#pragma once

#include "content/json.hpp"

namespace unmoor {

/// Lists of members, such as the woods, each with fields of its own.
using Families = std::map<std::string, std::vector<Json::Object>, std::less<>>;

/// The objects that one written entry stands for: those under its "each", once for every member of the family under
/// its "for". Its "variants" are expanded in the same way.
Result<Json::Array> expanded(const Json& written, const Families& families);

}  // namespace unmoor

#pragma once

#include "content/json.hpp"

namespace unmoor {

/// Lists of members, such as the woods, each with fields of its own.
using Families = std::map<std::string, std::vector<Json::Object>, std::less<>>;

/// Expands one written entry into the objects that it stands for: those under its "each", once for every member of the
/// family under its "for". Its "variants" are expanded in the same way.
Result<Json::Array> expanded(const Json& written, const Families& families);

/// Reads the `families` of a file. The members of one that is known already are added to it.
Result<> add_families(const Json::Object& written, Families& families);

}  // namespace unmoor

#pragma once

#include "content/json.hpp"

namespace unmoor {

/// The key `title`, or else the title that the name gives.
std::string read_title(Members& members, std::string_view name);
/// The key `description`; empty if it is absent.
std::string read_description(Members& members);

}  // namespace unmoor

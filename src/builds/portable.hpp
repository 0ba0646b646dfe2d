#pragma once

#include "content/content.hpp"

namespace unmoor {

/// For each exact name, the nearest that other programs know, by the table in `data/import/exports.json`.
Result<std::vector<std::string>> portable_names(const std::vector<std::string>& exact, const Content& content);

}  // namespace unmoor

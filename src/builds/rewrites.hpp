#pragma once

#include <functional>

#include "content/json.hpp"

// The form that the tables in `data/import` share.
namespace unmoor {

/// Each side has at most one "*", which carries text over.
struct Rewrite {
    std::string pattern;
    std::string replacement;

    /// What the pattern's "*" stands for in a name that fits it.
    std::optional<std::string_view> match(std::string_view name) const;
    std::optional<std::string> apply(std::string_view name) const;
};

/// Each line is "patterns > replacement", and gives one for each pattern.
std::vector<Rewrite> read_rewrites(Members& members, std::string_view key);

using Renames = std::map<std::string, std::string, std::less<>>;
Renames read_renames(Members& members, std::string_view key);
/// The name itself if it has no entry.
std::string renamed(const Renames& table, std::string_view name);

/// Hands the members of a file in `data/import` to `read`. The error begins with the path.
Result<> read_import_table(const char* file, const std::function<void(Members&)>& read);

}  // namespace unmoor

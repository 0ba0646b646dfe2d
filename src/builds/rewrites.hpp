#pragma once

#include <functional>

#include "content/json.hpp"

// The form that the tables in `data/import` share.
namespace unmoor {

/// A rule that rewrites a name. Each side has at most one "*", whose text is carried from the pattern to the
/// replacement.
struct Rewrite {
    std::string pattern;
    std::string replacement;

    /// What the pattern's "*" stands for in a name that fits it.
    std::optional<std::string_view> match(std::string_view name) const;
    std::optional<std::string> apply(std::string_view name) const;
};

/// Reads lines of the form "patterns > replacement", and returns one rewrite for each pattern.
std::vector<Rewrite> read_rewrites(Members& members, std::string_view key);

using Renames = std::map<std::string, std::string, std::less<>>;
Renames read_renames(Members& members, std::string_view key);
/// Looks a name up in a table. Returns the name itself if it has no entry.
std::string renamed(const Renames& table, std::string_view name);

/// Hands the members of a file in `data/import` to `read`. The error begins with the path.
Result<> read_import_table(const char* file, const std::function<void(Members&)>& read);

}  // namespace unmoor

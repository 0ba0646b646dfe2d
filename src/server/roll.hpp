#pragma once

#include <map>

#include "base/system.hpp"

namespace unmoor {

/// What a server knows of one name.
struct Standing {
    /// The fingerprint of the key that it is bound to. Empty if it is to be bound to a new one.
    std::optional<std::string> key;
    bool is_operator = false;
    bool allowed = false;
    /// Why, if they are banned.
    std::optional<std::string> ban;
    /// The digest of a one-time code. Only its bearer can bind the name to a key.
    std::optional<std::string> code;

    bool is_bound() const { return key && !key->empty(); }
    bool operator==(const Standing&) const = default;
};

/// The names that a server knows. They are kept in a file of the world's folder, if there is one.
class Roll {
public:
    using Standings = std::map<std::string, Standing, std::less<>>;
    static constexpr const char* file_name = "players.json";

    static Result<Roll> read(const fs::path& folder);

    Standing operator[](std::string_view name) const;
    const Standings& all() const { return names_; }
    /// That name, and all the others that are bound to its key.
    Standings sharing_key_with(const std::string& name) const;

    /// They take effect together, and only if they could be saved. A name of which nothing is left to know is dropped.
    Result<> set(const Standings& changes);
    Result<> set(const std::string& name, const Standing& standing) { return set({{name, standing}}); }

private:
    fs::path file_;
    Standings names_;
};

}  // namespace unmoor

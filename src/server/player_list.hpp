#pragma once

#include <map>

#include "base/system.hpp"

namespace unmoor {

/// What a server knows of one name.
struct Account {
    /// The fingerprint of the key that it is bound to. Empty if it is to be bound to a new one.
    std::optional<std::string> key;
    bool is_operator = false;
    bool allowed = false;
    /// Why, if they are banned.
    std::optional<std::string> ban;
    /// The digest of a one-time code. Only its bearer can bind the name to a key.
    std::optional<std::string> code;

    bool is_bound() const { return key && !key->empty(); }
    bool operator==(const Account&) const = default;
};

/// The names that a server knows. They are kept in a file of the world's folder, if there is one.
class PlayerList {
public:
    using Accounts = std::map<std::string, Account, std::less<>>;
    static constexpr const char* file_name = "players.json";

    static Result<PlayerList> read(const fs::path& folder);

    Account operator[](std::string_view name) const;
    const Accounts& all() const { return names_; }
    /// That name, and all the others that are bound to its key.
    Accounts sharing_key_with(const std::string& name) const;

    /// They take effect together, and only if they could be saved. A name of which nothing is left to know is dropped.
    Result<> set(const Accounts& changes);
    Result<> set(const std::string& name, const Account& account) { return set({{name, account}}); }

private:
    fs::path file_;
    Accounts names_;
};

}  // namespace unmoor

#pragma once

#include <map>

#include "base/system.hpp"

namespace unmoor {

/// What a server knows of one name.
struct Standing {
    /// The fingerprint of the key that it is bound to. Empty if the next to come with the name may have it.
    std::optional<std::string> key;
    bool is_operator = false;
    bool allowed = false;
    /// Why, if they are banned.
    std::optional<std::string> ban;
};

/// The names that a server knows. They are kept in a file of the world's folder, if there is one.
class Roll {
public:
    static constexpr const char* file_name = "players.json";

    static Result<Roll> read(const fs::path& folder);

    Standing operator[](std::string_view name) const;
    const std::map<std::string, Standing, std::less<>>& all() const { return names_; }
    /// It takes effect only if it could be saved.
    Result<> set(const std::string& name, const Standing& standing);

private:
    fs::path file_;
    std::map<std::string, Standing, std::less<>> names_;
};

}  // namespace unmoor

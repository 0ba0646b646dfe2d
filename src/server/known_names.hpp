#pragma once

#include <set>

#include "server/name_rules.hpp"
#include "server/player_list.hpp"

namespace unmoor {

struct World;

/// The names of a world's players and of a server's roll, as they were when it was made.
class KnownNames {
public:
    explicit KnownNames(const World& world, const PlayerList& player_list = {});

    /// A known name passes whatever it is. Any other must keep the rules, and look like none that is known.
    Result<> check(std::string_view name) const;
    /// The name that someone has typed, as it is or by its spelling.
    std::optional<std::string> find(std::string_view written) const;
    /// A known name that looks like the words, or like the first of them.
    std::optional<std::string> guess(std::string_view written) const;
    /// The name, with its spelling after it if the eye could not tell what to type.
    std::string describe(const std::string& name) const;

private:
    const std::multimap<std::u32string, std::string>& by_skeleton() const;

    std::set<std::string, std::less<>> names_;
    /// It is made when it is first needed.
    mutable std::multimap<std::u32string, std::string> skeletons_;
};

}  // namespace unmoor

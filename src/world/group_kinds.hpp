#pragma once

#include <map>

#include "base/result.hpp"
#include "sim/groups/kind.hpp"

namespace unmoor {

constexpr std::string_view falling_kind = "falling_block";
constexpr std::string_view rope_kind = "rope";
constexpr std::string_view bridge_kind = "bridge";
constexpr std::string_view physics_block_kind = "physics_block";

/// `physics_block`, `build`, `tree` and `falling_block`.
std::vector<GroupKind> base_group_kinds();

/// The kinds of one world.
class GroupKinds {
public:
    /// A kind as it is with some flags.
    struct Baked {
        GroupKind kind;
        std::shared_ptr<const GridRules> rules;
    };

    GroupKinds(const Content& content, const std::vector<GroupKind>& extra);

    /// It lives as long as this does.
    Result<const Baked*> find(std::string_view name, GroupFlags flags = {});

private:
    const Content& content_;
    std::vector<GroupKind> kinds_;
    std::map<std::pair<size_t, GroupFlags>, Baked> baked_;
};

}  // namespace unmoor

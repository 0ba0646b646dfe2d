#pragma once

#include <map>

#include "base/result.hpp"
#include "base/types.hpp"
#include "content/block.hpp"
#include "content/content.hpp"
#include "voxel/grid_rules.hpp"
#include "world/group_kind.hpp"

namespace unmoor {

constexpr std::string_view physics_block_kind = "physics_block";

/// `physics_block` and `build`. Systems declare the others.
std::vector<GroupKind> core_group_kinds();
/// The `buoyancy` of a block that displaces its own volume of water.
double water_displaced(const BlockState& block, double mass);

/// The kinds of one world.
class GroupKinds {
public:
    /// A kind as it is with some flags.
    struct Baked {
        GroupKind kind;
        std::shared_ptr<const GridRules> rules;
    };

    GroupKinds(const Content& content, std::vector<GroupKind> declared, const std::vector<GroupKind>& extra);

    /// It lives as long as this does.
    Result<const Baked*> find(std::string_view name, GroupFlags flags = {});

private:
    const Content& content_;
    std::vector<GroupKind> kinds_;
    std::map<std::pair<size_t, GroupFlags>, Baked> baked_;
};

}  // namespace unmoor

#pragma once

#include "model/placement.hpp"
#include "world/site.hpp"

namespace unmoor {

/// What a right click with an item does. Either may be null.
struct ItemBehaviour {
    /// It comes before the block's own use. The site's agent is the actor.
    Result<> (*use_on_block)(Site&, Actor&, const Click&, bool sneaking) = nullptr;
    /// At the air, or at a block that takes no click.
    Result<> (*use)(World&, Actor&) = nullptr;
};

/// A component of the registry, by the `behaviour` in an item's data.
struct ItemBehaviours {
    std::map<Behaviour, ItemBehaviour> all;

    const ItemBehaviour& operator[](Behaviour name) const {
        static constexpr ItemBehaviour none;
        const auto found = all.find(name);
        return found == all.end() ? none : found->second;
    }
};

}  // namespace unmoor

#pragma once

#include "protocol/messages.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Keeps one client's copy of the components that are declared `is_shown`, other than those of blocks. It costs nothing
/// in a world whose systems declare none.
class ComponentReplication {
public:
    /// `groups` and `entities` are those that the client has.
    void update(const World& world, const Actor& player, const std::set<VolumeId>& groups,
                const std::map<ActorId, u32>& entities, ByteWriter& packet);

private:
    std::map<protocol::ComponentOwner, std::vector<SavedComponent>> sent_;
};

}  // namespace unmoor

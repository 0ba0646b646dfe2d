#pragma once

#include <set>

#include "protocol/messages.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Tells one client of the other players who are near.
class RemotePlayerReplication {
public:
    /// Metres, at most.
    static constexpr int range = 128;

    /// `groups` are those that the client has.
    void list(const World& world, const Actor& viewer, const std::set<VolumeId>& groups, protocol::Tick& tick);

private:
    /// As they were last sent.
    std::map<ActorId, protocol::Tick::RemotePlayer> sent_;
};

}  // namespace unmoor

#pragma once

#include <set>

#include "protocol/messages.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Tells one client of mods' cues, and of the wind that their particles drift in. A cue that lasts is sent once, and
/// again only if it changes.
class CueReplication {
public:
    void update(const World& world, const Actor& player, ByteWriter& packet);

private:
    bool has_begun_ = false;
    std::set<u64> sent_;
    std::optional<glm::vec3> wind_;
};

}  // namespace unmoor

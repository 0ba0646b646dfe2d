#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

namespace behaviour {
constexpr Behaviour campfire{"campfire"};
}  // namespace behaviour

namespace rule {
constexpr Rule fire_spread{"fire_spread", 1};
}  // namespace rule

/// A component of the world: where heat may have something to do. Everywhere else it costs nothing.
struct HeatLists {
    /// Groups that burn, or lie near something that could light them.
    std::set<VolumeId> warm;
    /// Cells of the world that have changed near lava or a campfire.
    std::map<SectionPos, CellBox> stirred;
    /// Fires of the world that fluid has run into.
    std::vector<Cell> flooded;
};

/// Fire has reached a block. A system for which that means something else than burning, as for a cannon, answers.
struct IgnitionRequest {
    const Site& block;
    /// Whether anything came of it; none if the block is to catch fire as any other.
    std::optional<bool> answer;
};

/// Fire is about to take a block that has a charge.
struct ChargeLit {
    const Site& block;
};

}  // namespace unmoor

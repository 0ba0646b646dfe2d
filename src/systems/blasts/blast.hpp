#pragma once

#include <string>

#include "base/pose.hpp"
#include "world/cause.hpp"

namespace unmoor {

struct Blast {
    WorldPos center;
    double radius = 4.0;
    bool fiery = false;
    /// The creature that blew itself up, if one did.
    std::string by;
    /// The player who lit it, if one did.
    std::string owner;

    Agent agent() const { return {owner, !by.empty()}; }
};

/// A component of the world: the blasts that go off at the end of this tick.
struct PendingBlasts {
    std::vector<Blast> all;
};

/// A blast has gone off.
struct Exploded {
    const Blast& blast;
};

}  // namespace unmoor

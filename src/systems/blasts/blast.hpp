#pragma once

#include <string>

#include "base/pose.hpp"

namespace unmoor {

struct Blast {
    WorldPos center;
    double radius = 4.0;
    bool fiery = false;
    /// The creature that blew itself up, if one did.
    std::string by;
    /// The player who lit it, if one did.
    std::string owner;
};

}  // namespace unmoor

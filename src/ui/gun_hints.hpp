#pragma once

#include "client/client.hpp"
#include "ui/bindings.hpp"

namespace unmoor {

/// The lines that say how the player's gun stands, and what a driver's right click would use.
std::vector<std::string> gun_hints(const Client& client, const KeyLabels& keys);

}  // namespace unmoor

#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// The item that lays track between two clicks, and puts a car back on the rails.
void install_track_tool(Registry& registry);

}  // namespace unmoor

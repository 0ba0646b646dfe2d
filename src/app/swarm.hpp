#pragma once

#include "app/cli.hpp"

namespace unmoor {

/// Connects real clients, plays them all on one thread at the lowest priority, and prints what they saw.
Result<> run(const BotsCommand& command);

}  // namespace unmoor

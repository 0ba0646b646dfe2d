#pragma once

#include "app/cli.hpp"

namespace unmoor {

/// Prints what a build file holds.
Result<> inspect(const InspectCommand& command);

}  // namespace unmoor

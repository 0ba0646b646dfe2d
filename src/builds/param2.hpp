#pragma once

#include "content/content.hpp"

namespace unmoor {

/// Returns a state turned as a Luanti node's `param2` says, with z mirrored. A block that hangs on a wall reads it as
/// "wallmounted", and all others as "facedir".
StateId with_param2(StateId state, int param2, const Content& content);

}  // namespace unmoor

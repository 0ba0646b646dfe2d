#pragma once

#include "content/content.hpp"

namespace unmoor {

/// A block as a Luanti node's `param2` turns it, once z has been mirrored. What hangs on a wall reads it as
/// "wallmounted", and all else as "facedir".
StateId with_param2(StateId state, int param2, const Content& content);

}  // namespace unmoor

#pragma once

#include "content/content.hpp"

namespace unmoor {

/// Returns a state after `quarters` quarter turns clockwise, as seen from above.
StateId turned(const Content& content, StateId state, int quarters);

}  // namespace unmoor

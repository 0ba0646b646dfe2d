#pragma once

#include "content/content.hpp"

namespace unmoor {

/// A state after quarter turns clockwise, as seen from above.
StateId turned(const Content& content, StateId state, int quarters);

}  // namespace unmoor

#pragma once

#include "content/content.hpp"
#include "systems/blueprints/layer.hpp"

namespace unmoor {

/// Works out from their neighbours what old files do not store: the arms of fences, walls and panes, what each half of
/// a door or a tall plant knows of the other, and if asked the corners of stairs.
void complete_states(Layer& layer, const Content& content, bool with_corners);

}  // namespace unmoor

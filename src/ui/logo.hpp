#pragma once

#include "base/bytes.hpp"
#include "ui/layout.hpp"

namespace unmoor {

/// The game's name in timber blocks, with the emblem for an O and a last letter that has come loose. `seconds` is any
/// steady clock.
layout::Element logo(double seconds);

/// The emblem alone, a block under sail within a ship's wheel, as RGBA rows from the top.
Bytes paint_emblem(int side);

}  // namespace unmoor

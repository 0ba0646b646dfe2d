#pragma once

#include "painter/brush.hpp"

// A function for each `Pattern`.
namespace unmoor::painter {

// ground.cpp
Colour plain(const Brush& b);
Colour grain(const Brush& b);
Colour rock(const Brush& b);
Colour speckled(const Brush& b);
Colour slate(const Brush& b);
Colour strata(const Brush& b);
Colour crystal(const Brush& b);
Colour cobbles(const Brush& b);
Colour pebbles(const Brush& b);
Colour soil(const Brush& b);
Colour turf(const Brush& b);
Colour sward(const Brush& b);
Colour ice(const Brush& b);
Colour glow(const Brush& b);
Colour ripples(const Brush& b);
Colour embers(const Brush& b);

// plants.cpp
Colour planks(const Brush& b);
Colour bark(const Brush& b);
Colour birch(const Brush& b);
Colour rings(const Brush& b);
Colour stripes(const Brush& b);
Colour leaves(const Brush& b);
Colour needles(const Brush& b);
Colour straw(const Brush& b);
Colour ribs(const Brush& b);
Colour tuft(const Brush& b);

// built.cpp
Colour bricks(const Brush& b);
Colour masonry(const Brush& b);
Colour tile(const Brush& b);
Colour tiles(const Brush& b);
Colour weave(const Brush& b);
Colour metal(const Brush& b);
Colour glass(const Brush& b);
Colour tinted(const Brush& b);
Colour shelf(const Brush& b);

// marks.cpp, for coats over others
Colour ore(const Brush& b);
Colour moss(const Brush& b);
Colour cracks(const Brush& b);
Colour bevel(const Brush& b);
Colour flames(const Brush& b);

// creatures.cpp
Colour fleece(const Brush& b);
Colour hide(const Brush& b);
Colour feathers(const Brush& b);
Colour bones(const Brush& b);
Colour rags(const Brush& b);

}  // namespace unmoor::painter

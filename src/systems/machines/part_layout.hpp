#pragma once

#include "systems/machines/part_search.hpp"

// Where the joint of a moving part lies, which follows from the shape of what is built on it.
namespace unmoor {

enum class PartMotion : u8 { slides, turns, swings };

/// In the grid of the block that works it.
struct PartLayout {
    physics::Anchor anchor;
    /// The way in which the part first moves, unless it turns.
    Vec3 heading{0.0};
    bool has_rail = false;
};

/// `way` is the place of the choice on its panel. A slider goes out of its face, along it or across it. A hinge swings
/// the flat side of its leaf toward where there is room, or the other way, or does either edgewise. It turns about the
/// edge of its face on that side, so that the leaf lifts clear of all that it was built against.
PartLayout lay_out_part(const Site& block, const FoundPart& part, PartMotion motion, size_t way);

}  // namespace unmoor

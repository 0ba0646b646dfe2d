#pragma once

#include "content/vehicle_part.hpp"

namespace unmoor {

class Members;
struct BlockType;

namespace vehicle_part {
/// The part that every block with a `Thrust` is.
inline constexpr PartKind thrust{"thrust"};
}  // namespace vehicle_part

/// How a block pushes its group with a force of its own. The newtons are the block's `strength`.
struct Thrust {
    enum class Against : u8 { nothing, air, water };

    /// It works only in that, and its speed is measured against that.
    Against against = Against::nothing;
    /// The m/s at which it gives nothing more.
    double top_speed = 110.0;
    /// The ticks from one question to its script to the next, while its group is awake.
    int interval = 5;
};

/// Reads a block's key `thrust`, if it has one, which makes the block that kind of part.
void read_thrust(BlockType& type, Members& members);

}  // namespace unmoor

#pragma once

#include "world/world.hpp"

// Blocks that a trim has lightened are as if hollow, and fill up as the ship floods. So a flooded ship sinks if what it
// is made of does.
namespace unmoor {

/// A component of a lightened group that has compartments, and of its pieces.
struct Soaking {
    static constexpr std::string_view component_name = "soaking";

    /// Of the trim that the rest was noted for.
    double density_scale = 1.0;
    /// m³ of its blocks, or 0 if they would float at their true weight.
    double blocks = 0.0;
    /// m³ of its compartments then, and of the fluid that does it no harm: what it had aboard, and all the room in the
    /// parts that were open to the sea.
    double capacity = 0.0;
    double harmless = 0.0;
    /// How full its blocks are, from 0 to 1.
    double share = 0.0;

    bool is_plausible() const { return share >= 0.0 && share <= 1.0 && blocks >= 0.0 && harmless >= 0.0; }

    UNMOOR_TAGGED(1, density_scale, 2, blocks, 3, capacity, 4, harmless, 5, share)
};

/// Takes a lightened hull, with the fluid in it, to be sound as it is, unless that has been done since it was trimmed.
void note_sound_hull(Group& group);
/// Makes `share` follow the fluid aboard, for one tick.
void soak_blocks(const World& world, Group& group);
/// The share of their volume by which its blocks still lift.
double lift_left_in_blocks(const Group& group);

}  // namespace unmoor

#pragma once

#include "world/site.hpp"

// Setting the blocks of a moving part loose from their base, and putting them back.
namespace unmoor {

struct LoosePart {
    /// The volumes that the block which works the part, and the part itself, are now in.
    VolumeId base{};
    VolumeId part{};
};

/// Makes a group of cells of the block's volume, among which is the one before its face. It is the doing of
/// `block.by`, and counts among their groups.
Result<LoosePart> cut_part_loose(const Site& block, std::span<const Cell> cells);

/// Makes the first end of a joint a part of the second end's volume again, where it lies at a travel of 0. Its blocks
/// keep their data, their riders and their other joints. A refusal changes nothing.
Result<> put_part_back(World& world, const JointRecord& joint, const Agent& by);

}  // namespace unmoor

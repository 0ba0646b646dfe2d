#pragma once

#include "world/site.hpp"

// Setting the blocks of a moving part loose from their base, and putting them back.
namespace unmoor {

struct LoosePart {
    /// The volumes that the block which works the part, and the part itself, are now in.
    VolumeId base{};
    VolumeId part{};
};

/// Among whose groups a part that a block sets loose is to count: those of whoever keeps the block's land or group, or
/// else the agent's. It fails if they have no room for another.
Result<std::string> owner_of_new_part(const Site& block, const Agent& by);
/// Makes it count. One that is cut from a group is claimed only if that is.
void give_part_to(Group& part, const std::string& owner, bool is_ashore);
/// Makes a group of cells of the block's volume, among which is the one before its face. It is the doing of
/// `block.by`, and counts among their groups.
Result<LoosePart> cut_part_loose(const Site& block, std::span<const Cell> cells);

/// Makes the first end of a joint a part of the second end's volume again, where it lies at a travel of 0. Its blocks
/// keep their data, their riders and their other joints. A refusal changes nothing.
Result<> put_part_back(World& world, const JointRecord& joint, const Agent& by);

}  // namespace unmoor

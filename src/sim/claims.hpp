#pragma once

#include "sim/world.hpp"

namespace unmoor {

// Land and ships that are a player's. What changes blocks asks `may_change` first. It is done on behalf of a player, or
// of nobody: a blast is on behalf of whoever lit it, a fire of whoever keeps the place where it burns, and a blow of
// whoever drives or has thrown the group that deals it.

/// For as long as it lives, what happens is that player's doing.
class OnBehalf {
public:
    OnBehalf(World& world, std::string name)
        : world_(world), earlier_(std::exchange(world.acting_for, std::move(name))) {}
    ~OnBehalf() { world_.acting_for = std::move(earlier_); }
    OnBehalf(const OnBehalf&) = delete;
    OnBehalf& operator=(const OnBehalf&) = delete;

private:
    World& world_;
    std::string earlier_;
};

/// Null if the land there is nobody's.
const Claim* claim_at(const World& world, Cell cell);

/// Who answers for what comes from a cell: the owner of a claimed group or of the land. Empty for nobody.
std::string source_of(const World& world, VolumeId volume, Cell cell);

/// Who has lately held or driven a group. Empty for nobody: its owner may not be why it moves.
std::string handler_of(const World& world, const Group& group);

/// Whether whoever is acting may change or use a cell. A group that is not claimed is kept by the land that it is on,
/// though not from its own owner. The error says whose it is.
Result<> check_leave(const World& world, VolumeId volume, Cell cell);
inline bool may_change(const World& world, VolumeId volume, Cell cell) {
    return (volume == VolumeId::world && world.record.claims.empty()) ||
           static_cast<bool>(check_leave(world, volume, cell));
}

/// Whether a fluid that burns must stay out of a cell of the world, since it would come from outside the claim there.
bool keeps_fluid_out(const World& world, Cell cell, FluidId fluid);

Result<> claim_land(World& world, const Player& player, const CellBox& lines);
Result<> claim_group(World& world, const Player& player, Group& group);
/// Each fails unless there is a claim, and it is the player's or they overrule it.
Result<> give_up_land(World& world, const Player& player, Cell cell);
Result<> give_up_group(World& world, const Player& player, Group& group);
Result<> set_trust(World& world, const Trust& trust, bool holds);

/// Fails while the player has as many groups as anyone may, or as many are awake as the world allows.
Result<> check_room_to_assemble(const World& world, const Player& player);
/// For a group that the player has just assembled. One from claimed land stays claimed.
void note_assembled(World& world, Player& player, Group& group);

}  // namespace unmoor

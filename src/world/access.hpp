#pragma once

#include "sim/world.hpp"

// Who may change what. Land, moored ships and groups can be a player's, and whatever changes blocks asks here first.
// It acts on behalf of a player, a creature or nobody: a blast on behalf of whoever lit it, a fire of whoever keeps the
// place where it burns, and a blow of whoever drives or has thrown the group that deals it.
namespace unmoor {

/// For as long as it lives, what happens is the doing of that player, or with an empty name of nobody or a creature.
class OnBehalf {
public:
    OnBehalf(World& world, std::string name, bool by_creature = false)
        : world_(world),
          earlier_(std::exchange(world.acting_for, std::move(name))),
          earlier_by_creature_(std::exchange(world.claims.by_creature, by_creature)) {}
    ~OnBehalf() {
        world_.acting_for = std::move(earlier_);
        world_.claims.by_creature = earlier_by_creature_;
    }
    OnBehalf(const OnBehalf&) = delete;
    OnBehalf& operator=(const OnBehalf&) = delete;

private:
    World& world_;
    std::string earlier_;
    bool earlier_by_creature_;
};

enum class Access : u8 {
    /// Opening, steering, linking, assembling and mooring.
    use,
    /// Breaking by hand.
    dig,
    /// Adding a block or fluid.
    build,
    /// Burning, blasting and ramming.
    harm
};

/// Whether whoever is acting may do that to a cell. The error says whose it is.
Result<> check_access(const World& world, VolumeId volume, Cell cell, Access access);
inline Result<> check_permission(const World& world, VolumeId volume, Cell cell) {
    return check_access(world, volume, cell, Access::use);
}
inline bool may_change(const World& world, VolumeId volume, Cell cell, Access access = Access::use) {
    return world.players.empty() || static_cast<bool>(check_access(world, volume, cell, access));
}
/// Whether whoever is acting may use every cell of a box of the world. The console and scripts may.
Result<> check_box_access(const World& world, const CellBox& box);

/// Null if the land there is nobody's.
const Claim* claim_at(const World& world, Cell cell);
/// Null unless the cell is in the box of a moored ship, or touches it.
const Mooring* mooring_at(const World& world, Cell cell);
/// The owner of the land there, or else of the moored ship. Null for nobody.
const std::string* keeper_at(const World& world, Cell cell);

/// Who answers for what comes from a cell: the owner of a claimed group, of the land or of the moored ship. Empty for
/// nobody.
std::string source_of(const World& world, VolumeId volume, Cell cell);
/// Who has lately held, driven or fired a group. Empty for nobody: its owner may not be why it moves.
std::string handler_of(const World& world, const Group& group);

/// Whether what happens in one cell of the world must leave another as it is, since that is in a claim and this is not.
bool is_across_border(const World& world, Cell from, Cell to);

/// Fails while the player has as many groups as anyone may, or as many are awake as the world allows.
Result<> check_room_to_assemble(const World& world, const Player& player);
/// For a group that the player has just assembled. It is claimed: for the owner of the mooring or the land that it came
/// from, and otherwise for the player.
void note_assembled(World& world, Player& player, Group& group);

}  // namespace unmoor

#pragma once

#include "world/site.hpp"

// What guns fire, and where they find it.
namespace unmoor {

namespace behaviour {
constexpr Behaviour cannon{"cannon"};
constexpr Behaviour ammunition{"ammunition"};
}  // namespace behaviour

/// The figures of an item that has the behaviour `ammunition`. `docs/guns.md` gives their meanings.
struct Ammunition {
    double speed = 0.0;
    double mass = 0.0;
    double damage = 0.0;
    double splinters = 0.0;
    double burst = 0.0;
    double spread = 0.0;
    int pellets = 1;
    int tears = 0;
};

/// None unless the item is ammunition.
std::optional<Ammunition> ammunition_of(const ItemType& item);

/// What a gun would fire next.
struct GunLoad {
    /// None if it has nothing to fire.
    ItemId round{};
    /// The round is a block of the gun's `shot`.
    bool is_block = false;
    /// How many rounds of that kind, and charges of powder, it can reach.
    int rounds = 0;
    int charges = 0;
};

/// Looks in the gun, and then in the chests beside it that the site's agent may open. Blocks count only in the gun, so
/// that nobody's store of iron is fired away. With an empty `wanted`, any kind will do.
GunLoad find_gun_load(const Site& gun, std::string_view wanted);
/// Takes one round and one charge. The load must have both.
void use_up_gun_load(const Site& gun, const GunLoad& load);

}  // namespace unmoor

#include "systems/guns/ammunition.hpp"

#include "model/stacks.hpp"
#include "systems/menus/slots.hpp"

namespace unmoor {
namespace {

/// The gun, and the chests that it draws from.
std::vector<Site> magazines_of(const Site& gun) {
    std::vector<Site> all{gun};
    for (const Face face : all_faces) {
        const Site beside = gun.beside(face);
        if (beside.type().has(Behaviour("storage")) && beside.allows(Access::use)) all.push_back(beside);
    }
    return all;
}

std::span<const ItemStack> magazine_slots(const Site& magazine) {
    const BlockData* data = magazine.find_volume()->data(magazine.cell);
    return data ? std::span<const ItemStack>(data->slots) : std::span<const ItemStack>();
}

}  // namespace

std::optional<Ammunition> ammunition_of(const ItemType& item) {
    if (item.behaviour != behaviour::ammunition) return std::nullopt;
    const auto figure = [&](std::string_view name, double least, double most) {
        return std::clamp(item.figures.find(name)->second, least, most);
    };
    return Ammunition{.speed = figure("speed", 1.0, max_entity_speed / 2.0),
                      .mass = figure("mass", 0.01, 1e5),
                      .damage = figure("damage", 0.0, 1e4),
                      .splinters = figure("splinters", 0.0, 0.25),
                      .burst = figure("burst", 0.0, 8.0),
                      .spread = figure("spread", 0.0, 30.0),
                      .pellets = static_cast<int>(figure("pellets", 1.0, 32.0)),
                      .tears = static_cast<int>(figure("tears", 0.0, 3.0))};
}

GunLoad find_gun_load(const Site& gun, std::string_view wanted) {
    const BlockType& type = gun.type();
    GunLoad load;
    for (const Site& magazine : magazines_of(gun)) {
        const bool is_gun = magazine.cell == gun.cell;
        for (const ItemStack& stack : magazine_slots(magazine)) {
            if (!stack) continue;
            const ItemType& item = gun.content()[stack.item];
            if (stack.item == type.powder) load.charges += stack.count;
            const bool is_block = std::ranges::count(type.shot, item.block) > 0;
            const bool fits = is_block ? is_gun : item.behaviour == behaviour::ammunition;
            if (!fits || (!wanted.empty() && item.name != wanted)) continue;
            if (load.round == ItemId::none) std::tie(load.round, load.is_block) = std::pair(stack.item, is_block);
            if (stack.item == load.round) load.rounds += stack.count;
        }
    }
    return load;
}

void use_up_gun_load(const Site& gun, const GunLoad& load) {
    for (const ItemId item : {load.round, gun.type().powder}) {
        for (Site& magazine : magazines_of(gun)) {
            if (take_from_block(magazine, item, 1)) break;
        }
    }
}

}  // namespace unmoor

#include "world/belongings.hpp"

#include "model/stacks.hpp"
#include "world/actors.hpp"
#include "world/dropped_items.hpp"

namespace unmoor {

namespace {

/// m/s, and the ticks before the thrower gets it back.
constexpr double throw_speed = 6.0;
constexpr int throw_wait = 40;

}  // namespace

void use_up_held(World& world, Actor& player, ItemId remainder) {
    if (player.record.mode == GameMode::creative) return;
    Inventory& inventory = player.record.inventory;
    take(inventory.held(), 1);
    if (remainder == ItemId::none) return;
    ItemStack rest{remainder, 1};
    pour(*world.content, rest, inventory.held());
    pour(*world.content, rest, inventory.slots);
    throw_items(world, player, {&rest, 1});
}

void wear_held(World& world, Actor& player, int uses) {
    if (player.record.mode == GameMode::creative) return;
    wear_down(*world.content, player.record.inventory.held(), uses);
}

void use_lighter(World& world, Actor& player) {
    const bool wears = (*world.content)[player.record.inventory.held().item].durability > 0;
    wears ? wear_held(world, player, 1) : use_up_held(world, player);
}

void throw_items(World& world, const Actor& player, std::span<const ItemStack> stacks) {
    const VolumeId frame = player.record.footing.frame;
    const GridPos hand =
        world.find_volume(frame)->pose().to_grid(eye_above(position_of(world, player)) - Vec3(0, 0.35, 0));
    const Vec3 velocity = player.record.look.direction() * throw_speed + Vec3(0, 2, 0);
    for (const ItemStack& stack : stacks) {
        if (stack) drop_item(world, {frame, hand}, stack, velocity, throw_wait);
    }
}

void throw_held(World& world, Actor& player, bool all) {
    ItemStack& held = player.record.inventory.held();
    const ItemStack thrown = take(held, all ? held.count : 1);
    throw_items(world, player, {&thrown, 1});
}

void pick_item(World& world, Actor& player, ItemId item) {
    Inventory& inventory = player.record.inventory;
    if (!inventory.hold(item) && player.record.mode == GameMode::creative) {
        // What was in the hand stays in the inventory, if there is room.
        if (inventory.add(*world.content, item, 1) > 0) inventory.held() = {item, 1};
        inventory.hold(item);
    }
}

std::optional<ItemId> bucket_of(const Content& content, FluidId fluid) {
    for (size_t id = 1; id < content.item_count(); ++id) {
        const ItemType& item = content[static_cast<ItemId>(id)];
        if (item.use == ItemUse::bucket && item.fluid == fluid) return static_cast<ItemId>(id);
    }
    return std::nullopt;
}

}  // namespace unmoor

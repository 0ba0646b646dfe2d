#include "world/dropped_items.hpp"

#include "world/actors.hpp"

namespace unmoor {

namespace {

/// A scattered item can be picked up after this many ticks. It hops off at up to these m/s sideways, and these upward.
constexpr int pickup_wait = 10;
constexpr double scatter_speed = 1.2;
constexpr double hop_speed = 3.5;

}  // namespace

Actor& drop_item(World& world, const Footing& footing, ItemStack stack, Vec3 velocity, int wait) {
    Actor& item = spawn_entity(world, EntityKind::item, footing, velocity);
    item.record.stack = std::move(stack);
    item.record.wait = wait;
    return item;
}

void scatter_items(World& world, const Footing& footing, std::span<const ItemStack> stacks, Random& random) {
    for (const ItemStack& stack : stacks) {
        if (!stack) continue;
        const double x = (2.0 * random.unit() - 1.0) * scatter_speed;
        const double z = (2.0 * random.unit() - 1.0) * scatter_speed;
        drop_item(world, footing, stack, {x, hop_speed, z}, pickup_wait);
    }
}

}  // namespace unmoor

#include "systems/actions/shooting.hpp"

#include "model/stacks.hpp"
#include "systems/projectiles/projectiles.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// A weaker shot is not let go.
constexpr double least_power = 0.1;

ItemStack* find_ammunition(const Content& content, Inventory& inventory) {
    const auto found = std::ranges::find_if(inventory.slots, [&](const ItemStack& stack) {
        return content[stack.item].projectile && content[stack.item].use == ItemUse::none;
    });
    return found == inventory.slots.end() ? nullptr : &*found;
}

/// A player in creative mode needs none of their own.
std::optional<EntityKind> any_ammunition(const Content& content) {
    for (size_t id = 1; id < content.item_count(); ++id) {
        const ItemType& item = content[static_cast<ItemId>(id)];
        if (item.projectile && item.use == ItemUse::none) return item.projectile;
    }
    return std::nullopt;
}

}  // namespace

Result<> shoot_held(World& world, Actor& player, int ticks) {
    const Content& content = *world.content;
    Inventory& inventory = player.record.inventory;
    const ItemUse use = content[inventory.held().item].use;
    const bool creative = player.record.mode == GameMode::creative;
    const double drawn =
        use == ItemUse::light ? 1.0 : std::min(1.0, static_cast<double>(ticks) / vital_rules.drawing_ticks);
    const double power = (drawn * drawn + 2.0 * drawn) / 3.0;
    if (power < least_power) return fail("it was not drawn");

    ItemStack* ammunition = use == ItemUse::bow ? find_ammunition(content, inventory) : &inventory.held();
    const std::optional<EntityKind> kind = ammunition ? content[ammunition->item].projectile
                                           : creative ? any_ammunition(content)
                                                      : std::nullopt;
    if (!kind || use == ItemUse::none) {
        if (use == ItemUse::bow) tell(world, player, "You have no arrows");
        return fail("there is nothing to shoot");
    }
    UNMOOR_TRY(world.emit(BeforeUseItem{player}).answer);
    Actor& shot = launch_projectile(world, *kind, player.record.footing.frame, eye_above(position_of(world, player)),
                                    player.record.look.direction() * (content[*kind].ballistics.speed * power));
    set_shooter(world, shot, player);
    if (creative || !ammunition) return {};
    shot.record.stack = take(*ammunition, 1);
    wear_down(content, use == ItemUse::bow ? inventory.held() : shot.record.stack, 1);
    return {};
}

}  // namespace unmoor

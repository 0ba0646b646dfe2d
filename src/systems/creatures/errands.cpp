#include "systems/creatures/errands.hpp"

#include "model/dig.hpp"
#include "systems/actions/hands.hpp"
#include "systems/creatures/moves.hpp"
#include "systems/creatures/senses.hpp"
#include "systems/items/items.hpp"
#include "systems/menus/menus.hpp"
#include "systems/vehicles/seats.hpp"
#include "world/actors.hpp"

namespace unmoor {
namespace {

/// Whether it is done; none while it digs on.
std::optional<bool> dig_on_errand(World& world, Actor& creature, const Site& block) {
    const std::optional<int> ticks = dig_ticks(block.type(), block.content()[creature.record.inventory.held().item]);
    if (!creature.get<Hands>().digging) begin_digging(world, creature, block.volume, block.cell);
    const std::optional<Hands::Digging> digging = creature.get<Hands>().digging;
    if (!ticks || !digging) return false;
    if (world.record.tick - digging->since < static_cast<u64>(*ticks)) return std::nullopt;
    return static_cast<bool>(finish_digging(world, creature, block.volume, block.cell));
}

/// Whether it could be done; none if it takes longer.
std::optional<bool> do_errand(World& world, Actor& creature, const MoveOrder& order) {
    if (order.kind == MoveKind::pick_up) {
        gather_items_near(world, creature);
        const Actor* item = world.entities.get(order.target);
        if (item && item->record.wait > 0) return std::nullopt;
        return item == nullptr;
    }
    Site block(world, order.volume, cell_of(order.place), creature.agent());
    if (order.kind == MoveKind::dig) return dig_on_errand(world, creature, block);
    if (order.kind == MoveKind::take_seat) {
        if (is_passenger_seat(world, block.volume, block.cell) || block.allows(Access::use)) take_seat(block, creature);
        return creature.record.seat == block.cell && creature.record.footing.frame == block.volume;
    }
    const std::optional<Click> click = click_on(world, creature, block.volume, block.cell);
    return click && click_block(world, creature, block.volume, *click, false);
}

}  // namespace

void run_errands(World& world) {
    auto& errands = world.get<Errands>();
    for (const ActorId id : std::exchange(errands.gatherers, {})) {
        // One that has been killed since has dropped its things already.
        Actor* creature = world.entities.get(id);
        if (creature && creature->active()) gather_items_near(world, *creature);
    }
    for (const ActorId id : std::exchange(errands.due, {})) {
        Actor* creature = world.entities.get(id);
        if (!creature || !creature->active()) continue;
        const MoveOrder order = creature->get<CreatureMove>().order;
        const std::optional<bool> is_done = do_errand(world, *creature, order);
        // It has no use for the screen that a block has opened.
        creature->erase<OpenMenu>();
        entity_changed(*creature);
        if (is_done) end_move(world, *creature, *is_done ? MoveFailure::none : MoveFailure::refused);
    }
}

}  // namespace unmoor

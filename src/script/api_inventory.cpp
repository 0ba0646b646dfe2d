#include "model/stacks.hpp"
#include "script/api.hpp"
#include "script/stack_tables.hpp"
#include "systems/menus/slots.hpp"
#include "world/behaviours.hpp"
#include "world/edit.hpp"
#include "world/site.hpp"

namespace unmoor::lua {
namespace {

/// `self`: a copy of the slots of a block, or of a player if the handle has a name.
class InventorySelf {
public:
    explicit InventorySelf(const Call& call)
        : handle_(self_of(call, inventory_type)),
          stage_(stage_of(call, handle_)),
          in_callback_(scene_of(call).lua.is_in_callback()) {
        if (handle_.name[0] == 0) {
            slots = block.emplace(container_at(stage_.world(), static_cast<VolumeId>(handle_.id), handle_.cell))
                        .data()
                        .slots;
        } else {
            slots.assign(carried().begin(), carried().end());
        }
    }

    const Content& content() const { return *stage_.world().content; }
    ItemStack& slot(const Value& number) { return slots[number.integer(1, std::ssize(slots)) - 1]; }

    /// Throws unless that slot could hold the stack.
    void check(size_t index, const ItemStack& stack) const {
        if (!stack) return;
        const ItemType& item = content()[stack.item];
        if (!block && is_armour() && (!item.armour || raw(item.armour->slot) != index)) {
            throw ScriptError(text("{} is not worn in armour slot {}", item.name, index + 1));
        }
        if (block && stack.count > 1 && has_any(block->world, block->type(), &BlockBehaviour::shows_items)) {
            throw ScriptError(text("a slot of the {} takes a single item", block->type().name));
        }
    }
    bool is_armour() const { return !block && handle_.id == armour_inventory; }

    int store() {
        if (block) {
            store_slots(*block, std::move(slots));
            return 0;
        }
        std::ranges::copy(slots, carried().begin());
        Stage::Puppet* puppet = stage_.find_puppet(handle_.name.data());
        if (puppet && puppet->latency_ms == 0 && !in_callback_) must(stage_.catch_up(*puppet));
        return 0;
    }

    std::optional<Site> block;
    std::vector<ItemStack> slots;

private:
    std::span<ItemStack> carried() const {
        Inventory& inventory = stage_.world().players.at(handle_.name.data()).record.inventory;
        return is_armour() ? std::span<ItemStack>(inventory.armour) : std::span<ItemStack>(inventory.slots);
    }

    const Handle& handle_;
    Stage& stage_;
    bool in_callback_;
};

/// The slots that a lot may go into.
std::span<ItemStack> slots_for_lot(InventorySelf& self, const ItemLot& lot) {
    if (!self.is_armour()) return self.slots;
    const std::optional<Armour>& armour = self.content()[lot.one.item].armour;
    return armour ? std::span(self.slots).subspan(raw(armour->slot), 1) : std::span<ItemStack>();
}

int add(Call& call) {
    InventorySelf self(call);
    const ItemLot lot = lot_of(call, self.content(), call.arg(2, "item"), call.arg(3, "n"));
    if (self.block) {
        must(add_to_block(*self.block, lot.one.item, lot.amount, lot.one));
        return 0;
    }
    if (const int left = pour_lot(self.content(), lot, slots_for_lot(self, lot)); left > 0) {
        throw ScriptError(text("there is room for only {}", lot.amount - left));
    }
    return self.store();
}

int take_items(Call& call) {
    InventorySelf self(call);
    const ItemId item = item_of(self.content(), call.arg(2, "item"));
    const int amount = amount_of(call.arg(3, "n"));
    if (self.block) {
        must(take_from_block(*self.block, item, amount));
        return 0;
    }
    if (const int taken = take_from(self.slots, item, amount); taken < amount) {
        throw ScriptError(text("there are only {} of {}", taken, self.content()[item].name));
    }
    return self.store();
}

int count_items(Call& call) {
    const InventorySelf self(call);
    return call.give(count_in(self.slots, item_of(self.content(), call.arg(2, "item"))));
}

int room_for_items(Call& call) {
    InventorySelf self(call);
    ItemLot lot = lot_of(call, self.content(), call.arg(2, "item"), {call.state(), 0, "n"});
    lot.amount = INT32_MAX;
    return call.give(lot.amount - pour_lot(self.content(), lot, slots_for_lot(self, lot)));
}

int inventory_size(Call& call) {
    return call.give(static_cast<i64>(InventorySelf(call).slots.size()));
}

int stack_in_slot(Call& call) {
    InventorySelf self(call);
    return give_stack(call, self.content(), self.slot(call.arg(2, "slot")));
}

int set_stack_in_slot(Call& call) {
    InventorySelf self(call);
    ItemStack& slot = self.slot(call.arg(2, "slot"));
    slot = stack_of(call, self.content(), call.arg(3, "stack"));
    self.check(static_cast<size_t>(&slot - self.slots.data()), slot);
    return self.store();
}

int all_stacks(Call& call) {
    const InventorySelf self(call);
    return give_stacks(call, self.content(), self.slots);
}

int set_all_stacks(Call& call) {
    InventorySelf self(call);
    const Value stacks = call.arg(2, "stacks");
    const auto size = static_cast<int>(self.slots.size());
    if (stacks.item(size + 1).given()) throw ScriptError(text("there are only {} slots", size));
    for (int index = 0; index < size; ++index) {
        self.slots[index] = stack_of(call, self.content(), stacks.item(index + 1));
        self.check(index, self.slots[index]);
    }
    return self.store();
}

int clear_stacks(Call& call) {
    InventorySelf self(call);
    std::ranges::fill(self.slots, ItemStack());
    return self.store();
}

}  // namespace

Site container_at(World& world, VolumeId volume, Cell cell) {
    must(readable(world, volume, CellBox::at(cell)));
    const Site site(world, volume, cell);
    if (slot_count(site.world, site.type()) == 0) throw ScriptError(text("{} holds no items", site.type().name));
    return site;
}

std::span<const Function> inventory_methods() {
    static constexpr Function functions[]{
        {"add", add},
        {"take", take_items},
        {"count", count_items},
        {"room_for", room_for_items},
        {"size", inventory_size},
        {"stack", stack_in_slot},
        {"set_stack", set_stack_in_slot},
        {"stacks", all_stacks},
        {"set_stacks", set_all_stacks},
        {"clear", clear_stacks},
    };
    return functions;
}

}  // namespace unmoor::lua

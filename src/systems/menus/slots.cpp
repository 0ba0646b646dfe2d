#include "systems/menus/slots.hpp"

#include "model/stacks.hpp"
#include "systems/menus/menus.hpp"
#include "world/behaviours.hpp"

namespace unmoor {

std::vector<SlotRange> filters_of_block(const Site& site) {
    const std::optional<MenuKind> kind = menu_of(site.world, site.type());
    if (!kind) return {};
    return block_filters_of(*std::as_const(site.world.registry).get<ScreenRegistry>()[*kind].form);
}

void store_slots(Site& site, std::vector<ItemStack> slots) {
    BlockData data = site.data();
    data.slots = std::move(slots);
    site.store(std::move(data));
    if (has_any(site.world, site.type(), &BlockBehaviour::works_on_items)) site.schedule(1);
}

Result<> add_to_block(Site& site, ItemId item, int amount, const ItemStack& like) {
    std::vector<ItemStack> slots = site.data().slots;
    const std::vector<SlotRange> filters = filters_of_block(site);
    const int most = has_any(site.world, site.type(), &BlockBehaviour::shows_items) ? 1 : 255;
    for (int added = 0; added < amount; ++added) {
        ItemStack one{item, 1, like.wear, like.data};
        const auto free = std::ranges::find(slots, ItemStack());
        put_in_block(site.content(), filters,
                     most > 1 ? std::span(slots) : std::span(free, free == slots.end() ? 0 : 1), one);
        if (one) return fail("the {} has room for only {}", site.type().name, added);
    }
    store_slots(site, std::move(slots));
    return {};
}

Result<> take_from_block(Site& site, ItemId item, int amount) {
    std::vector<ItemStack> slots = site.data().slots;
    if (const int taken = take_from(slots, item, amount); taken < amount) {
        return fail("the {} holds only {}", site.type().name, taken);
    }
    store_slots(site, std::move(slots));
    return {};
}

}  // namespace unmoor

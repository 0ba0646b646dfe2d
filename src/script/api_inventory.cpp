#include "model/stacks.hpp"
#include "script/api.hpp"
#include "systems/menus/slots.hpp"
#include "world/behaviours.hpp"
#include "world/edit.hpp"
#include "world/site.hpp"

namespace unmoor::lua {
namespace {

Site site_of(const Call& call) {
    const Handle& handle = self_of(call, inventory_type);
    return container_at(stage_of(call, handle).world(), static_cast<VolumeId>(handle.id), handle.cell);
}

int add(Call& call) {
    Site site = site_of(call);
    const ItemId item = item_of(site.content(), call.arg(2, "item"));
    must(add_to_block(site, item, amount_of(call.arg(3, "n"))));
    return 0;
}

int take_items(Call& call) {
    Site site = site_of(call);
    const ItemId item = item_of(site.content(), call.arg(2, "item"));
    must(take_from_block(site, item, amount_of(call.arg(3, "n"))));
    return 0;
}

int count_items(Call& call) {
    const Site site = site_of(call);
    return call.give(count_in(site.data().slots, item_of(site.content(), call.arg(2, "item"))));
}

}  // namespace

Site container_at(World& world, VolumeId volume, Cell cell) {
    must(readable(world, volume, CellBox::at(cell)));
    const Site site(world, volume, cell);
    if (slot_count(site.world, site.type()) == 0) throw ScriptError(text("{} holds no items", site.type().name));
    return site;
}

std::span<const Function> inventory_methods() {
    static constexpr Function functions[]{{"add", add}, {"take", take_items}, {"count", count_items}};
    return functions;
}

}  // namespace unmoor::lua

#include "systems/cooking/cooking.hpp"

#include "model/base_forms.hpp"
#include "model/crafting.hpp"
#include "model/stacks.hpp"
#include "systems/fire/state.hpp"
#include "systems/menus/menus.hpp"
#include "systems/menus/slots.hpp"
#include "systems/weather/settling.hpp"
#include "world/belongings.hpp"
#include "world/drops.hpp"
#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

namespace {

/// A campfire takes this many times as long as a furnace, and is looked at this often.
constexpr int campfire_slowness = 3;
constexpr int campfire_step = 10;
constexpr int campfire_slots = 4;
constexpr int full_cauldron = 3;

/// What the input would become, if the output has room for it.
const Smelting* next_job(const Content& content, std::span<const ItemStack> slots) {
    const Smelting* job = find_smelting(content, slots[furnace_slot::input].item);
    return job && room_on(content, slots[furnace_slot::output], job->makes) == job->makes.count ? job : nullptr;
}

bool holds_water(const Content& content, const ItemType& item) {
    return item.use == ItemUse::bucket && item.fluid != FluidId::none && content[item.fluid].damage == 0;
}

void run_furnace(Site& site) {
    const Content& content = site.content();
    BlockData data = site.data();
    FurnaceTimers timers = FurnaceTimers::of(data);
    const Smelting* job = next_job(content, data.slots);
    if (ItemStack& fuel = data.slots[furnace_slot::fuel]; job && timers.fuel_left <= 0 && content[fuel.item].fuel > 0) {
        const ItemType& burnt = content[take(fuel, 1).item];
        timers.fuel_left = timers.fuel_total = burnt.fuel;
        ItemStack rest = burnt.remainder == ItemId::none ? ItemStack() : ItemStack{burnt.remainder, 1};
        pour(content, rest, fuel);
        spill(site, {&rest, 1});
    }
    const bool lit = timers.fuel_left > 0;
    timers.cooked = lit && job ? timers.cooked + 1 : 0;
    if (job && timers.cooked >= job->ticks) {
        ItemStack made = job->makes;
        take(data.slots[furnace_slot::input], 1);
        pour(content, made, data.slots[furnace_slot::output]);
        timers.cooked = 0;
    }
    data.timers.clear();
    if (lit) {
        data.timers = {timers.fuel_left - 1, timers.fuel_total, timers.cooked};
        data.due = site.world.record.tick + 1;
    }
    site.store(std::move(data));
    site.set("lit", lit ? "true" : "false");
}

void run_campfire(Site& site) {
    if (site.property("lit") == "false") return;
    BlockData data = site.data();
    data.timers.resize(data.slots.size());
    std::vector<ItemStack> done;
    for (size_t slot = 0; slot < data.slots.size(); ++slot) {
        const Smelting* job = find_smelting(site.content(), data.slots[slot].item);
        data.timers[slot] = job ? data.timers[slot] + campfire_step : 0;
        if (!job || data.timers[slot] <= job->ticks * campfire_slowness) continue;
        done.push_back(job->makes);
        take(data.slots[slot], 1);
        data.timers[slot] = 0;
    }
    if (std::ranges::any_of(data.timers, [](i32 ticks) { return ticks > 0; })) {
        data.due = site.world.record.tick + campfire_step;
    } else {
        data.timers.clear();
    }
    site.store(std::move(data));
    Site above = site.beside(Face::up);
    spill(above, done);
}

bool tend_campfire(Site& site, Actor& player) {
    const Content& content = site.content();
    const ItemId held = player.record.inventory.held().item;
    const ItemType& item = content[held];
    if (item.use == ItemUse::light && site.set("lit", "true")) {
        site.schedule(1);
        use_lighter(site.world, player);
        return true;
    }
    if ((item.tool == Tool::shovel || holds_water(content, item)) && site.set("lit", "false")) {
        item.tool == Tool::shovel ? wear_held(site.world, player, 1) : use_up_held(site.world, player, item.remainder);
        return true;
    }
    const Smelting* job = find_smelting(content, held);
    if (!job || !content[job->makes.item].food || !add_to_block(site, held, 1, player.record.inventory.held())) {
        return false;
    }
    use_up_held(site.world, player);
    return true;
}

bool use_cauldron(Site& site, Actor& player) {
    const Content& content = site.content();
    const ItemType& item = content[player.record.inventory.held().item];
    if (holds_water(content, item)) {
        if (site.set("level", full_cauldron)) use_up_held(site.world, player, item.remainder);
        return true;
    }
    const std::optional<ItemId> filled = bucket_of(content, content.sea().id());
    if (item.use != ItemUse::bucket || item.fluid != FluidId::none || !filled) return false;
    if (site.number("level") == full_cauldron && site.set("level", 0)) use_up_held(site.world, player, *filled);
    return true;
}

void describe_furnace(const World& world, const Actor& player, Form& form) {
    const auto& menu = player.get<OpenMenu>();
    const BlockData* data = world.find_volume(menu.volume)->data(menu.cell);
    const FurnaceTimers timers = data ? FurnaceTimers::of(*data) : FurnaceTimers();
    const bool has_slots = data && !data->slots.empty();
    const Smelting* job = has_slots ? find_smelting(*world.content, data->slots[furnace_slot::input].item) : nullptr;
    form.find("fuel")->value = static_cast<double>(timers.fuel_left) / std::max(1, timers.fuel_total);
    form.find("progress")->value = job ? static_cast<double>(timers.cooked) / job->ticks : 0.0;
}

}  // namespace

void install_cooking(Registry& registry) {
    registry.behaviours[Behaviour("furnace")] = {.scheduled_tick = run_furnace,
                                                 .use = open_menu,
                                                 .slots = furnace_slot::count,
                                                 .holds_items = true,
                                                 .works_on_items = true,
                                                 .screen = screen::furnace};
    registry.behaviours[behaviour::campfire] = {.scheduled_tick = run_campfire,
                                                .use = tend_campfire,
                                                .slots = campfire_slots,
                                                .holds_items = true,
                                                .works_on_items = true,
                                                .shows_items = true};
    registry.behaviours[behaviour::cauldron] = {.use = use_cauldron};
    registry.get<ScreenRegistry>().all[screen::furnace] = Screen(furnace_form(), describe_furnace);
}

}  // namespace unmoor

#include "sim/players/menus.hpp"

#include "model/crafting.hpp"
#include "sim/behaviours/cooking.hpp"
#include "sim/behaviours/table.hpp"
#include "sim/blocks/slots.hpp"
#include "sim/claims.hpp"
#include "sim/players/belongings.hpp"
#include "sim/players/helm.hpp"
#include "sim/players/players.hpp"

namespace unmoor {

namespace {

template <class Move>
void operate(World& world, Player& player, Move move) {
    Site site(world, player.menu.volume, player.menu.cell);
    const bool holds_items = player.menu.kind == MenuKind::storage || player.menu.kind == MenuKind::furnace;
    std::vector<ItemStack> slots = holds_items ? site.data().slots : std::vector<ItemStack>();
    Menu menu(*world.content, player.menu.kind, player.record.inventory, slots);
    move(menu);
    if (holds_items) store_slots(site, slots);
    throw_items(world, player, menu.thrown());
    player.record.statistics.add(Statistic::items_crafted, menu.crafted());
    world.unsaved.players.insert(player.record.name);
}

}  // namespace

bool open_menu(Site& site, Player& player) {
    const std::optional<MenuKind> kind = menu_of(site.type());
    if (!kind) return false;
    close_menu(site.world, player);
    player.menu = {*kind, site.volume, site.cell, site.content()[site.state()].block, ++player.menus_opened};
    return true;
}

void close_menu(World& world, Player& player) {
    player.menu = {};
    operate(world, player, [](Menu& menu) { menu.close(); });
}

void review_menu(World& world, Player& player) {
    const OpenMenu& menu = player.menu;
    if (menu.kind == MenuKind::inventory) return;
    const StateId state = Site(world, menu.volume, menu.cell).state();
    if ((*world.content)[state].block != menu.block || !can_reach(world, player, menu.volume, menu.cell)) {
        close_menu(world, player);
    }
}

void click_slot(World& world, Player& player, const SlotClick& click) {
    review_menu(world, player);
    operate(world, player, [&](Menu& menu) { menu.click(click); });
}

void fill_grid(World& world, Player& player, const Recipe& recipe, bool all) {
    review_menu(world, player);
    operate(world, player, [&](Menu& menu) { menu.fill_grid(recipe, all); });
}

void write_sign(World& world, Player& player, const std::string& words) {
    review_menu(world, player);
    if (player.menu.kind != MenuKind::sign) return;
    if (!may_change(world, player.menu.volume, player.menu.cell, Access::build)) return;
    Site site(world, player.menu.volume, player.menu.cell);
    BlockData data = site.data();
    data.text = words;
    site.store(std::move(data));
}

MenuView view_of_menu(const World& world, const Player& player) {
    const OpenMenu& menu = player.menu;
    const Volume* volume = world.find_volume(menu.volume);
    if (menu.kind == MenuKind::inventory || !volume) return {};
    const Content& content = *world.content;
    const BlockData data = volume->data(menu.cell) ? *volume->data(menu.cell) : BlockData();
    MenuView view{menu.kind, menu.serial, menu.block, data.slots, data.text};
    view.quiet = menu.quiet;
    view.slots.resize(std::max<size_t>(view.slots.size(), slot_count(content[menu.block])));
    if (menu.kind == MenuKind::helm) describe_helm(world, player, view);
    if (menu.kind != MenuKind::furnace) return view;
    const FurnaceTimers timers = FurnaceTimers::of(data);
    const Smelting* job = find_smelting(content, view.slots[furnace_slot::input].item);
    view.fuel = static_cast<float>(timers.fuel_left) / static_cast<float>(std::max(1, timers.fuel_total));
    view.progress = job ? static_cast<float>(timers.cooked) / static_cast<float>(job->ticks) : 0.0F;
    return view;
}

}  // namespace unmoor

#include "systems/menus/menus.hpp"

#include "model/crafting.hpp"
#include "systems/menus/slots.hpp"
#include "world/access.hpp"
#include "world/behaviours.hpp"
#include "world/belongings.hpp"
#include "world/events.hpp"
#include "world/players.hpp"

namespace unmoor {

namespace {

template <class Move>
void operate(World& world, Actor& player, Move move) {
    Site site(world, player.get<OpenMenu>().volume, player.get<OpenMenu>().cell);
    const MenuLayout layout = world.registry.get<Screens>()[player.get<OpenMenu>().kind].layout;
    const bool holds_items = layout.holds_items;
    std::vector<ItemStack> slots = holds_items ? site.data().slots : std::vector<ItemStack>();
    Menu menu(*world.content, layout, player.record.inventory, slots);
    move(menu);
    if (holds_items) store_slots(site, slots);
    throw_items(world, player, menu.thrown());
    player.record.statistics.add(Statistic::items_crafted, menu.crafted());
}

void move_open_menus(World& world, const BlocksRelocated& event) {
    for (Actor& player : world.online_players()) {
        auto& menu = player.get<OpenMenu>();
        if (event.is_abandoned || menu.kind == screen::inventory || menu.volume != event.move.from ||
            (event.takes && !event.takes(menu.cell))) {
            continue;
        }
        menu.volume = event.move.to;
        menu.cell = event.move.apply(menu.cell);
    }
}

}  // namespace

bool open_menu(Site& site, Actor& player) {
    const std::optional<MenuKind> kind = menu_of(site.world, site.type());
    if (!kind) return false;
    close_menu(site.world, player);
    player.get<OpenMenu>() = {*kind, site.volume, site.cell, site.content()[site.state()].block,
                              player.get<OpenMenu>().serial + 1};
    return true;
}

void close_menu(World& world, Actor& player) {
    player.get<OpenMenu>() = {.serial = player.get<OpenMenu>().serial};
    operate(world, player, [](Menu& menu) { menu.close(); });
}

void review_menu(World& world, Actor& player) {
    const OpenMenu& menu = player.get<OpenMenu>();
    if (menu.kind == screen::inventory) return;
    const StateId state = Site(world, menu.volume, menu.cell).state();
    if ((*world.content)[state].block != menu.block || !can_reach(world, player, menu.volume, menu.cell)) {
        close_menu(world, player);
    }
}

void click_slot(World& world, Actor& player, const SlotClick& click) {
    review_menu(world, player);
    operate(world, player, [&](Menu& menu) { menu.click(click); });
}

void fill_grid(World& world, Actor& player, const Recipe& recipe, bool all) {
    review_menu(world, player);
    operate(world, player, [&](Menu& menu) { menu.fill_grid(recipe, all); });
}

void write_sign(World& world, Actor& player, const std::string& words) {
    review_menu(world, player);
    if (player.get<OpenMenu>().kind != screen::sign) return;
    if (!may_change(world, player.agent(), player.get<OpenMenu>().volume, player.get<OpenMenu>().cell, Access::build)) {
        return;
    }
    Site site(world, player.get<OpenMenu>().volume, player.get<OpenMenu>().cell);
    BlockData data = site.data();
    data.text = words;
    site.store(std::move(data));
}

MenuView view_of_menu(const World& world, const Actor& player) {
    const OpenMenu& menu = player.get<OpenMenu>();
    const Volume* volume = world.find_volume(menu.volume);
    if (menu.kind == screen::inventory || !volume) return {};
    const Content& content = *world.content;
    const BlockData data = volume->data(menu.cell) ? *volume->data(menu.cell) : BlockData();
    MenuView view{menu.kind, menu.serial, menu.block, data.slots, data.text};
    view.quiet = menu.quiet;
    view.slots.resize(std::max<size_t>(view.slots.size(), slot_count(world, content[menu.block])));
    const Screen shown = world.registry.get<Screens>()[menu.kind];
    view.grid_side = shown.layout.grid_side;
    if (shown.describe) shown.describe(world, player, view);
    return view;
}

void install_menus(Registry& registry) {
    auto& screens = registry.get<Screens>().all;
    screens[screen::inventory] = {inventory_layout};
    screens[screen::workbench] = {workbench_layout};
    screens[screen::storage] = {storage_layout};
    registry.behaviours[behaviour::sign] = {.use = open_menu, .screen = screen::sign};
    registry.behaviours[Behaviour("workbench")] = {.use = open_menu, .screen = screen::workbench};
    registry.behaviours[Behaviour("storage")] = {.use = open_menu, .holds_items = true, .screen = screen::storage};
    registry.every_tick(Phase::players, "review_menus", [](World& world) {
        for (Actor& player : world.online_players()) {
            if (player.active()) review_menu(world, player);
        }
    });
    registry.listen<BlocksRelocated>(move_open_menus);
    registry.listen<PlayerLeaving>([](World& world, PlayerLeaving& event) { close_menu(world, event.player); });
    registry.listen<ActorDied>([](World& world, ActorDied& event) {
        if (event.actor.is_player()) close_menu(world, event.actor);
    });
}

}  // namespace unmoor

#include "systems/menus/menus.hpp"

#include "base/unicode.hpp"
#include "model/base_forms.hpp"
#include "model/crafting.hpp"
#include "systems/menus/gestures.hpp"
#include "systems/menus/hud_board.hpp"
#include "systems/menus/slots.hpp"
#include "world/access.hpp"
#include "world/behaviours.hpp"
#include "world/belongings.hpp"
#include "world/events.hpp"
#include "world/players.hpp"

namespace unmoor {

namespace {

/// A client sends one answer a tick for a slider that is dragged, and a few at once after a stall.
constexpr u64 answers_per_tick = 2;
constexpr u64 saved_answers = 64;

/// A component of an actor. Each answer moves `spent_until` on by one, on a clock that gains `answers_per_tick`.
struct AnswerRate {
    u64 spent_until = 0;
};

template <class Move>
void operate(World& world, Actor& player, Move move) {
    const OpenMenu& open = player.get<OpenMenu>();
    Site site(world, open.volume, open.cell);
    const std::shared_ptr<const Form> form = form_of(world, player);
    MenuLayout layout = layout_of(*form);
    if (open.has_block()) layout.block_filters = filters_of_block(site);
    Inventory& inventory = player.record.inventory;
    const Inventory inventory_before = inventory;
    const std::vector<ItemStack> before = open.has_block() ? site.data().slots : std::vector<ItemStack>();
    std::vector<ItemStack> slots = before;
    Menu menu(*world.content, layout, inventory, slots);
    move(menu, OpenSlots{*world.content, layout, inventory, slots});
    if (slots != before) store_slots(site, slots);
    throw_items(world, player, menu.thrown());
    player.record.statistics.add(Statistic::items_crafted, menu.crafted());
    if (open.kind == screen::inventory) return;
    for_each_shown(*form, [&](const Widget& widget, bool /*is_enabled*/) {
        if (widget.type == WidgetType::slots && !std::ranges::equal(slots_shown_by(widget, inventory_before, before),
                                                                    slots_shown_by(widget, inventory, slots))) {
            world.emit(FormAnswered{player, widget});
        }
    });
}

void begin_menu(World& world, Actor& player, OpenMenu menu) {
    close_menu(world, player);
    menu.serial = player.get<OpenMenu>().serial + 1;
    player.get<OpenMenu>() = std::move(menu);
    world.emit(FormOpened{player});
}

void describe_sign(const World& world, const Actor& player, Form& form) {
    const auto& menu = player.get<OpenMenu>();
    const BlockData* data = world.find_volume(menu.volume)->data(menu.cell);
    form.find("text")->words = data ? utf8_prefix(data->text, form_limits.text_bytes) : "";
}

void move_open_menus(World& world, const BlocksRelocated& event) {
    for (Actor& player : world.online_players()) {
        auto& menu = player.get<OpenMenu>();
        if (event.is_abandoned || !menu.has_block() || menu.volume != event.move.from ||
            (event.takes && !event.takes(menu.cell))) {
            continue;
        }
        menu.volume = event.move.to;
        menu.cell = event.move.apply(menu.cell);
    }
}

}  // namespace

const Screen& ScreenRegistry::operator[](MenuKind kind) const {
    static const Screen empty{Form()};
    const auto found = all.find(kind);
    return found == all.end() ? empty : found->second;
}

bool open_menu(Site& site, Actor& player) {
    const std::optional<MenuKind> kind = menu_of(site.world, site.type());
    if (!kind) return false;
    begin_menu(site.world, player, {*kind, site.volume, site.cell, site.content()[site.state()].block});
    return true;
}

void open_form(World& world, Actor& player, std::shared_ptr<const Form> form, const Site* site, MenuKind kind) {
    OpenMenu menu{kind};
    if (site) menu = {kind, site->volume, site->cell, site->content()[site->state()].block};
    menu.is_free = !site;
    menu.form = std::move(form);
    begin_menu(world, player, std::move(menu));
}

void close_menu(World& world, Actor& player) {
    if (player.get<OpenMenu>().kind != screen::inventory) world.emit(FormClosing{player});
    player.get<OpenMenu>() = {.serial = player.get<OpenMenu>().serial};
    operate(world, player, [](Menu& menu, const OpenSlots& /*slots*/) { menu.close(); });
}

void review_menu(World& world, Actor& player) {
    const OpenMenu& menu = player.get<OpenMenu>();
    if (!menu.has_block()) return;
    const StateId state = Site(world, menu.volume, menu.cell).state();
    if ((*world.content)[state].block != menu.block || !can_reach(world, player, menu.volume, menu.cell)) {
        close_menu(world, player);
    }
}

void click_slot(World& world, Actor& player, const SlotClick& click) {
    review_menu(world, player);
    operate(world, player, [&](Menu& menu, const OpenSlots& /*slots*/) { menu.click(click); });
}

void move_slots(World& world, Actor& player, const SlotGesture& gesture) {
    review_menu(world, player);
    operate(world, player, [&](Menu& /*menu*/, const OpenSlots& slots) { slots.apply(gesture); });
}

void fill_grid(World& world, Actor& player, const Recipe& recipe, bool all) {
    review_menu(world, player);
    operate(world, player, [&](Menu& menu, const OpenSlots& /*slots*/) { menu.fill_grid(recipe, all); });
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

Result<> answer_form(World& world, Actor& player, const FormAnswer& answer) {
    u64& spent_until = player.get<AnswerRate>().spent_until;
    const u64 now = world.record.tick * answers_per_tick;
    if (spent_until >= now + saved_answers) return fail("the answers come too fast");
    spent_until = std::max(spent_until, now) + 1;

    review_menu(world, player);
    auto& menu = player.get<OpenMenu>();
    if (!player.active() || menu.kind == screen::inventory || menu.serial != answer.serial) {
        return fail("that form is not open");
    }
    if (menu.has_block()) UNMOOR_TRY(check_access(world, player.agent(), menu.volume, menu.cell));
    const std::shared_ptr<const Form> shown = form_of(world, player);
    UNMOOR_LET(widget, answered(*shown, answer));
    if (widget != *shown->find(answer.id)) {
        auto changed = std::make_shared<Form>(*shown);
        *changed->find(answer.id) = widget;
        menu.form = std::move(changed);
    }
    world.emit(FormAnswered{player, widget, answer.is_press});
    if (answer.is_press && widget.closes && menu.serial == answer.serial) close_menu(world, player);
    return {};
}

std::shared_ptr<const Form> form_of(const World& world, const Actor& player) {
    const OpenMenu& menu = player.get<OpenMenu>();
    const ScreenRegistry& screens = world.registry.get<ScreenRegistry>();
    if (menu.has_block() && !world.find_volume(menu.volume)) return screens[screen::inventory].form;
    const Screen& shown = screens[menu.kind];
    const std::shared_ptr<const Form>& form = menu.form ? menu.form : shown.form;
    if (!shown.describe) return form;
    auto described = std::make_shared<Form>(*form);
    shown.describe(world, player, *described);
    return described;
}

MenuView view_of_menu(const World& world, const Actor& player) {
    const OpenMenu& menu = player.get<OpenMenu>();
    const Volume* volume = world.find_volume(menu.volume);
    if (menu.kind == screen::inventory || !volume) return {};
    const Form& form = *(menu.form ? menu.form : world.registry.get<ScreenRegistry>()[menu.kind].form);
    MenuView view{menu.kind, menu.serial, menu.block, {}, menu.quiet, grid_side_of(form)};
    if (menu.is_free) return view;
    view.slots.resize(slot_count(world, (*world.content)[menu.block]));
    const BlockData* data = volume->data(menu.cell);
    if (!data) return view;
    view.slots.resize(std::max(view.slots.size(), data->slots.size()));
    // What is in the slots that the form does not show stays the block's secret.
    for_each_shown(form, [&](const Widget& widget, bool /*is_enabled*/) {
        if (widget.type != WidgetType::slots || widget.area != SlotArea::block) return;
        const size_t end = widget.count == 0 ? data->slots.size() : widget.first + widget.count;
        for (size_t slot = widget.first; slot < std::min(end, data->slots.size()); ++slot) {
            view.slots[slot] = data->slots[slot];
        }
    });
    return view;
}

void install_menus(Registry& registry) {
    auto& screens = registry.get<ScreenRegistry>().all;
    screens[screen::inventory] = Screen(inventory_form());
    screens[screen::workbench] = Screen(workbench_form());
    screens[screen::storage] = Screen(storage_form());
    screens[screen::sign] = Screen(sign_form(), describe_sign);
    registry.listen<FormAnswered>([](World& world, FormAnswered& event) {
        if (event.player.get<OpenMenu>().kind != screen::sign || event.widget.type != WidgetType::field) return;
        write_sign(world, event.player, event.widget.words);
    });
    install_hud_boards(registry);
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

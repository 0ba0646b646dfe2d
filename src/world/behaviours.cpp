#include "sim/behaviours/table.hpp"

#include "sim/behaviours/callbacks.hpp"
#include "sim/blast/cannon.hpp"
#include "sim/fire/flames.hpp"
#include "sim/joints/machines.hpp"
#include "sim/mods.hpp"
#include "sim/players/helm.hpp"
#include "sim/players/menus.hpp"
#include "sim/players/sleep.hpp"
#include "sim/vehicles/fitting.hpp"
#include "sim/vehicles/seats.hpp"

namespace unmoor {

namespace {

/// Any of these may be null.
struct Callbacks {
    bool (*random_tick)(Site&) = nullptr;
    /// Without one, a block that has a random tick is restless until that says otherwise.
    bool (*restless)(const Site&) = nullptr;
    void (*scheduled_tick)(Site&) = nullptr;
    /// It may schedule a tick, and changes no cell.
    void (*neighbour_change)(Site&, Face) = nullptr;
    void (*arrival)(Site&) = nullptr;
    bool (*use)(Site&, Player&) = nullptr;
    bool (*fertilise)(Site&) = nullptr;
    void (*drop)(const Site&, std::vector<ItemStack>&) = nullptr;
    int slots = 0;
    std::optional<MenuKind> menu;
};

void add_contents(const Site& site, std::vector<ItemStack>& stacks) {
    std::ranges::copy_if(site.data().slots, std::back_inserter(stacks), &ItemStack::count);
}

constexpr auto table = [] {
    std::array<Callbacks, behaviour_names.size()> rows{};
    rows[raw(Behaviour::crop)] = {.random_tick = grow_crop, .restless = is_unripe, .fertilise = hasten_crop};
    rows[raw(Behaviour::stalk)] = {.random_tick = grow_stalk, .restless = can_grow_taller};
    rows[raw(Behaviour::farmland)] = {.random_tick = soak_farmland};
    rows[raw(Behaviour::sapling)] = {.random_tick = grow_sapling, .fertilise = hasten_sapling};
    rows[raw(Behaviour::leaves)] = {.scheduled_tick = decay_leaves, .neighbour_change = loosen_leaves};
    rows[raw(Behaviour::soil)] = {.random_tick = spread_turf, .restless = can_green};
    rows[raw(Behaviour::turf)] = {.random_tick = smother_turf, .restless = is_smothered};
    rows[raw(Behaviour::melts)] = {.random_tick = melt_ice};
    rows[raw(Behaviour::thaws)] = {.random_tick = thaw_snow};
    rows[raw(Behaviour::ages)] = {.random_tick = oxidise};
    rows[raw(Behaviour::falls)] = {.scheduled_tick = fall,
                                   .neighbour_change = [](Site& site, Face /*side*/) { test_footing(site); },
                                   .arrival = test_footing};
    rows[raw(Behaviour::bed)] = {.use = lie_down};
    rows[raw(Behaviour::sign)] = {.use = open_menu, .menu = MenuKind::sign};
    rows[raw(Behaviour::workbench)] = {.use = open_menu, .menu = MenuKind::workbench};
    rows[raw(Behaviour::storage)] = {.use = open_menu, .drop = add_contents, .menu = MenuKind::storage};
    rows[raw(Behaviour::furnace)] = {.scheduled_tick = run_furnace,
                                     .use = open_menu,
                                     .drop = add_contents,
                                     .slots = furnace_slot::count,
                                     .menu = MenuKind::furnace};
    rows[raw(Behaviour::campfire)] = {
        .scheduled_tick = run_campfire, .use = tend_campfire, .drop = add_contents, .slots = campfire_slots};
    rows[raw(Behaviour::helm)] = {.use = take_helm, .menu = MenuKind::helm};
    rows[raw(Behaviour::seat)] = {.use = take_seat};
    rows[raw(Behaviour::gear)] = {.arrival = stow_gear};
    rows[raw(Behaviour::bearing)] = {.use = use_bearing};
    rows[raw(Behaviour::winch)] = {.use = use_winch};
    rows[raw(Behaviour::anchor)] = {.scheduled_tick = watch_anchor, .use = use_anchor};
    rows[raw(Behaviour::pump)] = {.scheduled_tick = run_pump, .use = switch_pump};
    rows[raw(Behaviour::cauldron)] = {.use = use_cauldron};
    rows[raw(Behaviour::fire)] = {.random_tick =
                                      [](Site& site) {
                                          tend_flame(site);
                                          return false;
                                      },
                                  .restless = [](const Site& site) { return site.data().due == 0; },
                                  .arrival = tend_flame};
    rows[raw(Behaviour::cannon)] = {
        .use = open_menu, .drop = add_contents, .slots = cannon_slots, .menu = MenuKind::storage};
    rows[raw(Behaviour::scripted_use)] = {.use = [](Site& site, Player& player) {
        tell_mods(site, Happening::What::block_used, player.record.name);
        return true;
    }};
    rows[raw(Behaviour::scripted_change)] = {
        .scheduled_tick = [](Site& site) { tell_mods(site, Happening::What::scheduled_tick); },
        .neighbour_change = [](Site& site, Face /*side*/) { tell_mods(site, Happening::What::block_changed); },
        .arrival = [](Site& site) { tell_mods(site, Happening::What::block_changed); }};
    rows[raw(Behaviour::scripted_growth)] = {.random_tick = [](Site& site) {
        tell_mods(site, Happening::What::random_tick);
        return true;
    }};
    return rows;
}();

/// Calls `visit` with each row of the block's behaviours, for as long as it is still that block. Whether any gave true.
template <class Visit>
bool for_each_row(const Site& site, Visit visit) {
    const BlockType& type = site.type();
    bool any = false;
    for (const Behaviour behaviour : type.behaviours) {
        if (behaviour == type.behaviours.front() || &site.type() == &type) any |= visit(table[raw(behaviour)]);
    }
    return any;
}

template <class Callback, class Place, class... Args>
void notify(Callback Callbacks::* which, Place& site, Args&... args) {
    for_each_row(site, [&](const Callbacks& row) {
        if (row.*which) (row.*which)(site, args...);
        return false;
    });
}

template <class Callback>
bool has_any(const BlockType& type, Callback Callbacks::* which) {
    return std::ranges::any_of(type.behaviours, [&](Behaviour each) { return table[raw(each)].*which != nullptr; });
}

}  // namespace

bool has_random_tick(const BlockType& type) {
    return has_any(type, &Callbacks::random_tick);
}

bool is_restless(const Site& site) {
    return for_each_row(site,
                        [&](const Callbacks& row) { return row.random_tick && (!row.restless || row.restless(site)); });
}

bool on_random_tick(Site& site) {
    return for_each_row(site, [&](const Callbacks& row) {
        return row.random_tick && (!row.restless || row.restless(site)) && row.random_tick(site);
    });
}

bool has_scheduled_tick(const BlockType& type) {
    return has_any(type, &Callbacks::scheduled_tick);
}

void on_scheduled_tick(Site& site) {
    notify(&Callbacks::scheduled_tick, site);
}

void on_neighbour_changed(Site& site, Face side) {
    notify(&Callbacks::neighbour_change, site, side);
}

void on_arrival(Site& site) {
    notify(&Callbacks::arrival, site);
}

bool cares_for_arrival(const BlockType& type) {
    return has_any(type, &Callbacks::arrival);
}

bool on_used(Site& site, Player& player) {
    return for_each_row(site, [&](const Callbacks& row) { return row.use && row.use(site, player); });
}

bool on_fertilise(Site& site) {
    return for_each_row(site, [&](const Callbacks& row) { return row.fertilise && row.fertilise(site); });
}

void on_drop(const Site& site, std::vector<ItemStack>& stacks) {
    // Two behaviours that both hold items hold the same ones.
    bool done = false;
    for_each_row(site, [&](const Callbacks& row) {
        if (row.drop && !(row.drop == add_contents && std::exchange(done, true))) row.drop(site, stacks);
        return false;
    });
}

int slot_count(const BlockType& type) {
    int slots = type.slots;
    for (const Behaviour behaviour : type.behaviours) slots = std::max(slots, table[raw(behaviour)].slots);
    return slots;
}

std::optional<MenuKind> menu_of(const BlockType& type) {
    for (const Behaviour behaviour : type.behaviours) {
        if (table[raw(behaviour)].menu) return table[raw(behaviour)].menu;
    }
    return std::nullopt;
}

}  // namespace unmoor

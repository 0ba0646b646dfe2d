#include "systems/power/firebox.hpp"

#include "model/firebox_glow.hpp"
#include "model/stacks.hpp"
#include "systems/devices/panel.hpp"
#include "systems/devices/wires.hpp"
#include "systems/menus/menus.hpp"
#include "systems/menus/slots.hpp"
#include "systems/power/power.hpp"
#include "world/drops.hpp"

namespace unmoor {
namespace {

struct FireboxRules {
    int slots = 3;
    /// For each tick that an item burns in a furnace. A coal then gives 400 kW for 40 s.
    double joules_per_fuel_tick = 10'000.0;
    /// From chests it takes only what burns as long as coal, unless it is set to burn the cargo's planks and tools too.
    int least_chest_fuel = 1600;
    /// Ashore, it takes from chests within so many blocks.
    int chest_reach = 3;
    u64 search_ticks = 20;
};
constexpr FireboxRules firebox_rules;
constexpr MenuKind firebox_screen{"firebox"};

/// A slot of a block.
struct FuelPlace {
    VolumeId volume{};
    Cell cell;
    size_t slot = 0;
};

/// A chest, and the ticks for which the best of its items burns.
struct FuelChest {
    VolumeId volume{};
    Cell cell;
    int best = 0;
};

/// The chests of a machine that hold fuel.
struct MachineFuel {
    std::vector<FuelChest> aboard;
    bool is_ashore = false;
};

/// A component of the world, by which a machine is searched once in a tick however many engines it has.
struct FuelSurveys {
    u64 tick = 0;
    std::map<VolumeId, std::shared_ptr<const MachineFuel>> by_volume;
};

void list_fuel_chests(const World& world, VolumeId id, const CellBox& box, std::vector<FuelChest>& chests) {
    const Volume& volume = *world.find_volume(id);
    const auto first = std::ssize(chests);
    for (const Cell cell : volume.cells_with_data(box)) {
        if (!volume.content()[volume.block(cell)].type->has(Behaviour("storage"))) continue;
        int best = 0;
        for (const ItemStack& stack : volume.data(cell)->slots) {
            if (stack) best = std::max<int>(best, volume.content()[stack.item].fuel);
        }
        if (best > 0) chests.push_back({id, cell, best});
    }
    std::ranges::sort(chests.begin() + first, chests.end(), {}, &FuelChest::cell);
}

const MachineFuel& fuel_of_machine(World& world, VolumeId volume) {
    auto& surveys = world.get<FuelSurveys>();
    if (std::exchange(surveys.tick, world.record.tick) != world.record.tick) surveys.by_volume.clear();
    if (const auto known = surveys.by_volume.find(volume); known != surveys.by_volume.end()) return *known->second;
    const auto fuel = std::make_shared<MachineFuel>();
    for (const VolumeId id : jointed_volumes(world, volume)) {
        fuel->is_ashore |= id == VolumeId::world;
        if (id == VolumeId::world) continue;
        list_fuel_chests(world, id, world.find_volume(id)->bounds(), fuel->aboard);
        surveys.by_volume[id] = fuel;
    }
    return *(surveys.by_volume[volume] = fuel);
}

std::optional<FuelPlace> fuel_in_block(const Volume& volume, VolumeId id, Cell cell, int least) {
    const BlockData* data = volume.data(cell);
    for (size_t slot = 0; data && slot < data->slots.size(); ++slot) {
        if (data->slots[slot] && volume.content()[data->slots[slot].item].fuel >= least) return {{id, cell, slot}};
    }
    return std::nullopt;
}

std::optional<FuelPlace> fuel_in_chests(const Site& firebox) {
    const World& world = firebox.world;
    const std::optional<Device> device = Device::find(firebox);
    const std::string_view takes = device ? device->words("refill") : "coal";
    if (takes == "nothing") return std::nullopt;
    const Agent by = device ? device->site().by : Agent{keeper_of(world, firebox.volume, firebox.cell)};
    const int least = takes == "any" ? 1 : firebox_rules.least_chest_fuel;
    const MachineFuel& machine = fuel_of_machine(firebox.world, firebox.volume);
    std::vector<FuelChest> ashore;
    if (machine.is_ashore) {
        const CellBox near = CellBox::at(cell_of(firebox.center())).grown(firebox_rules.chest_reach);
        list_fuel_chests(world, VolumeId::world, near, ashore);
    }
    for (const std::span<const FuelChest> chests : {std::span<const FuelChest>(ashore), std::span(machine.aboard)}) {
        for (const auto& [id, cell, best] : chests) {
            const Volume* volume = best >= least ? world.find_volume(id) : nullptr;
            const auto found = volume ? fuel_in_block(*volume, id, cell, least) : std::nullopt;
            const bool is_aboard_with_it = id == firebox.volume && id != VolumeId::world;
            if (found && (is_aboard_with_it || may_change(world, by, id, cell))) return found;
        }
    }
    return std::nullopt;
}

std::optional<FuelPlace> next_fuel(const Site& firebox, const SourceState& state) {
    if (const auto own = fuel_in_block(*firebox.find_volume(), firebox.volume, firebox.cell, 1)) return own;
    return firebox.world.record.tick < state.dry_until ? std::nullopt : fuel_in_chests(firebox);
}

/// Burns one item. What is left of it, such as a bucket, stays where it was.
void kindle_next_fuel(const Site& firebox, SourceState& state) {
    const std::optional<FuelPlace> place = next_fuel(firebox, state);
    if (!place) {
        const u64 now = firebox.world.record.tick;
        if (now >= state.dry_until) state.dry_until = now + firebox_rules.search_ticks;
        return;
    }
    Site holder(firebox.world, place->volume, place->cell);
    std::vector<ItemStack> slots = holder.data().slots;
    const ItemType& burnt = holder.content()[take(slots[place->slot], 1).item];
    state.kindled = burnt.fuel * firebox_rules.joules_per_fuel_tick;
    state.stored += state.kindled;
    ItemStack rest = burnt.remainder == ItemId::none ? ItemStack() : ItemStack{burnt.remainder, 1};
    if (rest) pour(holder.content(), rest, std::span(slots));
    store_slots(holder, std::move(slots));
    if (rest) spill(holder, {&rest, 1});
}

void update_firebox(Device& device) {
    Site site = device.site();
    const SourceState state = source_state_at(site);
    const bool works = keep_source_updated(device, state);
    const double load = std::min(1.0, state.given / rating_of(site.type()));
    int items = 0;
    for (const ItemStack& stack : site.data().slots) items += site.content()[stack.item].fuel > 0 ? stack.count : 0;
    device.set_output("load", std::round(load * 100.0) / 100.0);
    device.set_output("fuel", items);
    const auto steps = static_cast<u8>(works ? 1 + std::lround(load * (FireboxGlow::full - 1)) : 0);
    const bool is_burner = site.type().has(behaviour::burner);
    site.put(FireboxGlow{steps, steps > 0 && is_burner});
    // An airship that hangs asleep must come down once its burner is put out.
    if (const Group* group = std::as_const(site.world).find_group(site.volume);
        group && is_burner && group->record.asleep && device.value("on") <= 0.0) {
        site.world.space.wake(group->body);
    }
    site.set("lit", works ? "true" : "false");
}

std::string firebox_status(const World& world, const Volume& volume, Cell cell) {
    const SourceState state = source_state_at(world, volume, cell);
    const double rating = rating_of(*volume.content()[volume.block(cell)].type);
    const double energy = fuel_energy_in(world, volume, cell);
    const std::string load = text("Gives {:.0f} of {:.0f} kW", state.given / 1000.0, rating / 1000.0);
    if (!needs_power(world)) return load + "\nIt needs no fuel in this world";
    if (energy <= 0.0) return "It has no fuel: put in anything that a furnace burns";
    return load + "\n" + text("Fuel for {:.1f} minutes at full load", energy / rating / 60.0);
}

Form firebox_form() {
    using enum WidgetType;
    return {.widgets = {{.type = row, .align = Alignment::centre},
                        {.type = bar, .depth = 1, .id = "fire", .style = BarStyle::flame},
                        {.type = slots, .depth = 1, .id = "fuel", .count = firebox_rules.slots, .filter = {{"#fuel"}}},
                        {.type = button, .depth = 1, .id = "settings", .text = "Settings"},
                        {.type = label, .id = "status", .align = Alignment::centre},
                        {.type = inventory}}};
}

void describe_firebox_screen(const World& world, const Actor& player, Form& form) {
    const auto& menu = player.get<OpenMenu>();
    const Volume& volume = *world.find_volume(menu.volume);
    const SourceState state = source_state_at(world, volume, menu.cell);
    const double left = std::clamp(state.stored / std::max(state.kindled, 1.0), 0.0, 1.0);
    form.find("fire")->value = std::round(left * 50.0) / 50.0;
    form.find("status")->text = firebox_status(world, volume, menu.cell);
}

void answer_firebox_screen(World& world, FormAnswered& event) {
    const auto& menu = event.player.get<OpenMenu>();
    if (menu.kind != firebox_screen || event.widget.id != "settings") return;
    Site site(world, menu.volume, menu.cell, event.player.agent());
    open_panel(site, event.player);
}

DeviceKind firebox_kind() {
    DeviceKind kind = switched_source_kind();
    kind.outputs = {{"load", "Load (0 to 1)"}, {"fuel", "Items of fuel"}};
    kind.settings.push_back(
        {.name = "refill",
         .title = "When empty, it takes from chests",
         .type = DeviceSetting::Type::choice,
         .choices = {{"coal", "Coal, and what burns longer"}, {"any", "Anything that burns"}, {"nothing", "Nothing"}}});
    kind.update = update_firebox;
    kind.describe = [](const Device& device, Form& form) {
        form.widgets.push_back({.type = WidgetType::label,
                                .id = "status",
                                .text = firebox_status(device.world, *device.site().find_volume(), device.cell()),
                                .width = panel_width});
    };
    return kind;
}

}  // namespace

bool can_burn(const Site& firebox, const SourceState& state) {
    return !needs_power(firebox.world) || state.stored > 0.0 || next_fuel(firebox, state);
}

void burn_fuel(Site& firebox, SourceState& state, double watts) {
    state.given = watts;
    if (!needs_power(firebox.world)) return;
    state.stored -= watts * tick_seconds;
    if (state.stored <= 0.0) kindle_next_fuel(firebox, state);
}

double fuel_energy_in(const World& world, const Volume& volume, Cell cell) {
    double joules = std::max(0.0, source_state_at(world, volume, cell).stored);
    if (const BlockData* data = volume.data(cell)) {
        for (const ItemStack& stack : data->slots) {
            joules += firebox_rules.joules_per_fuel_tick * volume.content()[stack.item].fuel * stack.count;
        }
    }
    return joules;
}

std::optional<double> fire_burners(World& world, VolumeId group, double watts) {
    std::optional<double> most;
    std::vector<std::pair<Site, SourceState>> burning;
    for (const VolumeId id : jointed_volumes(world, group)) {
        if (id == VolumeId::world) continue;
        for (const Cell cell : sources_aboard(world, id)) {
            Site burner(world, id, cell);
            if (source_kind_of(burner.type()) != SourceKind::burner) continue;
            most = most.value_or(0.0);
            if (!is_switched_on(burner)) continue;
            if (SourceState state = source_state_at(burner); can_burn(burner, state)) {
                most = most.value_or(0.0) + rating_of(burner.type());
                burning.emplace_back(burner, state);
            } else if (world.record.tick >= state.dry_until) {
                burn_fuel(burner, state, 0.0);
                settle_source(burner, state);
            }
        }
    }
    if (watts <= 0.0) return most;
    for (auto& [burner, state] : burning) {
        burn_fuel(burner, state, rating_of(burner.type()) * std::min(1.0, watts / most.value_or(1.0)));
        settle_source(burner, state);
    }
    return most;
}

void install_fireboxes(Registry& registry) {
    registry.add_component<FireboxGlow>();
    for (const Behaviour name : {behaviour::engine, behaviour::burner}) {
        registry.behaviours[name] = {.scheduled_tick = [](Site& site) { wake_device(site); },
                                     .use = open_menu,
                                     .slots = firebox_rules.slots,
                                     .holds_items = true,
                                     .works_on_items = true,
                                     .screen = firebox_screen};
        add_device_kind(registry, name, firebox_kind());
    }
    registry.get<ScreenRegistry>().all[firebox_screen] = Screen(firebox_form(), describe_firebox_screen);
    registry.listen<FormAnswered>(answer_firebox_screen);
}

}  // namespace unmoor

#include "systems/tools/hoppers.hpp"

#include "content/belt.hpp"
#include "systems/devices/panel.hpp"
#include "systems/tools/belts.hpp"
#include "systems/tools/containers.hpp"
#include "systems/tools/warrant.hpp"
#include "world/actors.hpp"
#include "world/item_events.hpp"

namespace unmoor {
namespace {

/// So many of one player's hoppers and belts have a turn in one beat.
constexpr int carriers_per_beat = 512;
constexpr double longest_hopper_filter = 400.0;

struct HopperTurn {
    Site site;
    Warrant warrant;
    /// It has moved an item, or waits for something that no event announces, such as the end of a claim.
    bool stays_awake = false;
};

void pull_into_hopper(HopperTurn& turn, ItemExchange& exchange) {
    const std::optional<FacedBlock> source = container_facing(turn.site, Face::up);
    if (!source) return;
    turn.stays_awake |= !turn.warrant.permits(source->site.volume, source->site.cell, Access::use) ||
                        exchange.pass(source->site, {turn.site, Face::up});
}

void push_from_hopper(HopperTurn& turn, ItemExchange& exchange) {
    const Site& hopper = turn.site;
    if (std::ranges::none_of(hopper.data().slots, &ItemStack::count)) return;
    const std::optional<FacedBlock> target = block_facing(hopper, facing_of(hopper.content(), hopper.state()));
    const bool is_belt = target && target->site.type().has(behaviour::belt);
    if (!target || (!is_belt && !is_container(target->site))) return;
    if (!turn.warrant.permits_giving(target->site.volume, target->site.cell)) {
        turn.stays_awake = true;
    } else {
        turn.stays_awake |= is_belt ? load_belt(target->site, hopper, exchange) : exchange.pass(hopper, *target);
    }
}

void run_carriers(World& world) {
    if (world.record.tick % hopper_beat != 0) return;
    ShiftBudget budget(carriers_per_beat);
    std::map<u64, HopperTurn> hoppers;
    std::map<u64, Device> belts;
    for (const Device& device : take_shift(world, ToolShift::carriers)) {
        const Site site = device.site();
        if (!budget.has_room(site.by)) {
            queue_tool(site, ToolShift::carriers);
            continue;
        }
        budget.spend(site.by, 1);
        if (site.type().has(behaviour::belt)) {
            belts.emplace(seniority_of(device), device);
        } else if (site.type().has(behaviour::hopper) && !device.is_on("locked")) {
            hoppers.emplace(seniority_of(device), HopperTurn{site, Warrant(device)});
        }
    }
    // All pull before any pushes, so that a hopper with a filter gets its items from a line that runs over it.
    ItemExchange exchange;
    for (HopperTurn& turn : hoppers | std::views::values) pull_into_hopper(turn, exchange);
    for (HopperTurn& turn : hoppers | std::views::values) push_from_hopper(turn, exchange);
    for (const Device& belt : belts | std::views::values) {
        (feed_belt(belt, exchange) ? queue_tool : rest_tool)(belt.site(), ToolShift::carriers);
    }
    for (const HopperTurn& turn : hoppers | std::views::values) {
        (turn.stays_awake ? queue_tool : rest_tool)(turn.site, ToolShift::carriers);
    }
    exchange.commit(world);
    for (const Device& belt : belts | std::views::values) fit_belt(belt.site());
}

/// A hopper takes what lies in it, and in the cell above it unless that is on something tall.
void catch_in_hopper(World& world, const DroppedItemOffered& event) {
    ActorRecord& item = event.item.record;
    const WorldPos feet = position_of(world, event.item);
    for (const auto& [id, volume] : event.volumes) {
        Cell cell = cell_of(volume->pose().to_grid(feet) + Vec3(0, 0.01, 0));
        const BlockState& there = volume->content()[volume->block(cell)];
        if (!there.type->has(behaviour::hopper)) {
            if (there.collides() && there.geometry->extent.max.y > 0.5F) continue;
            --cell.y;
            if (!volume->content()[volume->block(cell)].type->has(behaviour::hopper)) continue;
        }
        const std::optional<Device> hopper = Device::at({world, id, cell});
        if (!hopper || hopper->is_on("locked") ||
            !Warrant(*hopper).permits(item.footing.frame, cell_of(item.footing.feet), Access::use)) {
            continue;
        }
        const u8 before = item.stack.count;
        put_into({hopper->site(), Face::up}, item.stack);
        if (item.stack.count != before) entity_changed(event.item);
    }
}

/// What holds a hopper back, if anything does.
std::string trouble_of_hopper(const Device& hopper) {
    const Site site = hopper.site();
    if (hopper.is_on("locked")) return "A signal locks it";
    for (const std::string& name : filter_names(hopper.words("filter"))) {
        if (!is_filter_name(site.content(), name)) return text("There is no item called {}", printable(name));
    }
    const Warrant warrant(hopper);
    const std::optional<FacedBlock> source = container_facing(site, Face::up);
    if (source && !warrant.permits(source->site.volume, source->site.cell, Access::use)) {
        return "A claim keeps it from the container above";
    }
    const std::optional<FacedBlock> target = block_facing(site, facing_of(site.content(), site.state()));
    if (!target || (!is_container(target->site) && !target->site.type().has(behaviour::belt))) {
        return "It points at no container or belt";
    }
    return warrant.permits_giving(target->site.volume, target->site.cell) ? ""
                                                                          : "A claim keeps it from what it points at";
}

void describe_hopper(const Device& hopper, Form& form) {
    form.widgets.push_back(
        {.type = WidgetType::button, .id = "sample", .text = "Take only what it holds now", .width = panel_width});
    form.widgets.push_back(
        {.type = WidgetType::label, .id = "state", .text = trouble_of_hopper(hopper), .width = panel_width});
}

void sample_hopper_filter(Device& hopper, Actor& player, const Widget& /*widget*/, bool /*is_press*/) {
    std::set<std::string> names;
    for (const ItemStack& stack : hopper.site().data().slots) {
        if (stack) names.insert((*hopper.world.content)[stack.item].name);
    }
    std::string words;
    for (const std::string& name : names) (words += words.empty() ? "" : ", ") += name;
    if (hopper.configure("filter", words) && hopper.configure("except", 0.0)) hopper.adopt(player.agent());
}

void queue_hopper(Site& hopper) {
    queue_tool(hopper, ToolShift::carriers);
}

}  // namespace

void install_hoppers(Registry& registry) {
    using Type = DeviceSetting::Type;
    // The right click is left to its storage.
    registry.behaviours[behaviour::hopper] = {.scheduled_tick = queue_hopper,
                                              .neighbour_change = [](Site& hopper, Face) { queue_hopper(hopper); },
                                              .use = [](Site&, Actor&) { return false; },
                                              .works_on_items = true};
    add_device_kind(registry, behaviour::hopper,
                    {.inputs = {{"locked", "Locked"}},
                     .settings = {{.name = "filter",
                                   .title = "Takes only these items",
                                   .type = Type::words,
                                   .most = longest_hopper_filter,
                                   .tooltip = "Names with commas between them, such as: coal, iron ingot, #planks"},
                                  {.name = "except", .title = "Take all but these instead", .type = Type::toggle}},
                     .update = [](Device& hopper) { queue_tool(hopper.site(), ToolShift::carriers); },
                     .describe = describe_hopper,
                     .answer = sample_hopper_filter});
    registry.every_tick(Phase::control, "run_carriers", run_carriers);
    registry.listen<DroppedItemOffered>(catch_in_hopper);
    // This starts a hopper that has never had a turn, and so is not among those that rest.
    registry.listen<BlockItemsChanged>([](World&, BlockItemsChanged& event) {
        for (const Face face : all_faces) {
            if (Site beside = event.block.beside(face); beside.type().has(behaviour::hopper)) queue_hopper(beside);
        }
    });
}

}  // namespace unmoor

#include "systems/tools/watch.hpp"

#include "content/belt.hpp"
#include "systems/devices/network.hpp"
#include "world/block_ticks.hpp"
#include "world/item_events.hpp"

namespace unmoor {
namespace {

/// No tool reaches further (m) from its middle.
constexpr double watched_reach = 2.0;

enum class WatchTicket : u64 {};

/// A component of the world.
struct ToolWatch {
    struct Sleeper {
        ToolPlace place;
        ToolShift shift{};
    };

    /// By shift. An entry may be out of date.
    std::array<std::set<ToolPlace>, raw(ToolShift::carriers) + 1> queued;
    /// Tools that have been loaded or moved, and may be devices.
    std::vector<ToolPlace> arrivals;

    std::map<WatchTicket, Sleeper> sleepers;
    std::map<ToolPlace, WatchTicket> tickets;
    /// In the world's frame, which holds since a sleeper wakes when its group moves.
    SpatialIndex<WatchTicket, 3> index;
    u64 last_ticket = 0;
};

void wake_sleeper(ToolWatch& watch, WatchTicket ticket) {
    const ToolWatch::Sleeper sleeper = watch.sleepers.extract(ticket).mapped();
    watch.tickets.erase(sleeper.place);
    watch.index.remove(ticket);
    watch.queued[raw(sleeper.shift)].insert(sleeper.place);
}

void wake_tools_in(ToolWatch& watch, const WorldBounds& box) {
    for (const WatchTicket ticket : watch.index.near(box)) wake_sleeper(watch, ticket);
}

void wake_tools_near(World& world, VolumeId id, const CellBox& box) {
    auto& watch = world.get<ToolWatch>();
    if (watch.sleepers.empty()) return;
    if (const Volume* volume = world.find_volume(id)) wake_tools_in(watch, volume->pose().to_world(bounds_of(box)));
}

/// Those aboard, and those that it may touch.
void wake_tools_around_group(World& world, VolumeId id) {
    auto& watch = world.get<ToolWatch>();
    if (watch.sleepers.empty()) return;
    const ToolPlace first{id, {INT32_MIN, 0, 0}};
    for (auto each = watch.tickets.lower_bound(first); each != watch.tickets.end() && each->first.first == id;) {
        wake_sleeper(watch, (each++)->second);
    }
    if (const Group* group = std::as_const(world).find_group(id)) wake_tools_in(watch, group->grid.world_bounds());
}

void note_tool_arrivals(World& world, VolumeId id, std::span<const Cell> cells) {
    const Volume& volume = *world.find_volume(id);
    for (const Cell cell : cells) {
        const BlockType& type = *volume.content()[volume.block(cell)].type;
        if (is_cutter(type) || type.has(behaviour::hopper) || type.has(behaviour::belt)) {
            world.get<ToolWatch>().arrivals.emplace_back(id, cell);
        }
    }
}

void wake_stirred_tools(World& world) {
    auto& watch = world.get<ToolWatch>();
    for (const auto& [volume, cell] : std::exchange(watch.arrivals, {})) {
        // A hopper from before there were devices is none, and holds still until something changes at it.
        if (const Site block(world, volume, cell); Device::find(block)) {
            queue_tool(block, is_cutter(block.type()) ? ToolShift::cutters : ToolShift::carriers);
        }
    }
    if (watch.sleepers.empty()) return;
    for (const VolumeId id : world.moved) wake_tools_around_group(world, id);
}

}  // namespace

void show_running(Site block, bool runs) {
    if (block.get<ToolRunning>().runs != runs) block.put(ToolRunning{runs});
}

bool is_cutter(const BlockType& type) {
    return type.has(behaviour::drill) || type.has(behaviour::saw) || type.has(behaviour::harvester);
}

void queue_tool(const Site& block, ToolShift shift) {
    block.world.get<ToolWatch>().queued[raw(shift)].emplace(block.volume, block.cell);
}

void rest_tool(const Site& block, ToolShift shift) {
    if (!block.find_volume()) return;
    auto& watch = block.world.get<ToolWatch>();
    const ToolPlace place{block.volume, block.cell};
    const auto [entry, is_new] = watch.tickets.try_emplace(place);
    if (is_new) entry->second = static_cast<WatchTicket>(++watch.last_ticket);
    watch.sleepers[entry->second] = {place, shift};
    const WorldPos middle = block.center();
    watch.index.place(entry->second, WorldBounds{middle, middle}.grown(watched_reach));
}

std::vector<Device> take_shift(World& world, ToolShift shift) {
    std::map<u64, Device> shuffled;
    for (const auto& [volume, cell] : std::exchange(world.get<ToolWatch>().queued[raw(shift)], {})) {
        const Site block(world, volume, cell);
        const std::optional<Device> device = Device::at(block);
        if (!device) continue;
        if (volume == VolumeId::world && !is_ready_to_tick(block)) {
            queue_tool(block, shift);
        } else {
            shuffled.emplace(keyed(world.random_key(), seniority_of(*device)), *device);
        }
    }
    const auto devices = shuffled | std::views::values;
    return {devices.begin(), devices.end()};
}

u64 seniority_of(const Device& device) {
    return raw(device.node().setup.id);
}

void install_tool_watch(Registry& registry) {
    registry.add_component<ToolRunning>();
    registry.every_tick(Phase::control, "wake_tools", wake_stirred_tools);
    registry.listen<CellsChanged>(
        [](World& world, CellsChanged& event) { wake_tools_near(world, event.volume, event.box); });
    registry.listen<BlockItemsChanged>([](World& world, BlockItemsChanged& event) {
        wake_tools_near(world, event.block.volume, CellBox::at(event.block.cell));
    });
    registry.listen<BlockDataArrived>(
        [](World& world, BlockDataArrived& event) { note_tool_arrivals(world, event.volume, event.cells); });
    registry.listen<SectionLoaded>([](World& world, SectionLoaded& event) {
        note_tool_arrivals(world, VolumeId::world, world.terrain.cells_with_data(cells_of(event.pos)));
        wake_tools_near(world, VolumeId::world, cells_of(event.pos));
    });
    registry.listen<SectionUnloaded>([](World& world, SectionUnloaded& event) {
        auto& watch = world.get<ToolWatch>();
        if (watch.sleepers.empty()) return;
        // Only its own wake, to be forgotten. Its neighbours would ask for it again.
        const CellBox box = cells_of(event.pos);
        for (const WatchTicket ticket : watch.index.near(in_world(bounds_of(box)))) {
            const ToolPlace place = watch.sleepers.at(ticket).place;
            if (place.first == VolumeId::world && box.contains(place.second)) wake_sleeper(watch, ticket);
        }
    });
    registry.listen<GroupAdded>([](World& world, GroupAdded& event) { wake_tools_around_group(world, event.group); });
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { wake_tools_around_group(world, event.group); });
    registry.listen<GroupTeleported>(
        [](World& world, GroupTeleported& event) { wake_tools_around_group(world, event.group.record.id); });
}

}  // namespace unmoor

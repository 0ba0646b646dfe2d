#include "systems/tools/stowing.hpp"

#include "world/actors.hpp"

namespace unmoor {
namespace {

/// Blocks along each axis.
constexpr int chest_reach_ashore = 4;
/// A tool fills no more chests than this, and looks near no more of its machine's joints with the world.
constexpr size_t most_tool_chests = 64;
constexpr size_t most_searched_anchors = 8;
/// After a larger change, a group's list is made anew when it is next needed.
constexpr i64 largest_relisted_box = 4096;

/// A component of the world: the chests of the groups whose tools have asked.
struct ChestLists {
    std::map<VolumeId, std::set<Cell>> by_group;
};

bool is_plain_chest(const BlockType& type) {
    return type.has(Behaviour("storage")) && !type.has(behaviour::hopper) && !type.has(behaviour::dropper) &&
           !type.has(behaviour::dispenser);
}

const std::set<Cell>& chests_aboard(World& world, const Group& group) {
    const auto [entry, is_new] = world.get<ChestLists>().by_group.try_emplace(group.record.id);
    std::set<Cell>& chests = entry->second;
    if (!is_new) return chests;
    group.grid.for_each_block([&](Cell cell, StateId state) {
        if (is_plain_chest(*(*world.content)[state].type)) chests.insert(cell);
    });
    return chests;
}

void relist_chests(World& world, const CellsChanged& event) {
    auto& lists = world.get<ChestLists>().by_group;
    const auto list = lists.find(event.volume);
    if (list == lists.end()) return;
    const Volume* volume = world.find_volume(event.volume);
    if (!volume || event.box.count() > largest_relisted_box) {
        lists.erase(list);
        return;
    }
    for (const Cell cell : event.box) {
        if (is_plain_chest(*volume->content()[volume->block(cell)].type)) {
            list->second.insert(cell);
        } else {
            list->second.erase(cell);
        }
    }
}

void add_chests_ashore(const World& world, Cell around, std::set<ToolPlace>& places) {
    const CellBox box = CellBox::at(around).grown(chest_reach_ashore);
    const CellBlock cells = world.terrain.copy(box, CellBlock::Layers::blocks);
    size_t index = 0;
    for (const Cell cell : box) {
        if (is_plain_chest(*(*world.content)[cells.states[index++]].type)) places.emplace(VolumeId::world, cell);
    }
}

}  // namespace

std::vector<FacedBlock> chests_of_tool(const Site& tool, const Warrant& warrant, const Site& cut) {
    World& world = tool.world;
    std::set<ToolPlace> places;
    for (const Face face : all_faces) {
        if (const Site beside = tool.beside(face); beside.type().has(Behaviour("storage"))) {
            places.emplace(beside.volume, beside.cell);
        }
    }
    if (tool.volume == VolumeId::world) add_chests_ashore(world, tool.cell, places);
    const std::shared_ptr<const ToolMachine> machine = machine_around(world, tool.volume);
    for (const Cell anchor : machine->anchors | std::views::take(most_searched_anchors)) {
        add_chests_ashore(world, anchor, places);
    }
    for (const VolumeId id : machine->groups) {
        const Group* group = std::as_const(world).find_group(id);
        if (!group) continue;
        for (const Cell cell : chests_aboard(world, *group)) places.emplace(id, cell);
    }
    places.erase({cut.volume, cut.cell});

    // In whole millimetres, so that the order of chests at one distance does not hang on rounding.
    std::vector<std::pair<i64, ToolPlace>> by_distance;
    by_distance.reserve(places.size());
    for (const auto& [volume, cell] : places) {
        const double distance = glm::length(Site(world, volume, cell).center() - tool.center());
        by_distance.emplace_back(std::llround(distance * 1000.0), ToolPlace(volume, cell));
    }
    std::ranges::sort(by_distance);
    std::vector<FacedBlock> chests;
    for (const auto& [volume, cell] : by_distance | std::views::values | std::views::take(most_tool_chests)) {
        if (const Site chest(world, volume, cell); is_container(chest) && warrant.permits_giving(volume, cell)) {
            chests.push_back({chest, Face::up});
        }
    }
    return chests;
}

size_t count_chests_aboard(const Site& tool) {
    const std::shared_ptr<const ToolMachine> machine = machine_around(tool.world, tool.volume);
    size_t count = 0;
    for (const VolumeId id : machine->groups) {
        if (const Group* group = std::as_const(tool.world).find_group(id)) {
            count += chests_aboard(tool.world, *group).size();
        }
    }
    return count;
}

bool have_room_for(std::span<const FacedBlock> chests, std::vector<ItemStack> stacks) {
    for (const FacedBlock& chest : chests) {
        if (std::ranges::none_of(stacks, &ItemStack::count)) break;
        std::vector<ItemStack> slots = chest.site.data().slots;
        for (ItemStack& stack : stacks) put_into(chest, slots, stack);
    }
    return std::ranges::none_of(stacks, &ItemStack::count);
}

void stow_new_items(World& world, std::span<const FacedBlock> chests, u64 last_entity_id) {
    for (u64 number = last_entity_id + 1; number <= world.record.last_entity_id; ++number) {
        const auto id = static_cast<ActorId>(number);
        Actor* item = world.entities.get(id);
        if (!item || item->record.kind != EntityKind::item) continue;
        for (const FacedBlock& chest : chests) {
            // The cut may have set a chest loose, which is then elsewhere.
            if (item->record.stack && is_container(chest.site)) put_into(chest, item->record.stack);
        }
        if (!item->record.stack) remove_entity(world, id);
    }
}

void install_chest_lists(Registry& registry) {
    registry.listen<CellsChanged>(relist_chests);
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { world.get<ChestLists>().by_group.erase(event.group); });
}

}  // namespace unmoor

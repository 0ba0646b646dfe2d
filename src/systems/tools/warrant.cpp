#include "systems/tools/warrant.hpp"

#include "content/belt.hpp"
#include "systems/devices/wires.hpp"
#include "systems/tools/watch.hpp"
#include "world/grid_placement.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

/// No player can have this name.
constexpr std::string_view any_stranger = "(anyone)";

/// A component of the world.
struct ToolMachines {
    u64 tick = 0;
    std::map<VolumeId, std::shared_ptr<const ToolMachine>> by_group;
};

/// A component of the world: the tools of the craft that is being moored, and who moors it.
struct MooredTools {
    std::vector<std::pair<Cell, Agent>> all;
};

bool lies_on_kept_land(const World& world, const Group& group) {
    const CellBox box = cells_of(group.grid.world_bounds().grown(-0.25));
    const std::array corners{box.min, box.max, Cell{box.min.x, box.min.y, box.max.z},
                             Cell{box.max.x, box.min.y, box.min.z}};
    return std::ranges::none_of(corners, [&](Cell cell) { return keeper_of(world, VolumeId::world, cell).empty(); });
}

/// Whoever moors a craft has chosen what its tools face.
void note_moored_tools(World& world, const MooringDone& event) {
    if (event.by.player.empty()) return;
    for (const Cell cell : event.grid.cells_with_data(event.grid.bounds())) {
        const BlockType& type = *(*world.content)[event.grid.block(cell)].type;
        if (is_cutter(type) || type.has(behaviour::hopper) || type.has(behaviour::belt) ||
            type.has(behaviour::dropper) || type.has(behaviour::dispenser)) {
            world.get<MooredTools>().all.emplace_back(event.ashore(cell), event.by);
        }
    }
}

}  // namespace

std::shared_ptr<const ToolMachine> machine_around(World& world, VolumeId volume) {
    auto& known = world.get<ToolMachines>();
    if (std::exchange(known.tick, world.record.tick) != world.record.tick) known.by_group.clear();
    if (const auto found = known.by_group.find(volume); found != known.by_group.end()) return found->second;
    auto machine = std::make_shared<ToolMachine>();
    machine->groups = jointed_volumes(world, volume);
    machine->groups.erase(VolumeId::world);
    const World& seen = world;
    for (const VolumeId id : machine->groups) {
        known.by_group[id] = machine;
        const Group* group = seen.find_group(id);
        if (!group) continue;
        if (std::string handler = handler_of(seen, *group); !handler.empty()) {
            machine->handlers.insert(std::move(handler));
        }
        for (const JointId joint : joints_of(seen, id)) {
            for (const JointEnd& end : seen.joints.all.at(joint).record.ends) {
                if (end.volume == VolumeId::world && end.block) machine->anchors.push_back(*end.block);
            }
        }
    }
    return known.by_group[volume] = machine;
}

Warrant::Warrant(const Device& tool) : world_(tool.world), volume_(tool.volume()) {
    if (Agent builder = tool.site().by; !builder.player.empty()) agents_.push_back(std::move(builder));
    if (const Group* group = world_.find_group(volume_)) {
        const Ownership& ownership = group->record.ownership;
        const std::shared_ptr<const ToolMachine> machine = machine_around(tool.world, volume_);
        if (ownership.claimed) agents_.insert(agents_.begin(), Agent{ownership.owner});
        for (const std::string& handler : machine->handlers) agents_.push_back({handler});
        is_adrift_ = !ownership.claimed && machine->handlers.empty() && !lies_on_kept_land(world_, *group);
    }
    if (agents_.empty()) agents_.emplace_back();
}

bool Warrant::permits(VolumeId volume, Cell cell, Access access) const {
    const auto may = [&](const Agent& by) { return may_change(world_, by, volume, cell, access); };
    return std::ranges::all_of(agents_, may) && (!is_adrift_ || volume == volume_ || may({std::string(any_stranger)}));
}

bool Warrant::permits_giving(VolumeId volume, Cell cell) const {
    return std::ranges::all_of(agents_, [&](const Agent& by) { return may_change(world_, by, volume, cell); });
}

Actor Warrant::stand_in(ItemStack held) const {
    Actor actor;
    actor.record.name = agent().player;
    actor.record.inventory.held() = std::move(held);
    return actor;
}

void install_warrants(Registry& registry) {
    registry.listen<MooringDone>(note_moored_tools);
    // The devices have heard by now where their blocks are.
    registry.listen<BlockDataArrived>([](World& world, BlockDataArrived&) {
        for (const auto& [cell, by] : std::exchange(world.get<MooredTools>().all, {})) {
            if (std::optional<Device> tool = Device::find({world, VolumeId::world, cell})) tool->adopt(by);
        }
    });
}

}  // namespace unmoor

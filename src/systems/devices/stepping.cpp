#include "systems/devices/network.hpp"
#include "world/block_ticks.hpp"

// One tick of all signals.
namespace unmoor {
namespace {

/// Nominal microseconds: what one player's devices may take in a tick, and what a plain update takes.
constexpr double device_allowance = 5000.0;
constexpr double update_cost = 0.4;

/// The inputs as the wires and the neighbours have them now.
std::vector<double> listen_to_wires(World& world, DeviceNode& node) {
    const auto& network = world.get<DeviceNetwork>();
    std::vector<double> highest(node.kind->inputs.size());
    std::vector<double> lowest(highest.size());
    if (!highest.empty()) highest[0] = node.state.power_beside;
    for (size_t at = 0; at < node.setup.incoming.size(); ++at) {
        const WireEnd& wire = node.setup.incoming[at];
        double& heard = node.state.heard[at];
        if (const DeviceNode* source = network.find(wire.other)) {
            const std::optional<size_t> from = place_of_name(source->kind->outputs, wire.other_port);
            const double now = from ? source->state.outputs[*from] : 0.0;
            if (std::exchange(heard, now) != now) mark_unsaved(world, node, &DeviceNode::is_state_unsaved);
        }
        if (const std::optional<size_t> to = place_of_name(node.kind->inputs, wire.own_port)) {
            highest[*to] = std::max(highest[*to], heard);
            lowest[*to] = std::min(lowest[*to], heard);
        }
    }
    for (size_t port = 0; port < highest.size(); ++port) highest[port] += lowest[port];
    return highest;
}

void wake_moved_devices(World& world, DeviceNetwork& network) {
    if (network.awaiting_motion.empty()) return;
    for (const VolumeId group : world.moved) {
        auto each = network.awaiting_motion.lower_bound({group, DeviceId{}});
        for (; each != network.awaiting_motion.end() && each->first == group;
             each = network.awaiting_motion.erase(each)) {
            Device device(world, network.nodes.at(each->second));
            device.node().state.awaits_motion = false;
            mark_unsaved(world, device.node(), &DeviceNode::is_state_unsaved);
            device.wake_in(0);
        }
    }
}

}  // namespace

void step_devices(World& world) {
    DeviceNetwork& network = sync_devices(world);
    std::vector<DeviceBooks::Debt>& debts = world.get<DeviceBooks>().debts;
    for (DeviceBooks::Debt& debt : debts) debt.microseconds -= device_allowance;
    std::erase_if(debts, [](const DeviceBooks::Debt& debt) { return debt.microseconds <= 0.0; });
    network.is_stepping = true;
    wake_moved_devices(world, network);

    const u64 now = world.record.tick;
    std::set<DeviceId> candidates = std::exchange(network.with_new_inputs, {});
    while (!network.schedule.empty() && network.schedule.begin()->first <= now) {
        candidates.insert(network.schedule.extract(network.schedule.begin()).value().second);
    }
    std::vector<std::shared_ptr<DeviceNode>> acting;
    for (const DeviceId id : candidates) {
        DeviceNode* node = network.find(id);
        if (!node) continue;
        if (std::ranges::count(debts, node->setup.builder, &DeviceBooks::Debt::player) > 0 ||
            (node->volume == VolumeId::world && !is_ready_to_tick({world, node->volume, node->cell}))) {
            network.with_new_inputs.insert(id);
            continue;
        }
        std::vector<double> inputs = listen_to_wires(world, *node);
        const bool is_due = node->state.due != 0 && node->state.due <= now;
        if (!is_due && inputs == node->state.inputs) continue;
        if (is_due) node->state.due = 0;
        node->earlier_inputs = std::exchange(node->state.inputs, std::move(inputs));
        mark_unsaved(world, *node, &DeviceNode::is_state_unsaved);
        acting.push_back(network.nodes.at(id));
    }
    for (const std::shared_ptr<DeviceNode>& node : acting) {
        if (!sync_devices(world).find(node->setup.id)) continue;
        Device device(world, node);
        device.spend(update_cost);
        if (node->kind->update) node->kind->update(device);
        node->earlier_inputs.clear();
    }
    sync_devices(world);
    network.is_stepping = false;
    write_unsaved_devices(world);
}

}  // namespace unmoor

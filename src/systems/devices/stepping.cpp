#include "systems/devices/network.hpp"
#include "world/block_ticks.hpp"

// One tick of all devices.
namespace unmoor {
namespace {

/// Nominal microseconds that a plain update takes, and each wire that it listens to.
constexpr double update_cost = 0.3;
constexpr double listening_cost = 0.02;

/// A large step waits mostly for memory. This fetches the devices that come after `at`, and returns one that has been
/// fetched, so that the caller can fetch what it points to. Null near the end.
const DeviceNode* prefetch_devices(std::span<const DeviceNetwork::Candidate> all, size_t at) {
    constexpr size_t look_ahead = 4;
    constexpr size_t cache_line = 64;
    if (at + 2 * look_ahead >= all.size()) return nullptr;
    const DeviceNode* far = all[at + 2 * look_ahead].node;
    const auto* end = reinterpret_cast<const char*>(&far->setup.builder);
    for (const auto* line = reinterpret_cast<const char*>(&far->kind); line < end; line += cache_line) {
        __builtin_prefetch(line);
    }
    __builtin_prefetch(&far->setup.id);
    return all[at + look_ahead].node;
}

void prefetch_parts(const auto&... lists) {
    (__builtin_prefetch(lists.data()), ...);
}

void forget_departed_devices(DeviceNetwork& network) {
    if (network.departed.empty()) return;
    for (std::vector<DeviceNetwork::Candidate>* list : {&network.candidates, &network.owed}) {
        std::erase_if(*list, [](const DeviceNetwork::Candidate& each) { return each.node->is_gone; });
    }
    network.departed.clear();
}

void wake_moved_devices(World& world, DeviceNetwork& network) {
    if (network.awaiting_motion.empty()) return;
    for (const VolumeId group : world.moved) {
        auto each = network.awaiting_motion.lower_bound({group, DeviceId{}});
        for (; each != network.awaiting_motion.end() && each->first == group;
             each = network.awaiting_motion.erase(each)) {
            Device device(world, *network.nodes.at(each->second));
            device.node().state.awaits_motion = false;
            mark_unsaved(world, device.node(), &DeviceNode::is_state_unsaved);
            device.wake_in(0);
        }
    }
}

bool has_terrain_around(World& world, const DeviceNetwork& network, DeviceNode& node) {
    if (node.volume != VolumeId::world || node.ready_in_layout == network.layout) return true;
    if (!is_ready_to_tick({world, node.volume, node.cell})) return false;
    node.ready_in_layout = network.layout;
    return true;
}

/// Takes in the inputs of a device that is a candidate, and returns whether it is to be updated.
bool prepare_update(World& world, DeviceNetwork& network, DeviceNode& node) {
    const u64 now = world.record.tick;
    if (node.is_owed || is_held_back(node.pace) || room_in_pass(world, billed_pace_of(node)) <= 0.0 ||
        !has_terrain_around(world, network, node)) {
        network.nominate(node);
        return false;
    }
    if (node.state.due == now + 1) network.nominate(node);
    listen_to_wires(world, node, node.earlier_inputs);
    const bool is_due = node.state.due != 0 && node.state.due <= now;
    const bool has_news = is_due || node.earlier_inputs != node.state.inputs;
    charge_circuit(world, node.pace,
                   (has_news ? update_cost : 0.0) + listening_cost * static_cast<double>(node.sources.size()));
    if (!has_news) {
        node.earlier_inputs.clear();
        return false;
    }
    if (is_due) node.state.due = 0;
    std::swap(node.earlier_inputs, node.state.inputs);
    mark_unsaved(world, node, &DeviceNode::is_state_unsaved);
    return true;
}

/// The update keeps the inputs that it has read, and the rest of its circuit waits for it.
void put_update_off(World& world, DeviceNetwork& network, const DeviceNetwork::Candidate& candidate) {
    DeviceNode& node = *candidate.node;
    note_unfinished_step(world, node.pace);
    if (!std::exchange(node.is_owed, true) && node.state.due == 0) {
        // This gives it its update if it is saved and loaded meanwhile.
        node.state.due = world.record.tick;
    }
    network.owed.push_back(candidate);
}

void update_devices(World& world, DeviceNetwork& network, std::vector<DeviceNetwork::Candidate>& acting) {
    for (const DeviceNetwork::Candidate& each : acting) {
        if (const DeviceNode* next = prefetch_devices(acting, &each - acting.data())) {
            prefetch_parts(next->state.inputs, next->state.outputs, next->setting_numbers, next->targets);
        }
        sync_devices(world);
        DeviceNode& node = *each.node;
        if (node.is_gone) continue;
        const bool must_wait = node.is_owed && (is_in_debt(node.pace) || !has_terrain_around(world, network, node));
        if (must_wait || room_in_pass(world, node.pace) <= 0.0) {
            put_update_off(world, network, each);
            continue;
        }
        if (std::exchange(node.is_owed, false) && node.state.due <= world.record.tick) {
            node.state.due = 0;
            mark_unsaved(world, node, &DeviceNode::is_state_unsaved);
        }
        Device device(world, node);
        if (node.kind->update) node.kind->update(device);
        node.earlier_inputs.clear();
    }
    acting.clear();
}

}  // namespace

void listen_to_wires(World& world, DeviceNode& node, std::vector<double>& inputs) {
    auto& network = world.get<DeviceNetwork>();
    resolve_wires(network, node);
    inputs.assign(node.kind->inputs.size(), 0.0);
    std::vector<double>& lowest = network.lowest_heard;
    lowest.assign(inputs.size(), 0.0);
    if (!inputs.empty()) inputs[0] = node.state.power_beside;
    for (size_t at = 0; at < node.sources.size(); ++at) {
        const ResolvedWire& wire = node.sources[at];
        double& heard = node.state.heard[at];
        if (wire.other) {
            const std::vector<double>& outputs = wire.other->state.outputs;
            const double now = wire.other_port < outputs.size() ? outputs[wire.other_port] : 0.0;
            if (std::exchange(heard, now) != now) mark_unsaved(world, node, &DeviceNode::is_state_unsaved);
        }
        if (wire.own_port >= inputs.size()) continue;
        inputs[wire.own_port] = std::max(inputs[wire.own_port], heard);
        lowest[wire.own_port] = std::min(lowest[wire.own_port], heard);
    }
    for (size_t port = 0; port < inputs.size(); ++port) inputs[port] += lowest[port];
}

void step_devices(World& world) {
    DeviceNetwork& network = sync_devices(world, true);
    network.lately_woken.clear();
    forget_departed_devices(network);
    pay_for_circuits(world);
    wake_moved_devices(world, network);
    while (!network.schedule.empty() && network.schedule.begin()->first <= world.record.tick) {
        const DeviceId id = network.schedule.extract(network.schedule.begin()).value().second;
        if (DeviceNode* node = network.find(id)) network.nominate(*node);
    }
    if (network.candidates.empty() && network.owed.empty()) return;

    network.is_stepping = true;
    begin_signal_pass(world);
    std::vector<DeviceNetwork::Candidate>& acting = network.acting;
    std::swap(acting, network.candidates);
    std::erase_if(acting, [&](const DeviceNetwork::Candidate& each) {
        if (const DeviceNode* next = prefetch_devices(acting, &each - acting.data())) {
            prefetch_parts(next->state.inputs, next->state.outputs, next->state.heard, next->earlier_inputs,
                           next->sources);
        }
        each.node->is_candidate = false;
        return each.node->is_gone || !prepare_update(world, network, *each.node);
    });
    if (!std::ranges::is_sorted(acting, {}, &DeviceNetwork::Candidate::id)) {
        // They come nearly in order, which a merge sort is quick at.
        std::ranges::stable_sort(acting, {}, &DeviceNetwork::Candidate::id);
    }
    begin_signal_pass(world);
    std::vector<DeviceNetwork::Candidate> owed = std::exchange(network.owed, {});
    update_devices(world, network, owed);
    update_devices(world, network, acting);
    sync_devices(world);
    network.is_stepping = false;
    write_device_setups(world);
}

}  // namespace unmoor

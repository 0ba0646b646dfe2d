#include "systems/devices/wires.hpp"

#include "systems/devices/network.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

constexpr u64 wire_check_ticks = 20;

Result<std::string> port_of(const Terminal& end, bool is_output) {
    const BlockType& type = end.block.type();
    const DeviceKind* kind = device_kind_of(end.block.world, type);
    const std::vector<Port>* ports = !kind ? nullptr : is_output ? &kind->outputs : &kind->inputs;
    if (!ports || ports->empty()) {
        return is_output ? fail("{} has no output", type.title) : fail("{} has no input", type.title);
    }
    if (end.port.empty()) return std::string(ports->front().name);
    if (place_of_name(*ports, end.port)) return std::string(end.port);
    return fail("{} has no {} \"{}\"{}", type.name, is_output ? "output" : "input", printable(end.port),
                list_of_names(*ports));
}

bool are_one_machine(const World& world, VolumeId a, VolumeId b) {
    if (a == b) return true;
    if (a == VolumeId::world) std::swap(a, b);
    const std::set<VolumeId> machine = jointed_volumes(world, a);
    return machine.contains(b) ||
           (machine.contains(VolumeId::world) && jointed_volumes(world, b).contains(VolumeId::world));
}

void note_rewiring(Device& device) {
    ++device.world.get<DeviceNetwork>().layout;
    mark_unsaved(device.world, device.node(), &DeviceNode::is_setup_unsaved);
    mark_unsaved(device.world, device.node(), &DeviceNode::is_state_unsaved);
    device.wake_in(0);
    device.world.emit(DeviceRewired{device.node()});
}

bool cut_wire(Device source, const std::string& output, Device target, const std::string& input) {
    DeviceNode& from = source.node();
    DeviceNode& to = target.node();
    const auto found = std::ranges::find(to.setup.incoming, WireEnd{input, from.setup.id, output});
    if (found != to.setup.incoming.end()) {
        to.state.heard.erase(to.state.heard.begin() + (found - to.setup.incoming.begin()));
        to.setup.incoming.erase(found);
    }
    const bool was_there = std::erase(from.setup.outgoing, WireEnd{output, to.setup.id, input}) > 0;
    note_circuit_cut(source.world);
    note_rewiring(source);
    note_rewiring(target);
    return was_there;
}

}  // namespace

Result<> add_wire(const Terminal& from, const Terminal& to) {
    World& world = from.block.world;
    UNMOOR_LET(output, port_of(from, true));
    UNMOOR_LET(input, port_of(to, false));
    for (const Site* end : {&from.block, &to.block}) {
        if (!end->by.is_nobody()) UNMOOR_TRY(check_access(world, end->by, end->volume, end->cell));
    }
    const bool is_one = are_one_machine(world, from.block.volume, to.block.volume);
    if (const double most = is_one ? wire_limits.longest : wire_limits.longest_loose;
        glm::length(to.block.center() - from.block.center()) > most) {
        return fail("a wire reaches {} blocks", most);
    }
    if (has_wire(from, to)) return {};
    std::optional<Device> source = Device::at(from.block);
    std::optional<Device> target = Device::at(to.block);
    if (!source || !target) return fail("the first block is gone");
    DeviceSetup& out = source->node().setup;
    DeviceSetup& in = target->node().setup;
    if (out.outgoing.size() >= wire_limits.per_device || in.incoming.size() >= wire_limits.per_device) {
        return fail("a block has room for {} wires each way", wire_limits.per_device);
    }
    out.outgoing.push_back({output, in.id, input});
    in.incoming.push_back({input, out.id, output});
    target->node().state.heard.push_back(0.0);
    note_spanning_wires(world.get<DeviceNetwork>(), target->node());
    note_rewiring(*source);
    note_rewiring(*target);
    join_wired_circuits(world.get<DeviceNetwork>(), target->node());
    source->adopt(from.block.by);
    target->adopt(to.block.by);
    return {};
}

bool has_wire(const Terminal& from, const Terminal& to) {
    const Result<std::string> output = port_of(from, true);
    const Result<std::string> input = port_of(to, false);
    const std::optional<Device> source = Device::find(from.block);
    const std::optional<Device> target = Device::find(to.block);
    return output && input && source && target &&
           std::ranges::count(target->node().setup.incoming, WireEnd{*input, source->node().setup.id, *output}) > 0;
}

bool remove_wire(const Terminal& from, const Terminal& to) {
    const std::optional<Device> source = Device::find(from.block);
    const std::optional<Device> target = Device::find(to.block);
    return source && target && has_wire(from, to) &&
           cut_wire(*source, *port_of(from, true), *target, *port_of(to, false));
}

std::vector<WireInfo> wires_of(const Device& device) {
    const DeviceNetwork& network = sync_devices(device.world);
    const DeviceSetup& setup = device.node().setup;
    std::vector<WireInfo> all;
    all.reserve(setup.incoming.size() + setup.outgoing.size());
    for (const std::vector<WireEnd>* wires : {&setup.incoming, &setup.outgoing}) {
        for (const WireEnd& wire : *wires) {
            all.push_back({wires == &setup.incoming, wire.own_port, wire.other_port});
            if (network.find(wire.other)) all.back().other.emplace(device.world, *network.nodes.at(wire.other));
        }
    }
    return all;
}

std::vector<std::string> wired_outputs_of(const Volume& volume, Cell cell) {
    std::vector<std::string> names;
    std::ranges::transform(component_of<DeviceSetup>(volume, cell).outgoing, std::back_inserter(names),
                           &WireEnd::own_port);
    return names;
}

std::vector<Device> wired_devices_in(World& world, VolumeId volume, const CellBox& box) {
    const DeviceNetwork& network = sync_devices(world);
    std::vector<Device> found;
    for (const SectionPos pos : containing<Sections>(box)) {
        const auto section = network.places.find({volume, pos});
        if (section == network.places.end()) continue;
        for (const auto& [cell, id] : section->second) {
            const std::shared_ptr<DeviceNode>& node = network.nodes.at(id);
            const bool is_wired = !node->setup.incoming.empty() || !node->setup.outgoing.empty();
            if (is_wired && box.contains(cell)) found.emplace_back(world, *node);
        }
    }
    return found;
}

void remove_wire(Device& device, size_t place) {
    const std::vector<WireInfo> wires = wires_of(device);
    if (place >= wires.size()) return;
    const auto& [is_incoming, own_port, other_port, other] = wires[place];
    if (!other) return;
    is_incoming ? cut_wire(*other, other_port, device, own_port) : cut_wire(device, own_port, *other, other_port);
}

std::set<VolumeId> jointed_volumes(const World& world, VolumeId volume) {
    std::set<VolumeId> machine{volume};
    for (std::vector<VolumeId> open{volume}; !open.empty();) {
        const VolumeId next = open.back();
        open.pop_back();
        if (next == VolumeId::world) continue;
        for (const JointId id : joints_of(world, next)) {
            for (const JointEnd& end : world.joints.all.at(id).record.ends) {
                if (machine.insert(end.volume).second) open.push_back(end.volume);
            }
        }
    }
    return machine;
}

void snap_stretched_wires(World& world) {
    DeviceNetwork& network = sync_devices(world);
    if (world.record.tick % wire_check_ticks != 0 || world.moved.empty()) return;
    for (const DeviceId id : std::exchange(network.with_spanning_wires, {})) {
        if (!network.find(id)) continue;
        Device device(world, *network.nodes.at(id));
        const Site own = device.site();
        for (const WireInfo& wire : wires_of(device)) {
            if (!wire.is_incoming || !wire.other) continue;
            const Site other = wire.other->site();
            if (glm::length(other.center() - own.center()) > wire_limits.longest_loose &&
                !are_one_machine(world, own.volume, other.volume)) {
                cut_wire(*wire.other, wire.other_port, device, wire.own_port);
            }
        }
        note_spanning_wires(network, device.node());
    }
}

}  // namespace unmoor

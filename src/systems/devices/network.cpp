#include "systems/devices/network.hpp"

#include "world/block_state_events.hpp"
#include "world/events.hpp"

namespace unmoor {
namespace {

bool has_device_setup(const BlockData* data) {
    return data && std::ranges::count(data->components, DeviceSetup::component_name, &SavedComponent::name) > 0;
}

bool is_at_its_place(const World& world, const DeviceNode& node) {
    const Volume* volume = world.find_volume(node.volume);
    return volume && has_device_setup(volume->data(node.cell)) &&
           device_kind_of(world, *(*world.content)[volume->block(node.cell)].type) == node.kind &&
           component_of<DeviceSetup>(*volume, node.cell).id == node.setup.id;
}

void leave_place(DeviceNetwork& network, const DeviceNode& node) {
    network.awaiting_motion.erase({node.volume, node.setup.id});
    const auto section = network.places.find({node.volume, containing<Sections>(node.cell)});
    if (section == network.places.end()) return;
    const auto place = section->second.find(node.cell);
    if (place != section->second.end() && place->second == node.setup.id) section->second.erase(place);
    if (section->second.empty()) network.places.erase(section);
}

void drop_device_node(DeviceNetwork& network, DeviceId id) {
    DeviceNode& node = *network.nodes.at(id);
    leave_place(network, node);
    network.schedule.erase({node.state.due, id});
    node.is_gone = true;
    ++network.layout;
    network.departed.push_back(std::move(network.nodes.extract(id).mapped()));
}

void take_place(DeviceNetwork& network, DeviceNode& node, VolumeId volume, Cell cell) {
    node.volume = volume;
    node.cell = cell;
    ++network.layout;
    network.places[{volume, containing<Sections>(cell)}][cell] = node.setup.id;
    if (node.state.awaits_motion) network.awaiting_motion.emplace(volume, node.setup.id);
    note_spanning_wires(network, node);
}

void tame_saved_numbers(DeviceNode& node) {
    DeviceState& state = node.state;
    for (std::vector<double>* numbers : {&state.inputs, &state.outputs, &state.heard, &state.memory}) {
        std::ranges::transform(*numbers, numbers->begin(), tame_signal);
    }
    state.power_beside = tame_signal(state.power_beside);
    std::erase_if(node.setup.settings, [](const SettingValue& each) { return std::isnan(each.number); });
}

DeviceNode& add_device_node(World& world, const Site& block, DeviceSetup setup) {
    auto& network = world.get<DeviceNetwork>();
    const DeviceId id = setup.id;
    DeviceNode& node = *(network.nodes[id] = std::make_shared<DeviceNode>());
    node.kind = device_kind_of(world, block.type());
    node.setup = std::move(setup);
    node.state = block.get<DeviceState>();
    node.state.inputs.resize(node.kind->inputs.size());
    node.state.outputs.resize(node.kind->outputs.size());
    node.state.heard.resize(node.setup.incoming.size());
    tame_saved_numbers(node);
    take_place(network, node, block.volume, block.cell);
    if (node.state.due != 0) network.schedule.emplace(node.state.due, id);
    network.nominate(node);
    join_wired_circuits(network, node);
    for (const ResolvedWire& wire : node.targets) {
        if (wire.other) network.nominate(*wire.other);
    }
    return node;
}

void admit_device(World& world, VolumeId volume, Cell cell, bool is_between_edits) {
    const Site block(world, volume, cell);
    if (!device_kind_of(world, block.type())) return;
    auto setup = block.get<DeviceSetup>();
    const DeviceId id = setup.id;
    if (id == DeviceId{}) return;
    auto& network = world.get<DeviceNetwork>();
    auto& books = world.get<DeviceBooks>();
    if (DeviceNode* known = network.find(id)) {
        if (known->volume == volume && known->cell == cell) return;
        if (!is_at_its_place(world, *known)) {
            leave_place(network, *known);
            take_place(network, *known, volume, cell);
            // The data that came along may be older than what is in memory.
            mark_unsaved(world, *known, &DeviceNode::is_setup_unsaved);
            mark_unsaved(world, *known, &DeviceNode::is_state_unsaved);
        } else if (is_between_edits) {
            enroll_device(world, volume, cell);
        } else {
            network.twins.emplace_back(volume, cell);
        }
        return;
    }
    books.last_id = std::max(books.last_id, raw(id));
    DeviceNode& node = add_device_node(world, block, std::move(setup));
    // A block that an undo brings back has wires that the other ends have forgotten.
    for (const auto side : {&DeviceSetup::incoming, &DeviceSetup::outgoing}) {
        for (const WireEnd& wire : std::vector(node.setup.*side)) {
            const DeviceNode* other = network.find(wire.other);
            if (!other) continue;
            const auto& back = side == &DeviceSetup::incoming ? other->setup.outgoing : other->setup.incoming;
            if (std::ranges::count(back, id, &WireEnd::other) == 0) forget_wires_to(world, node, wire.other);
        }
    }
    for (const DeviceBooks::LooseWire& wire : books.loose_wires) {
        if (wire.left == id) forget_wires_to(world, node, wire.gone);
    }
    std::erase_if(books.loose_wires, [&](const DeviceBooks::LooseWire& wire) { return wire.left == id; });
}

void bury_device(World& world, DeviceId id) {
    auto& network = world.get<DeviceNetwork>();
    const DeviceNode* node = network.find(id);
    drop_device_node(network, id);
    for (const std::vector<WireEnd>* wires : {&node->setup.incoming, &node->setup.outgoing}) {
        for (const WireEnd& wire : *wires) {
            if (DeviceNode* other = network.find(wire.other)) {
                forget_wires_to(world, *other, id);
            } else if (wire.other != id) {
                world.get<DeviceBooks>().loose_wires.push_back({wire.other, id});
            }
        }
    }
}

void suspect_devices_in(World& world, const CellsChanged& event) {
    auto& network = world.get<DeviceNetwork>();
    if (network.places.empty()) return;
    if (event.box.min == event.box.max) {
        if (const std::optional<DeviceId> id = network.id_at(event.volume, event.box.min)) {
            network.suspects.push_back(*id);
        }
        return;
    }
    for (const SectionPos pos : containing<Sections>(event.box)) {
        const auto section = network.places.find({event.volume, pos});
        if (section == network.places.end()) continue;
        for (auto each = section->second.lower_bound(event.box.min);
             each != section->second.end() && each->first <= event.box.max; ++each) {
            if (event.box.contains(each->first)) network.suspects.push_back(each->second);
        }
    }
}

std::vector<DeviceId> devices_of_group(const DeviceNetwork& network, VolumeId group) {
    std::vector<DeviceId> ids;
    for (auto section = network.places.lower_bound({group, {INT32_MIN, 0, 0}});
         section != network.places.end() && section->first.first == group; ++section) {
        std::ranges::copy(section->second | std::views::values, std::back_inserter(ids));
    }
    return ids;
}

void unload_devices(DeviceNetwork& network, const std::vector<DeviceId>& ids) {
    for (const DeviceId id : ids) drop_device_node(network, id);
}

/// Thousands may be written at once, so it is done in place where that can be, and not by `Site::put`.
void write_device_state(World& world, const DeviceNode& node) {
    Section* section = node.volume == VolumeId::world ? world.terrain.edit(containing<Sections>(node.cell)) : nullptr;
    BlockDataMap::Entries none;
    BlockDataMap::Entries& all = section ? section->data.edit() : none;
    if (const auto data = all.find(static_cast<u16>(index_in<Sections>(node.cell))); data != all.end()) {
        std::vector<SavedComponent>& components = data->second.components;
        const auto kept = std::ranges::find(components, DeviceState::component_name, &SavedComponent::name);
        thread_local ByteWriter state;
        state.clear();
        write_tagged(state, node.state);
        if (kept != components.end() && !state.empty()) {
            kept->bytes.assign(state.bytes().begin(), state.bytes().end());
            return;
        }
    }
    Site(world, node.volume, node.cell).put(node.state);
}

void write_device_states(World& world) {
    DeviceNetwork& network = sync_devices(world, true);
    for (const DeviceId id : network.unsaved_states) {
        DeviceNode* node = network.find(id);
        if (node && std::exchange(node->is_state_unsaved, false)) write_device_state(world, *node);
    }
    network.unsaved_states.clear();
}

void regroup_devices(World& world) {
    auto& network = world.get<DeviceNetwork>();
    for (const auto& [id, node] : network.nodes) node->pace = nullptr;
    for (const auto& [section, cells] : network.places) {
        for (const auto& [cell, id] : cells) join_wired_circuits(network, *network.nodes.at(id));
    }
}

void note_device_arrivals(World& world, VolumeId id, std::span<const Cell> cells) {
    const Volume& volume = *world.find_volume(id);
    for (const Cell cell : cells) {
        if (has_device_setup(volume.data(cell))) world.get<DeviceNetwork>().arrivals.emplace_back(id, cell);
    }
}

/// A block that has been woken may have no id yet, or get it only after its data has been copied.
void carry_device_wakes(World& world, const BlocksRelocated& event) {
    const Relocation& move = event.move;
    if (event.is_abandoned || move.from == move.to) return;
    auto& network = world.get<DeviceNetwork>();
    std::vector<DeviceNetwork::Place> moved;
    for (const auto& [volume, cell] : network.lately_woken) {
        if (volume == move.from && (!event.takes || event.takes(cell))) moved.emplace_back(move.to, move.apply(cell));
    }
    network.lately_woken.insert(network.lately_woken.end(), moved.begin(), moved.end());
    network.moved_wakes.insert(network.moved_wakes.end(), moved.begin(), moved.end());
}

}  // namespace

DeviceNode* DeviceNetwork::find(DeviceId id) const {
    const auto found = nodes.find(id);
    return found == nodes.end() ? nullptr : found->second.get();
}

std::optional<DeviceId> DeviceNetwork::id_at(VolumeId volume, Cell cell) const {
    const auto section = places.find({volume, containing<Sections>(cell)});
    if (section == places.end()) return std::nullopt;
    const auto place = section->second.find(cell);
    return place == section->second.end() ? std::nullopt : std::optional(place->second);
}

DeviceNetwork& sync_devices(World& world, bool is_between_edits) {
    auto& network = world.get<DeviceNetwork>();
    if (!network.twins.empty() && (is_between_edits || !network.suspects.empty())) {
        network.arrivals.insert(network.arrivals.begin(), network.twins.begin(), network.twins.end());
        network.twins.clear();
    }
    if (is_between_edits && !network.moved_wakes.empty()) {
        std::ranges::copy(std::exchange(network.moved_wakes, {}), std::back_inserter(network.woken));
    }
    if (network.arrivals.empty() && network.suspects.empty() && network.woken.empty()) return network;
    const bool was_stepping = std::exchange(network.is_stepping, true);
    for (const auto& [volume, cell] : std::exchange(network.arrivals, {})) {
        admit_device(world, volume, cell, is_between_edits);
    }
    for (const DeviceId id : std::exchange(network.suspects, {})) {
        if (const DeviceNode* node = network.find(id); node && !is_at_its_place(world, *node)) bury_device(world, id);
    }
    for (const auto& [volume, cell] : std::exchange(network.woken, {})) {
        if (std::optional<Device> device = Device::at({world, volume, cell})) device->wake_in(0);
    }
    network.is_stepping = was_stepping;
    if (!was_stepping) write_device_setups(world);
    return network;
}

DeviceId enroll_device(World& world, VolumeId volume, Cell cell) {
    Site block(world, volume, cell);
    auto setup = block.get<DeviceSetup>();
    setup.id = static_cast<DeviceId>(++world.get<DeviceBooks>().last_id);
    setup.incoming.clear();
    setup.outgoing.clear();
    block.put(setup);
    return add_device_node(world, block, std::move(setup)).setup.id;
}

void mark_unsaved(World& world, DeviceNode& node, bool DeviceNode::* part) {
    if (std::exchange(node.*part, true)) return;
    auto& network = world.get<DeviceNetwork>();
    if (part == &DeviceNode::is_state_unsaved) {
        network.unsaved_states.push_back(node.setup.id);
        // Asking for a group to write to keeps it in memory until it has been saved. Terrain is flushed before it
        // leaves, since asking for a section now would copy it while the last save still reads it.
        std::ignore = world.find_group(node.volume);
        return;
    }
    network.unsaved_setups.push_back(node.setup.id);
    if (network.is_stepping) return;
    sync_devices(world);
    write_device_setups(world);
}

void write_device_setups(World& world) {
    auto& network = world.get<DeviceNetwork>();
    for (const DeviceId id : network.unsaved_setups) {
        DeviceNode* node = network.find(id);
        if (node && std::exchange(node->is_setup_unsaved, false)) {
            Site(world, node->volume, node->cell).put(node->setup);
        }
    }
    network.unsaved_setups.clear();
}

void resolve_wires(const DeviceNetwork& network, DeviceNode& node) {
    if (std::exchange(node.resolved_in_layout, network.layout) == network.layout) return;
    using Ports = std::vector<Port> DeviceKind::*;
    const auto resolve = [&](const std::vector<WireEnd>& wires, Ports own, Ports others,
                             std::vector<ResolvedWire>& all) {
        all.clear();
        all.reserve(wires.size());
        for (const WireEnd& wire : wires) {
            DeviceNode* other = network.find(wire.other);
            all.push_back({other, place_of_name(node.kind->*own, wire.own_port).value_or(SIZE_MAX),
                           other ? place_of_name(other->kind->*others, wire.other_port).value_or(SIZE_MAX) : SIZE_MAX});
        }
    };
    resolve(node.setup.incoming, &DeviceKind::inputs, &DeviceKind::outputs, node.sources);
    resolve(node.setup.outgoing, &DeviceKind::outputs, &DeviceKind::inputs, node.targets);
}

void join_wired_circuits(DeviceNetwork& network, DeviceNode& node) {
    resolve_wires(network, node);
    for (const std::vector<ResolvedWire>* wires : {&node.sources, &node.targets}) {
        for (const ResolvedWire& wire : *wires) {
            if (wire.other) join_circuits(node.pace, wire.other->pace);
        }
    }
}

void forget_wires_to(World& world, DeviceNode& node, DeviceId other) {
    for (size_t at = node.setup.incoming.size(); at-- > 0;) {
        if (node.setup.incoming[at].other != other) continue;
        node.setup.incoming.erase(node.setup.incoming.begin() + static_cast<ptrdiff_t>(at));
        node.state.heard.erase(node.state.heard.begin() + static_cast<ptrdiff_t>(at));
    }
    std::erase_if(node.setup.outgoing, [&](const WireEnd& wire) { return wire.other == other; });
    ++world.get<DeviceNetwork>().layout;
    note_circuit_cut(world);
    mark_unsaved(world, node, &DeviceNode::is_setup_unsaved);
    mark_unsaved(world, node, &DeviceNode::is_state_unsaved);
    Device(world, node).wake_in(0);
}

void note_spanning_wires(DeviceNetwork& network, const DeviceNode& node) {
    const auto spans = [&](const WireEnd& wire) {
        const DeviceNode* other = network.find(wire.other);
        return other && other->volume != node.volume;
    };
    if (std::ranges::any_of(node.setup.incoming, spans)) network.with_spanning_wires.insert(node.setup.id);
    for (const WireEnd& wire : node.setup.outgoing) {
        if (spans(wire)) network.with_spanning_wires.insert(wire.other);
    }
}

void install_device_index(Registry& registry) {
    registry.add_component<DeviceBooks>();
    registry.add_component<DeviceSetup>();
    registry.add_component<DeviceState>();
    registry.listen<CellsChanged>(suspect_devices_in);
    registry.listen<BlocksRelocated>(carry_device_wakes);
    registry.listen<FlushRequest>([](World& world, FlushRequest&) { write_device_states(world); });
    registry.listen<CircuitCensus>(
        [](World& world, CircuitCensus& census) { census.blocks += std::ssize(world.get<DeviceNetwork>().nodes); });
    registry.listen<CircuitsRegrouped>([](World& world, CircuitsRegrouped&) { regroup_devices(world); });
    registry.listen<BlockDataArrived>(
        [](World& world, BlockDataArrived& event) { note_device_arrivals(world, event.volume, event.cells); });
    registry.listen<SectionLoaded>([](World& world, SectionLoaded& event) {
        note_device_arrivals(world, VolumeId::world, world.terrain.cells_with_data(cells_of(event.pos)));
    });
    registry.listen<SectionUnloaded>([](World& world, SectionUnloaded& event) {
        auto& network = world.get<DeviceNetwork>();
        ++network.layout;
        const auto section = network.places.find({VolumeId::world, event.pos});
        if (section == network.places.end()) return;
        const auto ids = section->second | std::views::values;
        unload_devices(network, {ids.begin(), ids.end()});
    });
    registry.listen<GroupRemoved>([](World& world, GroupRemoved& event) {
        auto& network = world.get<DeviceNetwork>();
        const std::vector<DeviceId> ids = devices_of_group(network, event.group);
        if (event.is_unloaded) return unload_devices(network, ids);
        network.suspects.insert(network.suspects.end(), ids.begin(), ids.end());
    });
}

}  // namespace unmoor

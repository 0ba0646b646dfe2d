#include "systems/devices/device.hpp"

#include "base/assert.hpp"
#include "systems/devices/network.hpp"
#include "systems/devices/panel.hpp"
#include "systems/devices/wires.hpp"
#include "world/events.hpp"

namespace unmoor {
namespace {

/// Each update looks several names up, and they are too short to be worth a call of `memcmp`.
template <class Named>
size_t find_short_name(const std::vector<Named>& list, std::string_view name) {
    const auto is_same = [](char a, char b) { return a == b; };
    size_t place = 0;
    while (place < list.size() && !std::ranges::equal(std::string_view(list[place].name), name, is_same)) ++place;
    return place;
}

template <class Named>
size_t declared_place(const std::vector<Named>& list, std::string_view name) {
    const size_t place = find_short_name(list, name);
    UNMOOR_ASSERT(place < list.size());
    return place;
}

const SettingValue* find_setting_value(const DeviceNode& node, std::string_view name) {
    const size_t place = find_short_name(node.setup.settings, name);
    return place < node.setup.settings.size() ? &node.setup.settings[place] : nullptr;
}

double number_of_setting(const DeviceNode& node, const DeviceSetting& declared) {
    const SettingValue* value = find_setting_value(node, declared.name);
    if (!value) return declared.standard;
    if (declared.type != DeviceSetting::Type::choice) return std::clamp(value->number, declared.least, declared.most);
    const size_t place = find_short_name(declared.choices, value->words);
    return place < declared.choices.size() ? static_cast<double>(place) : declared.standard;
}

}  // namespace

double tame_signal(double value) {
    // Adding 0 makes 0 of -0.
    return std::isnan(value) ? 0.0 : std::clamp(value, -max_signal, max_signal) + 0.0;
}

PaceRef& billed_pace_of(DeviceNode& node) {
    if (std::string& account = circuit_of(node.pace).account; account.empty()) account = node.setup.builder;
    return node.pace;
}

void add_device_kind(Registry& registry, Behaviour behaviour, DeviceKind kind) {
    BlockBehaviour& row = registry.behaviours[behaviour];
    if (!row.use && (!kind.settings.empty() || kind.describe)) row.use = open_panel;
    if (!row.arrival && !kind.is_enrolled_lazily) row.arrival = [](Site& block) { wake_device(block); };
    registry.get<DeviceKinds>().all[behaviour] = std::move(kind);
}

const DeviceKind* device_kind_of(const World& world, const BlockType& type) {
    const auto& kinds = world.registry.get<DeviceKinds>().all;
    for (const Behaviour name : type.behaviours) {
        if (const auto found = kinds.find(name); found != kinds.end()) return &found->second;
    }
    return nullptr;
}

std::optional<Device> Device::find(const Site& block) {
    if (!device_kind_of(block.world, block.type())) return std::nullopt;
    const DeviceNetwork& network = sync_devices(block.world);
    const std::optional<DeviceId> id = network.id_at(block.volume, block.cell);
    if (id) return Device(block.world, *network.nodes.at(*id));
    if (std::ranges::count(network.twins, DeviceNetwork::Place(block.volume, block.cell)) == 0) return std::nullopt;
    DeviceNode* moving = network.find(block.get<DeviceSetup>().id);
    return moving ? std::optional(Device(block.world, *moving)) : std::nullopt;
}

std::optional<Device> Device::at(const Site& block) {
    if (!device_kind_of(block.world, block.type())) return std::nullopt;
    if (std::optional<Device> known = find(block)) return known;
    const DeviceId id = enroll_device(block.world, block.volume, block.cell);
    Device device(block.world, *block.world.get<DeviceNetwork>().nodes.at(id));
    if (device.kind().is_enrolled_lazily) device.wake_in(0);
    return device;
}

const DeviceKind& Device::kind() const {
    return *node_->kind;
}

Site Device::site() const {
    sync_devices(world);
    const std::string& builder = node_->setup.builder;
    const bool is_there = world.find_volume(node_->volume) != nullptr;
    return {world,
            node_->volume,
            node_->cell,
            {builder.empty() && is_there ? keeper_of(world, node_->volume, node_->cell) : builder}};
}

VolumeId Device::volume() const {
    sync_devices(world);
    return node_->volume;
}

Cell Device::cell() const {
    sync_devices(world);
    return node_->cell;
}

double Device::input(std::string_view name) const {
    return node_->state.inputs[declared_place(kind().inputs, name)];
}

bool Device::rose(std::string_view name) const {
    return !node_->earlier_inputs.empty() && is_on(name) &&
           node_->earlier_inputs[declared_place(kind().inputs, name)] <= 0.0;
}

bool Device::fell(std::string_view name) const {
    return !node_->earlier_inputs.empty() && !is_on(name) &&
           node_->earlier_inputs[declared_place(kind().inputs, name)] > 0.0;
}

bool Device::is_wired(std::string_view name) const {
    return std::ranges::count(node_->setup.incoming, name, &WireEnd::own_port) > 0 ||
           std::ranges::count(node_->setup.outgoing, name, &WireEnd::own_port) > 0;
}

double Device::setting(std::string_view name) const {
    const size_t place = declared_place(kind().settings, name);
    if (const DeviceSetting& declared = kind().settings[place]; declared.read) return declared.read(site());
    if (node_->setting_numbers.empty()) {
        for (const DeviceSetting& each : kind().settings) {
            node_->setting_numbers.push_back(number_of_setting(*node_, each));
        }
    }
    return node_->setting_numbers[place];
}

std::string_view Device::words(std::string_view name) const {
    const DeviceSetting& declared = kind().settings[declared_place(kind().settings, name)];
    if (declared.type == DeviceSetting::Type::choice) return declared.choices[static_cast<size_t>(setting(name))].name;
    const SettingValue* value = find_setting_value(*node_, name);
    return value ? std::string_view(value->words).substr(0, static_cast<size_t>(declared.most)) : "";
}

double Device::value(std::string_view name) const {
    const bool is_driven = std::ranges::count(node_->setup.incoming, name, &WireEnd::own_port) > 0;
    return is_driven || input(name) != 0.0 ? input(name) : setting(name);
}

Result<> Device::check_setting(std::string_view name, const SettingChange& value) const {
    using Type = DeviceSetting::Type;
    const std::optional<size_t> place = place_of_name(kind().settings, name);
    if (!place) {
        return fail("{} has no setting \"{}\"{}", site().type().name, printable(name), list_of_names(kind().settings));
    }
    const DeviceSetting& declared = kind().settings[*place];
    const auto* number = std::get_if<double>(&value);
    const auto* written = std::get_if<std::string>(&value);
    if (declared.type == Type::choice && (!written || !place_of_name(declared.choices, *written))) {
        return fail("the setting \"{}\" has no such choice{}", name, list_of_names(declared.choices));
    }
    if (declared.type == Type::words && (!written || static_cast<double>(written->size()) > declared.most)) {
        return fail("the setting \"{}\" takes text of up to {} bytes", name, declared.most);
    }
    if (declared.type == Type::toggle && (!number || (*number != 0.0 && *number != 1.0))) {
        return fail("the setting \"{}\" is on or off", name);
    }
    if (declared.type == Type::number &&
        (!number || std::isnan(*number) || *number < declared.least || *number > declared.most)) {
        return fail("the setting \"{}\" goes from {} to {}", name, declared.least, declared.most);
    }
    return {};
}

Result<> Device::configure(std::string_view name, const SettingChange& value) {
    UNMOOR_TRY(check_setting(name, value));
    if (const DeviceSetting& declared = kind().settings[declared_place(kind().settings, name)]; declared.write) {
        const auto* chosen = std::get_if<std::string>(&value);
        Site block = site();
        declared.write(
            block, chosen ? static_cast<double>(declared_place(declared.choices, *chosen)) : std::get<double>(value));
        return {};
    }
    std::vector<SettingValue>& settings = node_->setup.settings;
    std::erase_if(settings, [&](const SettingValue& each) { return each.name == name; });
    SettingValue& stored = settings.emplace_back(std::string(name));
    if (const auto* number = std::get_if<double>(&value)) stored.number = *number;
    if (const auto* written = std::get_if<std::string>(&value)) stored.words = *written;
    std::ranges::sort(settings, {}, &SettingValue::name);
    node_->setting_numbers.clear();
    mark_unsaved(world, *node_, &DeviceNode::is_setup_unsaved);
    wake_in(0);
    return {};
}

double Device::output(std::string_view name) const {
    return node_->state.outputs[declared_place(kind().outputs, name)];
}

void Device::set_output(std::string_view name, double value) {
    const size_t place = declared_place(kind().outputs, name);
    value = tame_signal(value);
    if (std::exchange(node_->state.outputs[place], value) == value) return;
    mark_unsaved(world, *node_, &DeviceNode::is_state_unsaved);
    auto& network = world.get<DeviceNetwork>();
    resolve_wires(network, *node_);
    for (const ResolvedWire& wire : node_->targets) {
        if (wire.other && wire.own_port == place) network.nominate(*wire.other);
    }
    if (place == 0) world.emit(MainOutputChanged{*this});
}

void Device::set_power_beside(double value) {
    value = tame_signal(value);
    if (std::exchange(node_->state.power_beside, value) == value) return;
    mark_unsaved(world, *node_, &DeviceNode::is_state_unsaved);
    world.get<DeviceNetwork>().nominate(*node_);
}

void Device::assume_power_beside(double value) {
    set_power_beside(value);
    std::vector<double> inputs;
    listen_to_wires(world, *node_, inputs);
    if (inputs.empty() || std::exchange(node_->state.inputs[0], inputs[0]) == inputs[0]) return;
    mark_unsaved(world, *node_, &DeviceNode::is_state_unsaved);
}

double Device::memory(size_t place) const {
    return place < node_->state.memory.size() ? node_->state.memory[place] : 0.0;
}

void Device::remember(size_t place, double value) {
    value = tame_signal(value);
    if (memory(place) == value) return;
    node_->state.memory.resize(std::max(node_->state.memory.size(), place + 1));
    node_->state.memory[place] = value;
    mark_unsaved(world, *node_, &DeviceNode::is_state_unsaved);
}

void Device::wake_in(int ticks) {
    const u64 due = std::max<u64>(1, world.record.tick + static_cast<u64>(std::max(ticks, 0)));
    if (node_->is_gone || (node_->state.due != 0 && node_->state.due <= due)) return;
    auto& network = world.get<DeviceNetwork>();
    if (node_->state.due != 0) network.schedule.erase({node_->state.due, node_->setup.id});
    node_->state.due = due;
    if (ticks <= 1) {
        network.nominate(*node_);
    } else {
        network.schedule.emplace(due, node_->setup.id);
    }
    mark_unsaved(world, *node_, &DeviceNode::is_state_unsaved);
}

void Device::wake_on_motion() {
    if (!sync_devices(world).find(node_->setup.id) || std::exchange(node_->state.awaits_motion, true)) return;
    world.get<DeviceNetwork>().awaiting_motion.emplace(node_->volume, node_->setup.id);
    mark_unsaved(world, *node_, &DeviceNode::is_state_unsaved);
}

void Device::spend(double microseconds) {
    charge_circuit(world, billed_pace_of(*node_), microseconds);
}

void Device::adopt(const Agent& by) {
    if (by.player.empty() || by.player == node_->setup.builder) return;
    node_->setup.builder = by.player;
    mark_unsaved(world, *node_, &DeviceNode::is_setup_unsaved);
}

void wake_device(const Site& block) {
    auto& network = block.world.get<DeviceNetwork>();
    network.woken.emplace_back(block.volume, block.cell);
    network.lately_woken.emplace_back(block.volume, block.cell);
}

Result<double> read_signal(const Site& block, std::string_view name) {
    const DeviceKind* kind = device_kind_of(block.world, block.type());
    const std::vector<Port>* main_ports = !kind ? nullptr : kind->outputs.empty() ? &kind->inputs : &kind->outputs;
    if (name.empty() || (main_ports && place_of_name(*main_ports, name) == size_t{0})) {
        if (const auto value = block.world.ask(SignalQuery{block.volume, block.cell}).value) return *value;
    }
    if (!kind) return fail("{} has no signal", block.type().name);
    const std::optional<Device> device = Device::find(block);
    for (const std::vector<Port>* ports : {&kind->outputs, &kind->inputs}) {
        if (ports->empty() || (!name.empty() && !place_of_name(*ports, name))) continue;
        const std::string_view port = name.empty() ? ports->front().name : name;
        return !device ? 0.0 : ports == &kind->outputs ? device->output(port) : device->input(port);
    }
    std::vector<Port> all = kind->outputs;
    all.insert(all.end(), kind->inputs.begin(), kind->inputs.end());
    return fail("{} has no signal \"{}\"{}", block.type().name, printable(name), list_of_names(all));
}

void install_devices(Registry& registry) {
    install_device_index(registry);
    install_panels(registry);
    registry.every_tick(Phase::control, "step_devices", step_devices);
    registry.every_tick(Phase::players, "snap_wires", snap_stretched_wires);
    registry.listen<BlockPlaced>([](World& world, BlockPlaced& event) {
        const DeviceKind* kind = device_kind_of(world, event.block.type());
        if (!kind || kind->is_enrolled_lazily) return;
        if (std::optional<Device> device = Device::at(event.block)) device->adopt(event.block.by);
    });
}

}  // namespace unmoor

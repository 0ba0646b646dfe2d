#include "script/api_signals.hpp"

#include "script/api_moving.hpp"
#include "systems/devices/wires.hpp"
#include "world/edit.hpp"
#include "world/islands.hpp"

// Signals, the settings of devices, and wires.
namespace unmoor::lua {
namespace {

Site signal_site(const Call& call, const Value& volume, const Value& cell) {
    const Handle& self = self_of(call, call.arg(1, "self").userdata(group_type) ? group_type : world_type);
    World& world = stage_of(call, self).world();
    const VolumeId id = volume_named_by(volume, self.stage);
    must(load_group(world, id));
    must(readable(world, id, CellBox::at(cell.cell())));
    return {world, id, cell.cell(), agent_of(call)};
}

Device device_of_self(const Call& call) {
    const Site block = signal_site(call, call.arg(1, "self"), call.arg(2, "p"));
    const std::optional<Device> device = Device::at(block);
    if (!device) throw ScriptError(block.type().name + " has no settings");
    return *device;
}

int get_signal(Call& call) {
    return call.give(
        must(read_signal(signal_site(call, call.arg(1, "self"), call.arg(2, "p")), call.arg(3, "name").string(""))));
}

int configure_device(Call& call) {
    Device device = device_of_self(call);
    const Site block = device.site();
    if (!agent_of(call).is_nobody()) must(check_access(block.world, agent_of(call), block.volume, block.cell));
    const Value settings = call.arg(3, "settings");
    if (!settings.is_table()) settings.reject("a table");
    std::map<std::string, SettingChange> changes;
    settings.for_each_field([&](const std::string& name, const Value& value) {
        changes[name] = value.is_boolean()  ? SettingChange(value.boolean() ? 1.0 : 0.0)
                        : value.is_number() ? SettingChange(value.number())
                                            : SettingChange(value.string());
    });
    for (const auto& [name, value] : changes) must(device.check_setting(name, value));
    for (const auto& [name, value] : changes) must(device.configure(name, value));
    device.adopt(agent_of(call));
    return 0;
}

int device_settings(Call& call) {
    const Device device = device_of_self(call);
    call.give_table();
    for (const DeviceSetting& setting : device.kind().settings) {
        if (setting.type == DeviceSetting::Type::toggle) {
            call.give(device.setting(setting.name) > 0.0);
        } else if (setting.type == DeviceSetting::Type::number) {
            call.give(device.setting(setting.name));
        } else {
            call.give(device.words(setting.name));
        }
        call.set_field(std::string(setting.name));
    }
    return 1;
}

template <class Act>
auto with_terminals(const Call& call, Act act) {
    const Site first = signal_site(call, call.arg(2, "a"), call.arg(3, "cell_a"));
    const Site second = signal_site(call, call.arg(4, "b"), call.arg(5, "cell_b"));
    const Value ports = call.arg(6, "ports").options({"from", "to"});
    const std::string from = ports["from"].string("");
    const std::string to = ports["to"].string("");
    return act(Terminal{first, from}, Terminal{second, to});
}

int wire_blocks(Call& call) {
    must(with_terminals(call, add_wire));
    return 0;
}

int unwire_blocks(Call& call) {
    return call.give(with_terminals(call, [](const Terminal& from, const Terminal& to) {
        return (to.block.by.is_nobody() || to.block.allows(Access::use)) && remove_wire(from, to);
    }));
}

int list_wires(Call& call) {
    const size_t stage = self_of(call, call.arg(1, "self").userdata(group_type) ? group_type : world_type).stage;
    const std::optional<Device> device = Device::find(signal_site(call, call.arg(1, "self"), call.arg(2, "p")));
    call.give_table();
    if (!device) return 1;
    for (const WireInfo& wire : wires_of(*device)) {
        call.give_table();
        call.set("incoming", wire.is_incoming);
        call.set("from", std::string_view(wire.is_incoming ? wire.other_port : wire.own_port));
        call.set("to", std::string_view(wire.is_incoming ? wire.own_port : wire.other_port));
        if (wire.other) {
            const Site other = wire.other->site();
            call.set("cell", other.cell);
            give_volume(call, stage, other.volume);
            call.set_field("volume");
        }
        call.append();
    }
    return 1;
}

}  // namespace

std::span<const Function> signal_methods() {
    static constexpr Function functions[]{
        {"signal", get_signal}, {"configure", configure_device}, {"settings", device_settings}, {"wires", list_wires}};
    return functions;
}

std::span<const Function> wiring_methods() {
    static constexpr Function functions[]{{"wire", wire_blocks}, {"unwire", unwire_blocks}};
    return functions;
}

}  // namespace unmoor::lua

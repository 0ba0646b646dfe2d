#include "systems/devices/copying.hpp"

#include "systems/devices/network.hpp"
#include "systems/devices/wires.hpp"

namespace unmoor {
namespace {

constexpr size_t most_planned_numbers = 64;

/// A component of a block that has come from a build file.
struct DevicePlan {
    static constexpr std::string_view component_name = "device_plan";

    DeviceId id{};
    std::vector<SettingValue> settings;
    std::vector<WireEnd> incoming;
    /// They are kept so that no input seems to rise when the build is placed.
    std::vector<double> inputs;
    std::vector<double> outputs;
    double power_beside = 0.0;
    std::vector<double> memory;

    UNMOOR_TAGGED(1, id, 2, settings, 3, incoming, 4, inputs, 5, outputs, 6, power_beside, 7, memory)
};

template <class T>
std::optional<T> component_in_data(const BlockData& data) {
    const auto found = std::ranges::find(data.components, T::component_name, &SavedComponent::name);
    return found == data.components.end() ? std::nullopt : read_component<T>(found->bytes);
}

void follow_device_plan(Device& device, const DevicePlan& plan) {
    const DeviceKind& kind = device.kind();
    for (const SettingValue& value : plan.settings) {
        const std::optional<size_t> place = place_of_name(kind.settings, value.name);
        if (!place) continue;
        const bool has_words = kind.settings[*place].type >= DeviceSetting::Type::choice;
        std::ignore = device.configure(value.name, has_words ? SettingChange(value.words) : value.number);
    }
    for (size_t port = 0; port < std::min(plan.outputs.size(), kind.outputs.size()); ++port) {
        device.set_output(kind.outputs[port].name, plan.outputs[port]);
    }
    for (size_t place = 0; place < std::min(plan.memory.size(), most_planned_numbers); ++place) {
        device.remember(place, plan.memory[place]);
    }
    DeviceState& state = device.node().state;
    std::ranges::transform(plan.inputs | std::views::take(state.inputs.size()), state.inputs.begin(), tame_signal);
    device.set_power_beside(std::clamp(plan.power_beside, 0.0, 1.0));
    device.wake_in(0);
}

}  // namespace

Bytes device_plan_of(const BlockData& data) {
    const std::optional<DeviceSetup> setup = component_in_data<DeviceSetup>(data);
    if (!setup) return {};
    const DeviceState state = component_in_data<DeviceState>(data).value_or(DeviceState());
    return tagged_bytes(DevicePlan{setup->id, setup->settings, setup->incoming, state.inputs, state.outputs,
                                   state.power_beside, state.memory});
}

void add_device_plan(BlockData& data, ByteSpan plan) {
    if (!plan.empty()) data.components.push_back({std::string(DevicePlan::component_name), {plan.begin(), plan.end()}});
}

void realise_device_plans(World& world, std::span<const std::pair<VolumeId, Cell>> blocks, const Agent& by) {
    std::map<DeviceId, std::pair<Site, DevicePlan>> planned;
    for (const auto& [volume, cell] : blocks) {
        Site block(world, volume, cell);
        auto plan = block.get<DevicePlan>();
        block.put(DevicePlan());
        std::optional<Device> device = plan.id == DeviceId{} ? std::nullopt : Device::at(block);
        if (!device) continue;
        follow_device_plan(*device, plan);
        device->adopt(by);
        const DeviceId id = plan.id;
        planned.try_emplace(id, block, std::move(plan));
    }
    for (const auto& [block, plan] : planned | std::views::values) {
        for (const WireEnd& wire : plan.incoming | std::views::take(wire_limits.per_device)) {
            const auto source = planned.find(wire.other);
            if (source == planned.end()) continue;
            std::ignore = add_wire({source->second.first, wire.other_port}, {block, wire.own_port});
        }
    }
}

}  // namespace unmoor

#include "systems/devices/arrivals.hpp"

#include "world/events.hpp"

namespace unmoor {
namespace {

constexpr double checking_time_per_tick = 10'000.0;

/// A component of the world.
struct CheckingTime {
    u64 tick = 0;
    double spent = 0.0;
};

/// A component of the registry.
struct ArrivalChecks {
    std::map<Behaviour, void (*)(Device&)> all;
};

/// A component of the world.
struct UncheckedArrivals {
    std::set<std::pair<VolumeId, Cell>> places;
};

void note_unchecked_arrivals(World& world, VolumeId volume, std::span<const Cell> cells) {
    const auto& checks = world.registry.get<ArrivalChecks>().all;
    for (const Cell cell : cells) {
        const BlockType& type = Site(world, volume, cell).type();
        if (std::ranges::any_of(type.behaviours, [&](Behaviour name) { return checks.contains(name); })) {
            world.get<UncheckedArrivals>().places.emplace(volume, cell);
        }
    }
}

void check_device_arrivals(World& world) {
    if (world.get<UncheckedArrivals>().places.empty()) return;
    const auto& checks = world.registry.get<ArrivalChecks>().all;
    for (const auto& [volume, cell] : std::exchange(world.get<UncheckedArrivals>().places, {})) {
        const Site block(world, volume, cell);
        std::optional<Device> device = Device::find(block);
        if (!device) continue;
        for (const Behaviour name : block.type().behaviours) {
            const auto check = checks.find(name);
            if (check == checks.end()) continue;
            // A block with several such behaviours is a device of only one kind.
            if (&world.registry.get<DeviceKinds>().all.at(name) == &device->kind()) check->second(*device);
        }
    }
}

}  // namespace

bool has_time_to_check(Device& device, double microseconds) {
    auto& time = device.world.get<CheckingTime>();
    if (time.tick != device.world.record.tick) time = {device.world.record.tick};
    time.spent += microseconds;
    if (time.spent > checking_time_per_tick) device.wake_in(0);
    return time.spent <= checking_time_per_tick;
}

void on_device_arrival(Registry& registry, Behaviour behaviour, void (*check)(Device&)) {
    auto& checks = registry.get<ArrivalChecks>().all;
    if (checks.empty()) {
        registry.every_tick(Phase::begin, "check_device_arrivals", check_device_arrivals);
        registry.listen<BlockDataArrived>(
            [](World& world, BlockDataArrived& event) { note_unchecked_arrivals(world, event.volume, event.cells); });
        registry.listen<SectionLoaded>([](World& world, SectionLoaded& event) {
            note_unchecked_arrivals(world, VolumeId::world, world.terrain.cells_with_data(cells_of(event.pos)));
        });
    }
    checks[behaviour] = check;
}

}  // namespace unmoor

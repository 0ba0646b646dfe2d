#include "systems/vehicles/seat_signals.hpp"

#include <numbers>

#include "systems/devices/wires.hpp"
#include "world/actors.hpp"

namespace unmoor {
namespace {

constexpr std::array<Port, seat_key_count> key_ports{
    {{"key1", "Key 1"}, {"key2", "Key 2"}, {"key3", "Key 3"}, {"key4", "Key 4"}, {"key5", "Key 5"}, {"key6", "Key 6"}}};

}  // namespace

std::vector<Port> seat_outputs() {
    std::vector<Port> ports{{"forward", "Forward and back"}, {"right", "Right and left"}, {"up", "Up and down"}};
    ports.insert(ports.end(), key_ports.begin(), key_ports.end());
    ports.insert(ports.end(),
                 {{"occupied", "Occupied"}, {"yaw", "Look right (degrees)"}, {"pitch", "Look up (degrees)"}});
    return ports;
}

void report_seat(Device& seat) {
    World& world = seat.world;
    const Site site = seat.site();
    const Actor* occupant = nullptr;
    for (const ActorId id : riders_of(world, site.volume)) {
        const Actor* rider = world.find_actor(id);
        if (rider->active() && rider->record.seat == site.cell) occupant = rider;
    }
    const bool is_fresh = occupant && world.record.tick <= occupant->ordered_at + ticks_per_second;
    const DriverInput orders = is_fresh ? occupant->orders : DriverInput();
    seat.set_output("forward", orders.forward);
    seat.set_output("right", orders.right);
    seat.set_output("up", orders.up);
    const unsigned held = is_fresh ? occupant->get<SeatKeys>().held : 0U;
    for (size_t key = 0; key < key_ports.size(); ++key) seat.set_output(key_ports[key].name, held >> key & 1U);
    seat.set_output("occupied", occupant ? 1.0 : 0.0);
    if (!occupant) return;
    // The look stays as it was when they get up, so that a turret does not swing back.
    const Vec3 look = glm::conjugate(site.find_volume()->pose().rotation) * occupant->record.look.direction();
    const Vec3 ahead(offset_of(facing_of(site.content(), site.state())));
    const Vec3 right = glm::cross(ahead, Vec3(0, 1, 0));
    const auto degrees = [](double radians) { return std::round(radians * 18'000.0 / std::numbers::pi) / 100.0; };
    seat.set_output("yaw", degrees(std::atan2(glm::dot(look, right), glm::dot(look, ahead))));
    seat.set_output("pitch", degrees(std::asin(std::clamp(look.y, -1.0, 1.0))));
    seat.wake_in(1);
}

u16 wired_seat_keys(const World& world, const Actor& actor) {
    if (!actor.record.seat) return 0;
    const std::vector<std::string> wired =
        wired_outputs_of(*world.find_volume(actor.record.footing.frame), *actor.record.seat);
    unsigned keys = 0;
    for (size_t key = 0; key < key_ports.size(); ++key) {
        if (std::ranges::count(wired, key_ports[key].name) > 0) keys |= 1U << key;
    }
    return static_cast<u16>(keys);
}

}  // namespace unmoor

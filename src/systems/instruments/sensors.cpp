#include "systems/devices/arrivals.hpp"
#include "systems/instruments/instruments.hpp"
#include "systems/instruments/readings.hpp"
#include "world/events.hpp"

// The sensors that read the motion and the hold of what they are built on.
namespace unmoor {
namespace {

/// Nominal microseconds.
constexpr double sensor_cost = 2.0;

/// A component of the world: the sensors on groups. An entry may be out of date.
struct SensorsAboard {
    std::set<std::pair<VolumeId, Cell>> places;
};

/// Where a sensor is and how it moves, in the world's axes.
struct SensorFrame {
    explicit SensorFrame(const Site& site)
        : group(std::as_const(site.world).find_group(site.volume)),
          cell(site.cell),
          at(site.center()),
          ahead(site.find_volume()->pose().rotation * Vec3(offset_of(facing_of(site.content(), site.state())))),
          up(site.find_volume()->pose().rotation * Vec3(0, 1, 0)),
          right(glm::cross(ahead, up)),
          velocity(group ? group->velocity_at(at) : Vec3(0.0)),
          spin(group ? group->record.velocity.spin : Vec3(0.0)) {}

    /// Null ashore.
    const Group* group;
    Cell cell;
    WorldPos at;
    Vec3 ahead;
    Vec3 up;
    Vec3 right;
    Vec3 velocity;
    Vec3 spin;
};

Readings sense_speed(const SensorFrame& frame) {
    return {glm::length(frame.velocity), glm::dot(frame.velocity, frame.ahead), glm::dot(frame.velocity, frame.right),
            glm::dot(frame.velocity, frame.up)};
}

Readings sense_height(const SensorFrame& frame) {
    return {frame.at.xyz.y, frame.velocity.y};
}

Readings sense_heading(const SensorFrame& frame) {
    // It is rounded first, so that it is never 360.
    const double heading = rounded_reading(glm::degrees(std::atan2(frame.ahead.x, -frame.ahead.z)));
    return {heading < 0.0 ? heading + 360.0 : heading, glm::degrees(-frame.spin.y), frame.at.xyz.x, frame.at.xyz.z};
}

Readings sense_tilt(const SensorFrame& frame) {
    return {glm::degrees(std::asin(std::clamp(frame.ahead.y, -1.0, 1.0))),
            glm::degrees(std::atan2(-frame.right.y, frame.up.y)), glm::degrees(glm::dot(frame.spin, frame.right)),
            glm::degrees(glm::dot(frame.spin, frame.ahead))};
}

Readings sense_water(const SensorFrame& frame) {
    if (!frame.group) return {0.0, 0.0};
    const Hold& hold = frame.group->grid.hold;
    double aboard = 0.0;
    for (const Pool& pool : hold.pools) aboard += pool ? pool.volume : 0.0;
    const Pool* here = hold.pool_at(frame.cell);
    if (!here) here = hold.pool_at(frame.cell + Int3(0, 1, 0));
    return {aboard, here && *here ? here->volume : 0.0};
}

template <auto Sense>
Readings read_sensor(const Device& sensor) {
    const Site site = sensor.site();
    if (site.volume != VolumeId::world) site.world.get<SensorsAboard>().places.emplace(site.volume, site.cell);
    Readings readings = Sense(SensorFrame(site));
    std::ranges::transform(readings, readings.begin(), rounded_reading);
    return readings;
}

template <auto Sense>
void add_sensor_kind(Registry& registry, Behaviour behaviour, const std::vector<Port>& outputs) {
    const auto update = [](Device& sensor) {
        give_readings(sensor, read_sensor<Sense>(sensor));
        sensor.spend(sensor_cost);
        sensor.wake_on_motion();
    };
    add_device_kind(registry, behaviour, {.outputs = outputs, .update = update});
    on_device_arrival(registry, behaviour,
                      [](Device& sensor) { wake_unless_it_gives(sensor, read_sensor<Sense>(sensor)); });
}

/// For what changes a reading while the group may sleep.
void wake_sensors_aboard(World& world, VolumeId group) {
    auto& places = world.get<SensorsAboard>().places;
    for (auto each = places.lower_bound({group, lowest_cell}); each != places.end() && each->first == group;) {
        wake_device({world, group, each->second});
        // Its update lists it again.
        each = places.erase(each);
    }
}

}  // namespace

void install_sensors(Registry& registry) {
    add_sensor_kind<sense_speed>(registry, Behaviour("speed_sensor"),
                                 {{"speed", "Speed (m/s)"},
                                  {"forward", "Speed ahead (m/s)"},
                                  {"right", "Speed to the right (m/s)"},
                                  {"up", "Speed toward its top (m/s)"}});
    add_sensor_kind<sense_height>(registry, Behaviour("altimeter"),
                                  {{"height", "Height (m)"}, {"climb", "Climb (m/s)"}});
    add_sensor_kind<sense_heading>(registry, Behaviour("heading_sensor"),
                                   {{"heading", "Heading (degrees)"},
                                    {"turn", "Turn to the right (degrees/s)"},
                                    {"x", "Place to the east (m)"},
                                    {"z", "Place to the south (m)"}});
    add_sensor_kind<sense_tilt>(registry, Behaviour("tilt_sensor"),
                                {{"pitch", "Pitch, nose up (degrees)"},
                                 {"roll", "Roll to the right (degrees)"},
                                 {"pitch_rate", "Pitching (degrees/s)"},
                                 {"roll_rate", "Rolling (degrees/s)"}});
    add_sensor_kind<sense_water>(registry, Behaviour("water_sensor"),
                                 {{"aboard", "Water aboard (m³)"}, {"compartment", "In this compartment (m³)"}});
    registry.listen<HoldChanged>([](World& world, HoldChanged& event) { wake_sensors_aboard(world, event.group); });
    registry.listen<GroupTeleported>(
        [](World& world, GroupTeleported& event) { wake_sensors_aboard(world, event.group.record.id); });
    registry.listen<GroupRemoved>([](World& world, GroupRemoved& event) {
        auto& places = world.get<SensorsAboard>().places;
        auto each = places.lower_bound({event.group, lowest_cell});
        while (each != places.end() && each->first == event.group) each = places.erase(each);
    });
}

}  // namespace unmoor

#include "systems/devices/arrivals.hpp"
#include "systems/instruments/instruments.hpp"
#include "systems/instruments/readings.hpp"
#include "voxel/raycast.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"

// A distance sensor casts its ray again only when it has moved, or something in the ray's way has changed.
namespace unmoor {
namespace {

constexpr Behaviour distance_sensor_behaviour{"distance_sensor"};
constexpr double longest_sensor_ray = 128.0;
/// Nominal microseconds: for a reading, and for each metre that it looks through each volume.
constexpr double ray_cost = 4.0;
constexpr double ray_metre_cost = 0.05;

enum class SensorRayId : u64 {};

/// A component of the world. It lists each ray from its reading until something may have changed that.
struct SensorRays {
    using Place = std::pair<VolumeId, Cell>;
    struct Ray {
        Place place;
        /// The volume that it has hit.
        VolumeId target = VolumeId::world;
    };

    std::map<SensorRayId, Ray> rays;
    std::map<Place, SensorRayId> by_place;
    /// By the group that a ray has hit or begins on.
    std::set<std::pair<VolumeId, SensorRayId>> by_group;
    SpatialIndex<SensorRayId> index;
    u64 last_id = 0;
    /// The sensors in whose way something has come into memory, or has left it.
    std::vector<Place> unchecked;

    Place remove(SensorRayId id) {
        const Ray ray = rays.extract(id).mapped();
        by_place.erase(ray.place);
        by_group.erase({ray.place.first, id});
        by_group.erase({ray.target, id});
        index.remove(id);
        return ray.place;
    }

    void add(const Ray& ray, const WorldBounds& bounds) {
        if (const auto old = by_place.find(ray.place); old != by_place.end()) remove(old->second);
        const auto id = static_cast<SensorRayId>(++last_id);
        rays[id] = ray;
        by_place[ray.place] = id;
        for (const VolumeId volume : {ray.place.first, ray.target}) {
            if (volume != VolumeId::world) by_group.emplace(volume, id);
        }
        index.place(id, bounds);
    }
};

/// The first section along a ray that is not in memory.
std::optional<SectionPos> first_unknown_section(const World& world, WorldPos from, Vec3 direction, double length) {
    for (int metre = 0; metre <= static_cast<int>(std::ceil(length)); ++metre) {
        const Cell cell = cell_of(from + direction * std::min<double>(metre, length));
        if (world_limits.contains(cell) && !world.terrain.find(containing<Sections>(cell))) {
            return containing<Sections>(cell);
        }
    }
    return std::nullopt;
}

/// Empty while terrain in its way is not in memory. An update asks for that, and pays for its work.
Readings read_distance(Device& sensor, bool is_update) {
    World& world = sensor.world;
    const Site site = sensor.site();
    const double range = sensor.setting("range");
    const Vec3 direction =
        site.find_volume()->pose().rotation * Vec3(offset_of(facing_of(site.content(), site.state())));
    // It begins just within its own cell, so that a block against its face is at 0.
    constexpr double inset = 1e-4;
    const WorldPos from = site.center() + direction * (0.5 - inset);
    const std::vector<NamedVolume> volumes = volumes_near(world, WorldBounds{from, from}.swept(direction * range));
    const std::optional<RayHit> hit = cast_ray(volumes, from, direction, range + inset, &Geometry::collision);
    const double distance = hit ? hit->distance - inset : range;
    world.get<SensorRays>().add({{site.volume, site.cell}, hit ? hit->volume : VolumeId::world},
                                WorldBounds{from, from}.swept(direction * distance).grown(0.1));
    if (is_update) sensor.spend(ray_cost + ray_metre_cost * range * static_cast<double>(volumes.size()));
    if (const std::optional<SectionPos> unknown = first_unknown_section(world, from, direction, distance)) {
        if (is_update) world.loader.request(*unknown, 0);
        if (is_update) sensor.wake_in(1);
        return {};
    }
    return {rounded_reading(distance), hit ? 1.0 : 0.0};
}

void update_distance_sensor(Device& sensor) {
    give_readings(sensor, read_distance(sensor, true));
    sensor.wake_on_motion();
}

void check_distance_sensor(Device& sensor) {
    if (!has_time_to_check(sensor, ray_cost + ray_metre_cost * sensor.setting("range"))) return;
    wake_unless_it_gives(sensor, read_distance(sensor, false));
}

void wake_sensor_ray(World& world, SensorRayId id) {
    const auto [volume, cell] = world.get<SensorRays>().remove(id);
    wake_device({world, volume, cell});
}

void wake_rays_through(World& world, const WorldBounds& box) {
    for (const SensorRayId id : world.get<SensorRays>().index.near(box)) wake_sensor_ray(world, id);
}

/// Those that it is now in the way of, and those that it was.
void wake_rays_at_group(World& world, VolumeId id) {
    const SensorRays& rays = world.get<SensorRays>();
    if (rays.rays.empty()) return;
    if (const Group* group = std::as_const(world).find_group(id)) wake_rays_through(world, group->grid.world_bounds());
    for (auto each = rays.by_group.lower_bound({id, SensorRayId{}}); each != rays.by_group.end() && each->first == id;
         each = rays.by_group.lower_bound({id, SensorRayId{}})) {
        wake_sensor_ray(world, each->second);
    }
}

void review_sensor_rays(World& world) {
    SensorRays& rays = world.get<SensorRays>();
    for (const auto& [volume, cell] : std::exchange(rays.unchecked, {})) {
        const Site block(world, volume, cell);
        std::optional<Device> sensor = Device::find(block);
        if (sensor && &sensor->kind() == &world.registry.get<DeviceKinds>().all.at(distance_sensor_behaviour)) {
            check_distance_sensor(*sensor);
        }
    }
    if (rays.rays.empty()) return;
    for (const VolumeId id : world.moved) wake_rays_at_group(world, id);
}

/// What comes into memory or leaves it has not changed, so these rays are only checked.
void recheck_rays_through(World& world, const WorldBounds& box) {
    SensorRays& rays = world.get<SensorRays>();
    if (rays.rays.empty()) return;
    for (const SensorRayId id : rays.index.near(box)) rays.unchecked.push_back(rays.remove(id));
}

}  // namespace

void install_distance_sensor(Registry& registry) {
    add_device_kind(registry, distance_sensor_behaviour,
                    {.outputs = {{"distance", "Distance (m)"}, {"sees", "Something is in range"}},
                     .settings = {{.name = "range",
                                   .title = "Range (m)",
                                   .standard = 32.0,
                                   .least = 1.0,
                                   .most = longest_sensor_ray,
                                   .step = 1.0}},
                     .update = update_distance_sensor});
    on_device_arrival(registry, distance_sensor_behaviour, check_distance_sensor);
    registry.every_tick(Phase::begin, "review_sensor_rays", review_sensor_rays);
    registry.listen<CellsChanged>([](World& world, CellsChanged& event) {
        if (world.get<SensorRays>().rays.empty() || !world.find_volume(event.volume)) return;
        wake_rays_through(world, world.pose_of(event.volume).to_world(bounds_of(event.box)));
    });
    registry.listen<SectionLoaded>([](World& world, SectionLoaded& event) {
        recheck_rays_through(world, Pose().to_world(bounds_of(cells_of(event.pos))));
    });
    registry.listen<SectionUnloaded>([](World& world, SectionUnloaded& event) {
        recheck_rays_through(world, Pose().to_world(bounds_of(cells_of(event.pos))));
    });
    registry.listen<GroupAdded>([](World& world, GroupAdded& event) {
        recheck_rays_through(world, std::as_const(world.groups).at(event.group).grid.world_bounds());
    });
    registry.listen<GroupRemoved>([](World& world, GroupRemoved& event) { wake_rays_at_group(world, event.group); });
    registry.listen<GroupTeleported>(
        [](World& world, GroupTeleported& event) { wake_rays_at_group(world, event.group.record.id); });
}

}  // namespace unmoor

#include "client/wakes.hpp"

#include "base/random.hpp"
#include "client/sea_view.hpp"

namespace unmoor {
namespace {

/// Metres, seconds and ticks.
struct WakeRules {
    double range = 128.0;
    size_t most_hulls = 24;
    size_t most_foam = 3000;
    size_t most_spray = 1500;
    /// A waterline is traced again this often, from so many places along each side, in so many steps inward.
    u64 tracing_ticks = 4;
    int most_stations = 32;
    int most_steps = 24;
    /// A hull is felt for this far under the surface.
    double draught = 0.12;
    double least_speed = 0.7;
    /// Faster than this, a group has been moved and has not sailed.
    double most_speed = 60.0;
    /// Each point of a bow or a stern leaves a patch in this much way.
    double patch_spacing = 1.7;
    /// The arms of a wake part at this share of the hull's speed, which gives them the angle of real ones.
    double spread = 0.36;
    /// The share of its drift that a patch keeps in a tick.
    float coasting = 0.992F;
    /// The speed of a blow on the water from which spray flies.
    double least_blow = 2.6;
    float gravity = 9.8F;
};
constexpr WakeRules wake_rules;

/// Finds where a hull's sides meet the surface, by feeling inward from each side of its box.
template <class Height>
std::vector<WaterlinePoint> trace_waterline(const Grid& grid, Height sea_height) {
    const GridBounds box = bounds_of(grid.bounds());
    const Vec3 size = box.max - box.min;
    const int upright = axis_of(grid.up());
    const Vec3 up = glm::conjugate(grid.pose().rotation) * Vec3(0, 1, 0);
    const auto afloat = [&](GridPos point) {
        const WorldPos place = grid.pose().to_world(point);
        point.xyz[upright] += (sea_height(place) - wake_rules.draught - place.xyz.y) / up[upright];
        return point;
    };
    std::vector<WaterlinePoint> points;
    for (const Face face : all_faces) {
        const int inward = axis_of(face);
        if (inward == upright) continue;
        const int along = 3 - upright - inward;
        const Vec3 outward(offset_of(face));
        const int stations = std::min(wake_rules.most_stations, static_cast<int>(size[along]));
        const int steps = std::min(wake_rules.most_steps, static_cast<int>(size[inward]));
        for (int station = 0; station < stations; ++station) {
            GridPos point = box.center() + outward * (size[inward] / 2.0 - 0.5);
            point.xyz[along] = box.min.xyz[along] + (station + 0.5) * size[along] / stations;
            for (int step = 0; step < steps; ++step, point = point - outward) {
                point = afloat(point);
                if (grid.block(cell_of(point)) == StateId::air || grid.gives_way(cell_of(point))) continue;
                points.push_back({point + outward * 0.5, outward, static_cast<float>(size[along] / stations)});
                break;
            }
        }
    }
    return points;
}

bool lies_in_sea(const Replica& replica, const WorldBounds& bounds) {
    if (bounds.min.xyz.y > max_wave_height || bounds.max.xyz.y < -max_wave_height) return false;
    const Cell middle = cell_of(bounds.center());
    const Fluid fluid = replica.world().fluid({middle.x, sea_top_cell, middle.z});
    return fluid && replica.content()[fluid.id()].swells;
}

}  // namespace

struct Wakes::Sea {
    const Replica& replica;
    Waves waves;
    ExposureGrid exposure;

    double height(WorldPos at) const {
        return still_sea_height + exposure.at(at.xyz.x, at.xyz.z) * waves.rise(at.xyz.x, at.xyz.z);
    }
};

void Wakes::tick(const Replica& replica, WorldPos player) {
    ++ticks_;
    age();
    std::vector<std::pair<double, VolumeId>> hulls;
    for (const auto& [id, group] : replica.groups()) {
        const WorldBounds bounds = group.grid.world_bounds();
        const double distance = bounds.distance_to(player);
        if (distance < wake_rules.range && lies_in_sea(replica, bounds)) hulls.emplace_back(distance, id);
    }
    auto earlier = std::exchange(waterlines_, {});
    if (hulls.empty()) return;
    std::ranges::sort(hulls);
    hulls.resize(std::min(hulls.size(), wake_rules.most_hulls));

    const Sea sea{replica, waves_seen(replica, 1.0), exposure_seen(replica)};
    for (const auto& [distance, id] : hulls) {
        const auto known = earlier.find(id);
        std::vector<WaterlinePoint>& waterline = waterlines_[id];
        waterline = known != earlier.end() && (ticks_ + raw(id)) % wake_rules.tracing_ticks != 0
                        ? std::move(known->second)
                        : trace_waterline(replica.groups().at(id).grid, [&](WorldPos at) { return sea.height(at); });
        stir(sea, id, waterline);
    }
}

void Wakes::age() {
    for (FoamPatch& patch : foam_) {
        patch.at += glm::dvec2(patch.drift) * tick_seconds;
        patch.drift *= wake_rules.coasting;
        // The foam of a bow or a side dies sooner than that of a stern.
        patch.age += patch.kind == FoamPatch::Kind::stern ? 1 : 2;
    }
    for (SprayDrop& drop : spray_) {
        drop.at = drop.at + Vec3(drop.velocity) * tick_seconds;
        drop.velocity.y -= wake_rules.gravity * static_cast<float>(tick_seconds);
        drop.velocity *= 0.97F;
        ++drop.age;
    }
    std::erase_if(foam_, [](const FoamPatch& patch) { return patch.age >= FoamPatch::life; });
    std::erase_if(spray_, [](const SprayDrop& drop) { return drop.age >= SprayDrop::life; });
}

void Wakes::stir(const Sea& sea, VolumeId id, std::vector<WaterlinePoint>& waterline) {
    const GroupCopy& group = sea.replica.groups().at(id);
    const Pose& pose = group.grid.pose();
    Random random(keyed(ticks_, raw(id)));
    WorldPos middle;
    for (const WaterlinePoint& point : waterline) {
        middle = middle + pose.to_world(point.at).xyz / static_cast<double>(waterline.size());
    }
    for (WaterlinePoint& point : waterline) {
        const WorldPos place = pose.to_world(point.at);
        const Vec3 velocity = (place - group.earlier.to_world(point.at)) / tick_seconds;
        const Vec3 way(velocity.x, 0.0, velocity.z);
        const Vec3 outward = pose.rotation * point.outward;
        const double speed = glm::length(velocity) > wake_rules.most_speed ? 0.0 : glm::length(way);
        point.speed = static_cast<float>(speed);
        point.push = speed == 0.0 ? 0.0F : static_cast<float>(glm::dot(way, outward));
        if (speed < wake_rules.least_speed) continue;

        using enum FoamPatch::Kind;
        const FoamPatch::Kind kind = point.push > 0.5 * speed ? bow : point.push < -0.5 * speed ? stern : side;
        // Water parts to the side of the hull that the point is on.
        Vec3 aside = Vec3(-way.z, 0.0, way.x) / speed;
        if (glm::dot(aside, place - middle) + random.within(-0.3F, 0.3F) < 0.0) aside = -aside;
        const double share = speed * tick_seconds / wake_rules.patch_spacing * (kind == side ? 0.1 : 1.0);
        if (foam_.size() < wake_rules.most_foam && random.chance(share)) {
            const double parting = kind == bow ? random.within(0.9F, 1.1F) : random.within(-0.1F, 0.3F);
            const Vec3 drift = (aside * (wake_rules.spread * parting) + way / speed * 0.08) * speed;
            foam_.push_back({{place.xyz.x, place.xyz.z}, {drift.x, drift.z}, point.width, point.speed, kind});
        }
        if (kind != bow) continue;

        const double rising =
            sea.exposure.at(place.xyz.x, place.xyz.z) * sea.waves.motion(place.xyz.x, place.xyz.z).velocity.y;
        const double blow = 0.6 * point.push + 3.0 * std::max(0.0, rising - velocity.y);
        const auto drops = static_cast<int>(std::min(5.0, 0.9 * (blow - wake_rules.least_blow)) + random.unit());
        for (int drop = 0; drop < drops && spray_.size() < wake_rules.most_spray; ++drop) {
            const Vec3 thrown = aside * double{random.within(0.1F, 0.7F)} + Vec3(0.0, random.within(0.3F, 1.1F), 0.0);
            const Vec3 scatter(random.within(-0.5F, 0.5F), wake_rules.draught, random.within(-0.5F, 0.5F));
            spray_.push_back({place + scatter, way * double{random.within(0.7F, 1.2F)} + thrown * std::min(blow, 8.0),
                              random.within(0.0F, 1.0F)});
        }
    }
}

}  // namespace unmoor

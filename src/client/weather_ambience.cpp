#include "client/weather_ambience.hpp"

#include <numbers>

#include "client/rigs.hpp"
#include "client/shown.hpp"

namespace unmoor {
namespace {

/// The wind is heard from the first of these speeds (m/s), and is at its loudest from the second.
constexpr double faintest_wind = 2.0;
constexpr double loudest_wind = 24.0;
/// Metres.
constexpr double surf_range = 36.0;
constexpr double rigging_range = 32.0;
constexpr int surf_bearings = 12;
constexpr double surf_step = 3.0;
/// The sea's surface lies in the cells of this height.
constexpr int surf_layer = -1;

double wind_level(Vec3 apparent) {
    return std::clamp((glm::length(apparent) - faintest_wind) / (loudest_wind - faintest_wind), 0.0, 1.0);
}

/// Surf is heard where the sea meets land, and the more of the horizon the sea takes up, the louder.
AirSound surf_at(const WorldVolume& world, WorldPos ear, double wind) {
    const FluidId sea = world.content().sea().id();
    const auto is_sea = [&](Vec3 off) {
        const Cell cell = cell_of(ear + off);
        const Fluid fluid = world.fluid({cell.x, surf_layer, cell.z});
        return fluid && fluid.id() == sea && world.light({cell.x, surf_layer + 1, cell.z}).sky() > 0;
    };
    const bool is_afloat = is_sea(Vec3(0.0));
    double nearest = surf_range;
    int open = 0;
    Vec3 toward(0.0);
    for (int bearing = 0; bearing < surf_bearings; ++bearing) {
        const Vec3 way = Look{bearing * 2.0 * std::numbers::pi / surf_bearings}.direction();
        open += is_sea(way * surf_range) ? 1 : 0;
        for (int step = 1; step * surf_step < surf_range; ++step) {
            const Vec3 off = way * (step * surf_step);
            if (is_sea(off) == is_afloat || !world.loaded(CellBox::at(cell_of(ear + off)))) continue;
            nearest = std::min(nearest, step * surf_step);
            toward += way / static_cast<double>(step);
            break;
        }
    }
    const double height = std::abs(ear.xyz.y);
    const double shore = std::max(0.0, 1.0 - std::hypot(nearest, height) / surf_range);
    // Far from land, only the crests break.
    const double crests = is_afloat ? 0.3 * std::max(0.0, 1.0 - height / surf_range) : 0.0;
    return {std::max(shore, crests) * std::min(1.0, open / 3.0) * std::min(1.0, 2.0 * wind), toward};
}

}  // namespace

std::array<AirSound, AirSound::kind_count> air_sounds_of(const Client& client) {
    using enum AirSound::Kind;
    const Replica& replica = *client.replica();
    const WorldPos ear = client.viewpoint(1.0).eye;
    std::array<AirSound, AirSound::kind_count> sounds;
    if (client.sample_fluid_at(ear).fluid) return sounds;

    // The sky's light stands for how open a place is, and a deck overhead muffles what is left.
    const Vec3 true_wind = client.cues().wind();
    const double sky = replica.world().light(cell_of(ear)).sky() / double{Light::max_level};
    double openness = sky * sky * sky;
    Vec3 apparent = true_wind;
    if (const auto deck = replica.groups().find(client.frame()); deck != replica.groups().end()) {
        apparent -= velocity_of(deck->second);
        const NamedVolume hull{deck->first, &deck->second.grid};
        if (cast_ray({&hull, 1}, ear, {0, 1, 0}, 3.0, &Geometry::collision)) openness *= 0.35;
    }
    sounds[raw(wind)].level = wind_level(apparent) * openness;
    sounds[raw(surf)] = surf_at(replica.world(), ear, wind_level(true_wind));
    sounds[raw(surf)].level *= openness;

    for (const auto& [id, volume] : replica.groups_in(WorldBounds{ear, ear}.grown(rigging_range))) {
        const GroupCopy& group = replica.groups().at(id);
        const std::optional<GridPos> middle = middle_of_canvas(group.grid);
        if (!middle) continue;
        const Vec3 toward = group.grid.pose().to_world(*middle) - ear;
        const Vec3 flow = true_wind - velocity_of(group);
        const double level =
            std::min(1.0, 1.6 * wind_level(flow)) * openness * std::max(0.0, 1.0 - glm::length(toward) / rigging_range);
        const auto view = shown_component<SailView>(replica, {id});
        const double fill = sail_fill(view, glm::conjugate(group.grid.pose().rotation) * flow).share;
        const double flapping = level * std::min(1.0, view.spread / double{SailView::full}) * (1.0 - 0.85 * fill);
        if (level > sounds[raw(rigging)].level) sounds[raw(rigging)] = {level, toward};
        if (flapping > sounds[raw(canvas)].level) sounds[raw(canvas)] = {flapping, toward};
    }
    return sounds;
}

}  // namespace unmoor

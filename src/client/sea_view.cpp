#include "client/sea_view.hpp"

namespace unmoor {
namespace {

/// One that is absent or malformed reads as its default.
template <class T>
T sea_component(const Replica& replica) {
    const auto shown = replica.components().find({});
    if (shown == replica.components().end()) return {};
    const auto found = std::ranges::find(shown->second, T::component_name, &SavedComponent::name);
    if (found == shown->second.end()) return {};
    T value;
    ByteReader in(found->bytes);
    read_tagged(in, value);
    return in.ok() && value.is_plausible() ? value : T();
}

}  // namespace

Waves waves_seen(const Replica& replica, double alpha) {
    return Waves::at_tick(sea_component<SeaState>(replica), replica.pose_tick() - 1.0 + alpha);
}

ExposureGrid exposure_seen(const Replica& replica) {
    return sea_component<ExposureGrid>(replica);
}

Sea sea_seen(const Replica& replica, double alpha) {
    return {waves_seen(replica, alpha), [&replica](double x, double z) { return exposure_seen(replica).at(x, z); }};
}

double room_over_waves(const Replica& replica, WorldPos eye, Vec3 direction, double most, double clearance) {
    constexpr double step = 1.0;
    const Waves waves = waves_seen(replica, 1.0);
    if (waves.roughness == 0.0) return most;
    const ExposureGrid exposure = exposure_seen(replica);
    const auto gap_at = [&](double distance) {
        const Vec3 at = (eye + direction * distance).xyz;
        return at.y - clearance - still_sea_height - exposure.at(at.x, at.z) * waves.rise(at.x, at.z);
    };
    double before = gap_at(0.0);
    for (int steps = 0; before > 0.0 && steps * step < most; ++steps) {
        const double after = gap_at((steps + 1) * step);
        if (after <= 0.0 && has_sea_surface(replica.world(), eye + direction * ((steps + 1) * step))) {
            return std::min(most, (steps + before / (before - after)) * step);
        }
        before = after;
    }
    return most;
}

}  // namespace unmoor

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

}  // namespace unmoor

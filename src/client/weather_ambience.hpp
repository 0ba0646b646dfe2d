#pragma once

#include "client/client.hpp"

namespace unmoor {

/// A sound of the wind or the sea that lasts.
struct AirSound {
    enum class Kind : u8 { wind, surf, rigging, canvas };
    static constexpr size_t kind_count = 4;

    /// From 0 for silence to 1, as in a gale or right by the breakers.
    double level = 0.0;
    /// The way to it in the world's axes, or zero if it comes from all around.
    Vec3 toward{0.0};
};

/// What a client's player hears of each `AirSound::Kind`. It looks at a few hundred cells, so call it a few times a
/// second.
std::array<AirSound, AirSound::kind_count> air_sounds_of(const Client& client);

}  // namespace unmoor

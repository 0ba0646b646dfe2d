#pragma once

#include <future>

#include "audio/mixer.hpp"
#include "client/weather_ambience.hpp"

namespace unmoor::audio {

/// Plays the wind, the surf and the rigging as loops. The mixer must outlive it.
class AirVoices {
public:
    /// Begins to synthesise the loops on a thread of its own. Until they are ready it is silent.
    explicit AirVoices(Mixer& mixer);
    AirVoices(const AirVoices&) = delete;
    AirVoices& operator=(const AirVoices&) = delete;
    ~AirVoices();

    /// Call it once a frame, with the seconds that have passed. The client must have a replica.
    void update(const Client& client, double seconds);
    bool is_ready() const { return !synthesis_.valid(); }

private:
    void start_loops();

    Mixer& mixer_;
    std::future<std::vector<std::vector<i16>>> synthesis_;
    std::array<unsigned, AirSound::kind_count> buffers_{};
    std::array<unsigned, AirSound::kind_count> sources_{};
    /// What is to be heard, and what plays. That follows by degrees, since a jump would click.
    std::array<AirSound, AirSound::kind_count> wanted_;
    std::array<AirSound, AirSound::kind_count> playing_;
    /// The seconds until `wanted_` is found again.
    double wait_ = 0.0;
};

}  // namespace unmoor::audio

#pragma once

#include <future>

#include "audio/air_voices.hpp"
#include "audio/cue_voices.hpp"
#include "audio/hum_voices.hpp"
#include "audio/mixer.hpp"
#include "client/client.hpp"

namespace unmoor::audio {

/// Plays what a client hears. Opening the device and synthesising the sounds run on a thread of their own. Until that
/// is done, and if there is no device, the game is silent and no slower.
class Speakers {
public:
    explicit Speakers(Mixer::Output output = Mixer::Output::speakers);

    /// Call it once a frame. `alpha` is the fraction of the client's latest tick that has passed. It never blocks.
    void update(Client& client, double alpha, double volume = 1.0);

    bool is_opening() const { return opening_.valid(); }
    /// Null while the device is opening, or if there is none.
    Mixer* mixer() { return mixer_.get(); }
    /// Null until a mod has made a sound.
    const CueVoices* cue_voices() const { return cue_voices_.get(); }
    /// Null until a machine has run within earshot.
    const HumVoices* hum_voices() const { return hum_voices_.get(); }
    /// Null until the device is open and the client has a world.
    const AirVoices* air_voices() const { return air_voices_.get(); }

private:
    void play_hums(const Client& client, WorldPos ear, double alpha);

    std::future<Result<std::unique_ptr<Mixer>>> opening_;
    std::unique_ptr<Mixer> mixer_;
    std::unique_ptr<CueVoices> cue_voices_;
    std::unique_ptr<HumVoices> hum_voices_;
    std::unique_ptr<AirVoices> air_voices_;
    /// As of that one of the client's ticks, and the client's seconds at the last frame.
    std::vector<Hum> hums_;
    u64 hums_tick_ = 0;
    double hums_seconds_ = 0.0;
};

}  // namespace unmoor::audio

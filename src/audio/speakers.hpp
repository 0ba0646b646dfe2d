#pragma once

#include <future>

#include "audio/cue_voices.hpp"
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

private:
    std::future<Result<std::unique_ptr<Mixer>>> opening_;
    std::unique_ptr<Mixer> mixer_;
    std::unique_ptr<CueVoices> cue_voices_;
};

}  // namespace unmoor::audio

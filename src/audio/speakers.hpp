#pragma once

#include <future>

#include "audio/mixer.hpp"
#include "client/client.hpp"

namespace unmoor::audio {

/// Plays what a client hears. The device is opened on a thread of its own; until then, and if there is none, the game
/// is silent and no slower.
class Speakers {
public:
    explicit Speakers(Mixer::Output output = Mixer::Output::speakers);

    /// Once a frame, with how far that is through the client's latest tick. It never waits.
    void update(Client& client, double alpha, double volume = 1.0);

    bool is_opening() const { return opening_.valid(); }
    /// Null while there is none.
    Mixer* mixer() { return mixer_.get(); }

private:
    std::future<Result<std::unique_ptr<Mixer>>> opening_;
    std::unique_ptr<Mixer> mixer_;
};

}  // namespace unmoor::audio

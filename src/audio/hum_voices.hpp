#pragma once

#include <future>

#include "audio/mixer.hpp"
#include "client/machine_ambience.hpp"

namespace unmoor::audio {

/// Plays the loudest hums as loops, each from its place. The mixer must outlive it.
class HumVoices {
public:
    static constexpr size_t voice_count = 10;

    /// Begins to synthesise the loops on a thread of its own. Until they are ready it is silent.
    explicit HumVoices(Mixer& mixer);
    HumVoices(const HumVoices&) = delete;
    HumVoices& operator=(const HumVoices&) = delete;
    ~HumVoices();

    /// Call it once a frame, with the hums that there are now and the seconds that have passed.
    void update(const Replica& replica, std::span<const Hum> hums, WorldPos ear, double alpha, double seconds);
    bool is_ready() const { return !synthesis_.valid(); }

private:
    struct Loop {
        unsigned source = 0;
        Hum hum;
        WorldPos at;
        double gain = 0.0;
        double pitch = 1.0;
        bool is_fading = false;
    };

    void follow(const Replica& replica, std::span<const Hum> hums, WorldPos ear, double alpha);

    Mixer& mixer_;
    std::future<std::vector<std::vector<i16>>> synthesis_;
    std::array<unsigned, Hum::kind_count> buffers_{};
    std::vector<Loop> loops_;
};

}  // namespace unmoor::audio

#pragma once

#include <memory>

#include "base/result.hpp"
#include "model/effects.hpp"

namespace unmoor::audio {

/// Plays sounds at places in the world. Positions are made relative to the listener, so precision is the same anywhere.
/// Use all mixers from one thread at a time.
class Mixer {
public:
    static constexpr size_t voice_count = 32;

    enum class Output : u8 {
        /// The system's default device. Opening it may take long.
        speakers,
        /// OpenAL's loopback device, through which tests listen: `render` returns the samples.
        memory
    };
    /// Opens the device, and synthesises three variants of each sound: six sounds for each of the 13 timbres, and eight
    /// others.
    static Result<std::unique_ptr<Mixer>> open(Output output);

    struct Impl;
    explicit Mixer(std::unique_ptr<Impl> impl);
    ~Mixer();

    /// Directs the calls of OpenAL that follow to this mixer.
    void make_current();
    void listen(WorldPos ear, const Look& look);
    /// From 0 to 1.
    void set_volume(double volume);
    /// If every voice is in use, the sound replaces the faintest one, provided that it is louder than that one is by
    /// now.
    void play(const Sound& sound, WorldPos at);
    size_t voices_playing() const;

    /// For `Output::memory`: the next frames at `sample_rate`, left and right, from -1 to 1.
    std::vector<glm::vec2> render(int frames);

private:
    std::unique_ptr<Impl> impl_;
};

}  // namespace unmoor::audio

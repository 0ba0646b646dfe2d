#pragma once

#include "audio/mixer.hpp"
#include "base/jobs.hpp"
#include "client/client.hpp"
#include "client/ogg.hpp"

namespace unmoor::audio {

/// Plays the sounds that mods name. A file is decoded on a worker when it is first heard, and is silent until then.
class CueVoices {
public:
    /// If more sounds could be heard, the loudest are.
    static constexpr size_t voice_count = 48;

    /// The mixer must outlive the voices.
    explicit CueVoices(Mixer& mixer) : mixer_(mixer) {}
    CueVoices(const CueVoices&) = delete;
    CueVoices& operator=(const CueVoices&) = delete;
    ~CueVoices();

    /// Starts the sounds that have `begun`, and follows those and the client's loops. Call it once a frame.
    void update(const Client& client, double alpha, std::span<const CueSound> begun);
    /// The voices that sound, without those that wait for their file.
    size_t voices_playing() const;

private:
    /// A sound's name, its variant, and whether it keeps its stereo.
    using ClipKey = std::tuple<std::string, size_t, bool>;

    struct Clip {
        std::optional<Job<Result<DecodedSound>>> decoding;
        /// OpenAL's name for its samples. It is 0 while it is decoded, and if it cannot be.
        unsigned buffer = 0;
        size_t bytes = 0;
    };
    struct Playing {
        CueSound heard;
        ClipKey clip;
        /// OpenAL's name for it. It is 0 until the clip is ready.
        unsigned source = 0;
        /// These two follow the cue's by degrees, since a jump would click.
        double gain = 0.0;
        double pitch = 1.0;
        bool is_fading = false;
    };

    void start(const Content& content, const CueSound& heard, WorldPos ear);
    void follow_loops(const Client& client, WorldPos ear);
    void collect_clips();
    /// Returns false once the voice has ended. `easing` is the share of the way by which its gain and pitch move.
    bool advance(Playing& voice, WorldPos ear, double easing);

    Mixer& mixer_;
    JobPool decoder_{1};
    std::map<ClipKey, Clip> clips_;
    std::vector<Playing> voices_;
    double seconds_ = 0.0;
    Random random_{0};
};

}  // namespace unmoor::audio

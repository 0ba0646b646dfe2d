#include "audio/air_voices.hpp"

#include <AL/al.h>

#include "audio/air_synth.hpp"
#include "audio/synth.hpp"

namespace unmoor::audio {
namespace {

constexpr double air_easing_seconds = 0.7;
constexpr double air_review_seconds = 0.25;
/// By `AirSound::Kind`: the gain at a level of 1.
constexpr std::array<double, AirSound::kind_count> air_gains{0.7, 0.6, 0.3, 0.6};

std::vector<std::vector<i16>> synthesise_all_air() {
    std::vector<std::vector<i16>> all(AirSound::kind_count);
    for (size_t kind = 0; kind < all.size(); ++kind) all[kind] = synthesise_air(static_cast<AirSound::Kind>(kind));
    return all;
}

}  // namespace

AirVoices::AirVoices(Mixer& mixer) : mixer_(mixer), synthesis_(std::async(std::launch::async, synthesise_all_air)) {}

AirVoices::~AirVoices() {
    if (!is_ready()) return;
    mixer_.make_current();
    alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
    alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
}

void AirVoices::start_loops() {
    alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
    alGenSources(static_cast<ALsizei>(sources_.size()), sources_.data());
    for (size_t kind = 0; const std::vector<i16>& samples : synthesis_.get()) {
        alBufferData(buffers_[kind], AL_FORMAT_MONO16, samples.data(),
                     static_cast<ALsizei>(samples.size() * sizeof(i16)), sample_rate);
        alSourcei(sources_[kind], AL_BUFFER, static_cast<ALint>(buffers_[kind]));
        alSourcei(sources_[kind], AL_LOOPING, AL_TRUE);
        alSourcef(sources_[kind], AL_GAIN, 0.0F);
        alSourcePlay(sources_[kind++]);
    }
}

void AirVoices::update(const Client& client, double seconds) {
    mixer_.make_current();
    if (!is_ready()) {
        if (synthesis_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        start_loops();
    }
    if (wait_ -= seconds; wait_ <= 0.0) {
        wanted_ = air_sounds_of(client);
        wait_ = air_review_seconds;
    }
    const double easing = 1.0 - std::exp(-std::max(seconds, 0.0) / air_easing_seconds);
    for (size_t kind = 0; kind < sources_.size(); ++kind) {
        AirSound& sound = playing_[kind];
        sound.level = std::lerp(sound.level, wanted_[kind].level, easing);
        sound.toward = glm::mix(sound.toward, wanted_[kind].toward, easing);
        const glm::vec3 toward = sound.toward;
        alSource3f(sources_[kind], AL_POSITION, toward.x, toward.y, toward.z);
        // A breeze is always there, so it must stay well under all that happens.
        alSourcef(sources_[kind], AL_GAIN, static_cast<float>(air_gains[kind] * std::pow(sound.level, 1.6)));
        alSourcef(sources_[kind], AL_PITCH, static_cast<float>(0.85 + 0.35 * sound.level));
    }
}

}  // namespace unmoor::audio

#include "audio/hum_voices.hpp"

#include <AL/al.h>
#include <ranges>

#include "audio/hum_synth.hpp"
#include "audio/synth.hpp"

namespace unmoor::audio {
namespace {

/// The time constant, in seconds, with which a machine is heard to run up and down.
constexpr double hum_easing_seconds = 0.25;
constexpr double faintest_hum = 0.002;

/// The gain at full load, and the pitch at rest and at full pace.
struct HumVoicing {
    double gain;
    double slowest;
    double fastest;
};
/// By `Hum::Kind`.
constexpr std::array<HumVoicing, Hum::kind_count> hum_voicings{
    {{0.7, 0.6, 1.5}, {0.45, 0.85, 1.15}, {0.5, 0.6, 1.4}, {0.55, 0.5, 1.45}, {0.8, 0.75, 1.2}, {0.3, 0.5, 1.7}}};

double hum_gain(const Hum& hum, double distance) {
    const double reach = std::min(1.0, distance / Hum::far_distance);
    // Several parts are louder than one, up to half as loud again.
    const double together = std::min(1.5, std::pow(hum.count, 0.25));
    return hum_voicings[raw(hum.kind)].gain * (0.3 + 0.35 * (hum.load + hum.pace)) * together * Hum::near_distance /
           std::max(distance, Hum::near_distance) * (1.0 - reach * reach);
}

double hum_pitch(const Hum& hum) {
    return std::lerp(hum_voicings[raw(hum.kind)].slowest, hum_voicings[raw(hum.kind)].fastest, hum.pace);
}

std::vector<std::vector<i16>> synthesise_all_hums() {
    std::vector<std::vector<i16>> all(Hum::kind_count);
    for (size_t kind = 0; kind < all.size(); ++kind) all[kind] = synthesise_hum(static_cast<Hum::Kind>(kind));
    return all;
}

}  // namespace

HumVoices::HumVoices(Mixer& mixer) : mixer_(mixer), synthesis_(std::async(std::launch::async, synthesise_all_hums)) {}

HumVoices::~HumVoices() {
    mixer_.make_current();
    for (const Loop& loop : loops_) alDeleteSources(1, &loop.source);
    if (is_ready()) alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
}

void HumVoices::follow(const Replica& replica, std::span<const Hum> hums, WorldPos ear, double alpha) {
    std::vector<std::tuple<double, const Hum*, WorldPos>> loudest;
    for (const Hum& hum : hums) {
        if (!replica.find_volume(hum.volume)) continue;
        const WorldPos at = replica.pose_at(hum.volume, alpha).to_world(hum.at);
        if (const double gain = hum_gain(hum, glm::length(at - ear)); gain > faintest_hum) {
            loudest.emplace_back(gain, &hum, at);
        }
    }
    std::ranges::stable_sort(loudest, std::greater(), [](const auto& each) { return std::get<0>(each); });
    for (Loop& loop : loops_) loop.is_fading = true;
    for (const auto& each : loudest | std::views::take(voice_count)) {
        const Hum& hum = *std::get<1>(each);
        auto loop = std::ranges::find_if(loops_, [&](const Loop& known) {
            return known.hum.kind == hum.kind && known.hum.volume == hum.volume && known.hum.cell == hum.cell;
        });
        if (loop == loops_.end()) {
            // As many again may be fading out.
            ALuint source = 0;
            if (loops_.size() < 2 * voice_count) alGenSources(1, &source);
            if (source == 0) continue;
            alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_[raw(hum.kind)]));
            alSourcei(source, AL_LOOPING, AL_TRUE);
            alSourcef(source, AL_GAIN, 0.0F);
            // Two engines must not beat as one.
            alSourcef(source, AL_SEC_OFFSET, static_cast<float>(Random(keyed(raw(hum.volume), hum.cell)).unit()));
            alSourcePlay(source);
            loop = loops_.insert(loops_.end(), {.source = source, .pitch = hum_voicings[raw(hum.kind)].slowest});
        }
        loop->hum = hum;
        loop->at = std::get<2>(each);
        loop->is_fading = false;
    }
}

void HumVoices::update(const Replica& replica, std::span<const Hum> hums, WorldPos ear, double alpha, double seconds) {
    mixer_.make_current();
    if (!is_ready()) {
        if (synthesis_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
        for (size_t kind = 0; const std::vector<i16>& samples : synthesis_.get()) {
            alBufferData(buffers_[kind++], AL_FORMAT_MONO16, samples.data(),
                         static_cast<ALsizei>(samples.size() * sizeof(i16)), sample_rate);
        }
    }
    follow(replica, hums, ear, alpha);
    const double easing = 1.0 - std::exp(-std::max(seconds, 0.0) / hum_easing_seconds);
    for (Loop& loop : loops_) {
        if (loop.is_fading && replica.find_volume(loop.hum.volume)) {
            loop.at = replica.pose_at(loop.hum.volume, alpha).to_world(loop.hum.at);
        }
        const glm::vec3 from_ear = loop.at - ear;
        loop.gain = std::lerp(loop.gain, loop.is_fading ? 0.0 : hum_gain(loop.hum, glm::length(from_ear)), easing);
        loop.pitch = std::lerp(loop.pitch, hum_pitch(loop.hum), easing);
        alSource3f(loop.source, AL_POSITION, from_ear.x, from_ear.y, from_ear.z);
        alSourcef(loop.source, AL_GAIN, static_cast<float>(loop.gain));
        alSourcef(loop.source, AL_PITCH, static_cast<float>(loop.pitch));
    }
    std::erase_if(loops_, [](const Loop& loop) {
        const bool has_ended = loop.is_fading && loop.gain < faintest_hum;
        if (has_ended) alDeleteSources(1, &loop.source);
        return has_ended;
    });
}

}  // namespace unmoor::audio

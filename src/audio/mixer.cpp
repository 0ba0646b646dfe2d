#include "audio/mixer.hpp"

#include <AL/al.h>

#include "audio/device.hpp"
#include "audio/synth.hpp"
#include "base/random.hpp"

namespace unmoor::audio {

struct Voice {
    ALuint source = 0;
    Sound sound;
    WorldPos at;
};

namespace {

/// The number of variants of each sound, so that the same sound twice running is not quite the same.
constexpr int takes = 3;
constexpr double pitch_spread = 0.05;
constexpr double lowest_pitch = 0.45;
constexpr double highest_pitch = 1.5;
/// When voices are compared, a sound is taken to die away with this time constant, in seconds.
constexpr double usual_decay = 0.1;

/// The gain falls with distance, and reaches 0 at the sound's range.
double gain_of(const Sound& sound, double distance) {
    if (distance >= sound.range()) return 0.0;
    const double share = distance / sound.range();
    const double near = Sound::near_distance * sound.carry();
    return sound.loudness * near / std::max(distance, near) * (1.0 - share * share);
}

bool is_playing(const Voice& voice) {
    ALint state = 0;
    alGetSourcei(voice.source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

size_t first_take_of(Sound::What what, Timbre timbre) {
    if (raw(what) < Sound::material_count) return (raw(what) * timbre_names.size() + raw(timbre)) * takes;
    return (Sound::material_count * (timbre_names.size() - 1) + raw(what)) * takes;
}

}  // namespace

struct Mixer::Impl {
    Impl() = default;
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl() {
        if (context) {
            alcMakeContextCurrent(context);
            for (const Voice& voice : voices) alDeleteSources(1, &voice.source);
            alDeleteBuffers(static_cast<ALsizei>(buffers.size()), buffers.data());
            alcMakeContextCurrent(nullptr);
            alcDestroyContext(context);
        }
        if (device) alcCloseDevice(device);
    }

    void place(const Voice& voice) const {
        const glm::vec3 from_ear = voice.at - ear;
        alSource3f(voice.source, AL_POSITION, from_ear.x, from_ear.y, from_ear.z);
        alSourcef(voice.source, AL_GAIN, static_cast<float>(gain_of(voice.sound, glm::length(from_ear))));
    }

    double strength_of(const Voice& voice) const {
        if (!is_playing(voice)) return 0.0;
        ALfloat seconds = 0.0F;
        alGetSourcef(voice.source, AL_SEC_OFFSET, &seconds);
        return gain_of(voice.sound, glm::length(voice.at - ear)) * std::exp(-seconds / usual_decay);
    }

    ALCdevice* device = nullptr;
    ALCcontext* context = nullptr;
    std::vector<ALuint> buffers;
    std::vector<Voice> voices;
    WorldPos ear;
    Random random{0};
};

Result<std::unique_ptr<Mixer>> Mixer::open(Output output) {
    auto impl = std::make_unique<Impl>();
    impl->device = open_device(output);
    if (!impl->device) return fail("there is no audio device");
    impl->context = alcCreateContext(impl->device, context_attributes(output).data());
    if (!impl->context || alcMakeContextCurrent(impl->context) == ALC_FALSE) {
        return fail("the audio device cannot be used");
    }

    alDistanceModel(AL_NONE);
    impl->buffers.resize(first_take_of(static_cast<Sound::What>(Sound::what_count - 1), {}) + takes);
    alGenBuffers(static_cast<ALsizei>(impl->buffers.size()), impl->buffers.data());
    for (size_t kind = 0; kind < Sound::what_count * timbre_names.size(); ++kind) {
        const auto what = static_cast<Sound::What>(kind / timbre_names.size());
        const auto timbre = static_cast<Timbre>(kind % timbre_names.size());
        if (raw(what) >= Sound::material_count && timbre != Timbre{}) continue;
        for (int take = 0; take < takes; ++take) {
            const std::vector<i16> samples = synthesise(what, timbre, take);
            alBufferData(impl->buffers[first_take_of(what, timbre) + take], AL_FORMAT_MONO16, samples.data(),
                         static_cast<ALsizei>(samples.size() * sizeof(i16)), sample_rate);
        }
    }
    impl->voices.resize(voice_count);
    for (Voice& voice : impl->voices) alGenSources(1, &voice.source);
    if (alGetError() != AL_NO_ERROR) return fail("the audio device has no room for the sounds");
    return std::make_unique<Mixer>(std::move(impl));
}

Mixer::Mixer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

Mixer::~Mixer() = default;

void Mixer::make_current() {
    alcMakeContextCurrent(impl_->context);
}

void Mixer::listen(WorldPos ear, const Look& look) {
    alcMakeContextCurrent(impl_->context);
    impl_->ear = ear;
    const glm::vec3 ahead = look.direction();
    const glm::vec3 up = glm::cross(glm::angleAxis(look.yaw, Vec3(0, 1, 0)) * Vec3(1, 0, 0), look.direction());
    const std::array orientation{ahead.x, ahead.y, ahead.z, up.x, up.y, up.z};
    alListenerfv(AL_ORIENTATION, orientation.data());
    for (const Voice& voice : impl_->voices) {
        if (is_playing(voice)) impl_->place(voice);
    }
}

void Mixer::set_volume(double volume) {
    alcMakeContextCurrent(impl_->context);
    alListenerf(AL_GAIN, static_cast<float>(volume));
}

void Mixer::play(const Sound& sound, WorldPos at) {
    alcMakeContextCurrent(impl_->context);
    Voice* voice = nullptr;
    double faintest = gain_of(sound, glm::length(at - impl_->ear));
    for (Voice& each : impl_->voices) {
        if (faintest == 0.0) break;
        if (const double strength = impl_->strength_of(each); strength < faintest) {
            std::tie(voice, faintest) = std::pair(&each, strength);
        }
    }
    if (!voice) return;
    voice->sound = sound;
    voice->at = at;
    const size_t take = first_take_of(sound.what, sound.timbre) + impl_->random.between(0, takes - 1);
    const double pitch = std::clamp(1.0 / std::sqrt(double{sound.size}), lowest_pitch, highest_pitch) *
                         (1.0 + pitch_spread * (2.0 * impl_->random.unit() - 1.0));
    alSourceStop(voice->source);
    alSourcei(voice->source, AL_BUFFER, static_cast<ALint>(impl_->buffers[take]));
    alSourcef(voice->source, AL_PITCH, static_cast<float>(pitch));
    impl_->place(*voice);
    alSourcePlay(voice->source);
}

size_t Mixer::voices_playing() const {
    alcMakeContextCurrent(impl_->context);
    return std::ranges::count_if(impl_->voices, is_playing);
}

std::vector<glm::vec2> Mixer::render(int frames) {
    std::vector<glm::vec2> samples(frames, glm::vec2(0.0F));
    render_frames(impl_->device, samples);
    return samples;
}

}  // namespace unmoor::audio

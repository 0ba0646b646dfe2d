#include "audio/cue_voices.hpp"

#include <AL/al.h>

#include "audio/instruments.hpp"
#include "audio/synth.hpp"
#include "base/log.hpp"

namespace unmoor::audio {
namespace {

/// The time constant, in seconds, with which a loop fades and is retuned.
constexpr double easing_seconds = 0.08;
/// A loop that fades has ended at this gain, which is 54 dB down.
constexpr double inaudible_gain = 0.002;
/// Past this many bytes of samples, those that do not play are dropped, and no more are taken on.
constexpr size_t max_clip_bytes = size_t{256} << 20U;
/// Each of the game's sounds has this many variants.
constexpr size_t game_sound_takes = 3;

}  // namespace

CueVoices::~CueVoices() {
    mixer_.make_current();
    for (const Playing& voice : voices_) {
        if (voice.source != 0) alDeleteSources(1, &voice.source);
    }
    for (const auto& [key, clip] : clips_) {
        if (clip.buffer != 0) alDeleteBuffers(1, &clip.buffer);
    }
}

void CueVoices::update(const Client& client, double alpha, std::span<const CueSound> begun) {
    mixer_.make_current();
    const WorldPos ear = client.viewpoint(alpha).eye;
    const double now = (static_cast<double>(client.cues().ticks()) + alpha) * tick_seconds;
    const double easing = 1.0 - std::exp(-std::max(0.0, now - std::exchange(seconds_, now)) / easing_seconds);
    for (const CueSound& heard : begun) start(client.replica()->content(), heard, ear);
    follow_loops(client, ear);
    collect_clips();
    std::vector<Playing> lasting;
    for (Playing& voice : voices_) {
        CueSound& heard = voice.heard;
        if (const auto frame = CuePlayer::locate(client, heard.place, heard.offset, alpha)) heard.at = frame->at;
        if (advance(voice, ear, easing)) {
            lasting.push_back(std::move(voice));
        } else if (voice.source != 0) {
            alDeleteSources(1, &voice.source);
        }
    }
    voices_ = std::move(lasting);
}

size_t CueVoices::voices_playing() const {
    return std::ranges::count_if(voices_, [](const Playing& voice) { return voice.source != 0; });
}

void CueVoices::follow_loops(const Client& client, WorldPos ear) {
    // Half of the voices are left for the sounds that play once.
    std::vector<std::pair<double, const CueSound*>> loudest;
    loudest.reserve(client.cues().loops().size());
    for (const CueSound& loop : client.cues().loops()) loudest.emplace_back(-loop.gain_at(ear), &loop);
    const auto end = loudest.begin() + std::min<ptrdiff_t>(std::ssize(loudest), voice_count / 2);
    std::ranges::partial_sort(loudest, end);
    loudest.erase(end, loudest.end());

    for (Playing& voice : voices_) voice.is_fading = voice.heard.key != 0;
    for (const auto& entry : loudest) {
        const CueSound& loop = *entry.second;
        const auto known = std::ranges::find_if(voices_, [&](const Playing& voice) {
            return voice.heard.key == loop.key && voice.heard.sound.sound == loop.sound.sound;
        });
        if (known == voices_.end()) {
            start(client.replica()->content(), loop, ear);
        } else {
            known->heard = loop;
            known->is_fading = false;
        }
    }
}

void CueVoices::start(const Content& content, const CueSound& heard, WorldPos ear) {
    const std::string& name = heard.sound.sound;
    const auto files = content.media_index().sounds.find(name);
    const bool is_file = files != content.media_index().sounds.end();
    const std::optional<Sound> own = game_sound_named(name);
    const std::optional<Instrument> instrument = instrument_named(name);
    if ((!is_file && !own && !instrument) || heard.gain_at(ear) <= 0.0) return;

    const size_t variant =
        (heard.key != 0 ? heard.key : random_.next()) % (is_file ? files->second.size() : game_sound_takes);
    ClipKey key(name, variant, heard.place.kind == CuePlace::Kind::everywhere);
    const auto [clip, is_new] = clips_.try_emplace(key);
    if (is_new && is_file) {
        // The server has named a bad file, and sends it empty.
        const ContentFile& file = content.media()[files->second[variant]];
        if (file.data.empty()) return;
        clip->second.decoding.emplace(decoder_, 0, [file, is_stereo = std::get<bool>(key)]() -> Result<DecodedSound> {
            Result<DecodedSound> sound = decode_ogg(file.data, is_stereo);
            if (!sound) return fail("{} cannot be played: {}", file.name, sound.error().message);
            return sound;
        });
    } else if (is_new && instrument) {
        clip->second.decoding.emplace(decoder_, 0, [played = *instrument]() -> Result<DecodedSound> {
            return DecodedSound{sample_rate, 1, synthesise_note(played)};
        });
    } else if (is_new && own) {
        clip->second.decoding.emplace(decoder_, 0, [sound = *own, variant]() -> Result<DecodedSound> {
            return DecodedSound{sample_rate, 1, synthesise(sound.what, sound.timbre, static_cast<int>(variant))};
        });
    }
    if (!clip->second.decoding && clip->second.buffer == 0) return;

    if (voices_.size() == voice_count) {
        const auto strength_of = [&](const Playing& voice) { return voice.is_fading ? 0.0 : voice.heard.gain_at(ear); };
        const auto faintest = std::ranges::min_element(voices_, {}, strength_of);
        if (strength_of(*faintest) > heard.gain_at(ear)) return;
        if (faintest->source != 0) alDeleteSources(1, &faintest->source);
        voices_.erase(faintest);
    }
    voices_.push_back({.heard = heard, .clip = std::move(key), .pitch = heard.sound.pitch});
}

void CueVoices::collect_clips() {
    size_t bytes = 0;
    for (const auto& [key, clip] : clips_) bytes += clip.bytes;
    for (auto each = clips_.begin(); bytes > max_clip_bytes && each != clips_.end();) {
        if (each->second.buffer == 0 || std::ranges::count(voices_, each->first, &Playing::clip) > 0) {
            ++each;
            continue;
        }
        alDeleteBuffers(1, &each->second.buffer);
        bytes -= each->second.bytes;
        each = clips_.erase(each);
    }
    for (auto& [key, clip] : clips_) {
        if (!clip.decoding || !clip.decoding->ready()) continue;
        Result<DecodedSound> sound = clip.decoding->take();
        clip.decoding.reset();
        if (sound && bytes > max_clip_bytes) {
            sound = fail("{} cannot be played: too much plays at once", std::get<0>(key));
        }
        if (!sound) {
            log::warning("{}", sound.error().message);
            continue;
        }
        clip.bytes = sound->samples.size() * sizeof(i16);
        bytes += clip.bytes;
        alGenBuffers(1, &clip.buffer);
        alBufferData(clip.buffer, sound->channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16, sound->samples.data(),
                     static_cast<ALsizei>(clip.bytes), sound->rate);
    }
}

bool CueVoices::advance(Playing& voice, WorldPos ear, double easing) {
    const Clip& clip = clips_.at(voice.clip);
    if (clip.buffer == 0) return clip.decoding && !voice.is_fading;
    const CueSound& heard = voice.heard;
    const bool loops = heard.key != 0;
    const bool is_new = voice.source == 0;
    if (is_new) {
        alGenSources(1, &voice.source);
        if (voice.source == 0) return false;
        alSourcei(voice.source, AL_BUFFER, static_cast<ALint>(clip.buffer));
        alSourcei(voice.source, AL_LOOPING, loops ? AL_TRUE : AL_FALSE);
        alSourcef(voice.source, AL_MAX_GAIN, SoundCue::max_gain);
    }
    voice.gain = std::lerp(voice.gain, voice.is_fading ? 0.0 : heard.gain_at(ear), loops ? easing : 1.0);
    voice.pitch = std::lerp(voice.pitch, double{heard.sound.pitch}, easing);
    const bool is_around =
        heard.place.kind == CuePlace::Kind::everywhere || heard.place.kind == CuePlace::Kind::own_player;
    const glm::vec3 from_ear = is_around ? Vec3(0.0) : heard.at - ear;
    alSource3f(voice.source, AL_POSITION, from_ear.x, from_ear.y, from_ear.z);
    alSourcef(voice.source, AL_GAIN, static_cast<float>(voice.gain));
    alSourcef(voice.source, AL_PITCH, static_cast<float>(voice.pitch));
    if (is_new) alSourcePlay(voice.source);
    ALint state = 0;
    alGetSourcei(voice.source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING && (!voice.is_fading || voice.gain > inaudible_gain);
}

}  // namespace unmoor::audio

#include "audio/speakers.hpp"

#include "base/log.hpp"

namespace unmoor::audio {

Speakers::Speakers(Mixer::Output output) : opening_(std::async(std::launch::async, Mixer::open, output)) {}

void Speakers::update(Client& client, double alpha, double volume) {
    if (is_opening() && opening_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        if (Result<std::unique_ptr<Mixer>> opened = opening_.get()) {
            mixer_ = *std::move(opened);
        } else {
            log::info("playing without sound: {}", opened.error().message);
        }
    }
    const std::deque<SoundAt> sounds = client.effects().take_sounds();
    const std::deque<CueSound> cued = client.cues().take_sounds();
    if (!mixer_) return;
    const Viewpoint view = client.viewpoint(alpha);
    mixer_->listen(view.eye, view.look);
    mixer_->set_volume(volume);
    std::vector<CueSound> named(cued.begin(), cued.end());
    for (const SoundAt& each : sounds) {
        if (std::optional<CueSound> own = own_sound_of_block(client.replica()->content(), each)) {
            named.push_back(*std::move(own));
        } else {
            mixer_->play(each.sound, each.at);
        }
    }
    if (!cue_voices_ && (!named.empty() || !client.cues().loops().empty())) {
        cue_voices_ = std::make_unique<CueVoices>(*mixer_);
    }
    if (cue_voices_) cue_voices_->update(client, alpha, named);
    play_hums(client, view.eye, alpha);
}

void Speakers::play_hums(const Client& client, WorldPos ear, double alpha) {
    if (!client.replica()) return;
    const u64 tick = client.cues().ticks();
    if (std::exchange(hums_tick_, tick) != tick) hums_ = hums_near(*client.replica(), ear);
    const double now = (static_cast<double>(tick) + alpha) * tick_seconds;
    const double passed = now - std::exchange(hums_seconds_, now);
    if (!hum_voices_ && !hums_.empty()) hum_voices_ = std::make_unique<HumVoices>(*mixer_);
    if (hum_voices_) hum_voices_->update(*client.replica(), hums_, ear, alpha, passed);
    if (!air_voices_) air_voices_ = std::make_unique<AirVoices>(*mixer_);
    air_voices_->update(client, passed);
}

}  // namespace unmoor::audio

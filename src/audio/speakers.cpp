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
    if (!mixer_) return;
    const Viewpoint view = client.viewpoint(alpha);
    mixer_->listen(view.eye, view.look);
    mixer_->set_volume(volume);
    for (const SoundAt& each : sounds) mixer_->play(each.sound, each.at);
}

}  // namespace unmoor::audio

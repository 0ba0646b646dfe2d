#include "audio/device.hpp"

namespace unmoor::audio {

ALCdevice* open_device(Mixer::Output output) {
    return output == Mixer::Output::speakers ? alcOpenDevice(nullptr) : nullptr;
}

std::vector<ALCint> context_attributes(Mixer::Output /*output*/) {
    return {0};
}

/// No such device opens.
void render_frames(ALCdevice* /*device*/, std::span<glm::vec2> /*frames*/) {}

}  // namespace unmoor::audio

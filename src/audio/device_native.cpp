#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include "audio/device.hpp"
#include "audio/synth.hpp"

namespace unmoor::audio {

ALCdevice* open_device(Mixer::Output output) {
    return output == Mixer::Output::memory ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr);
}

std::vector<ALCint> context_attributes(Mixer::Output output) {
    // The limiter keeps a landslide from clipping.
    std::vector<ALCint> attributes{ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE};
    if (output == Mixer::Output::memory) {
        attributes.insert(attributes.end(), {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                                             ALC_FLOAT_SOFT, ALC_FREQUENCY, sample_rate});
    }
    attributes.push_back(0);
    return attributes;
}

void render_frames(ALCdevice* device, std::span<glm::vec2> frames) {
    alcRenderSamplesSOFT(device, frames.data(), static_cast<ALCsizei>(frames.size()));
}

}  // namespace unmoor::audio

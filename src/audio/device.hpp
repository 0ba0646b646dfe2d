#pragma once

#include <AL/alc.h>
#include <span>
#include <vector>

#include "audio/mixer.hpp"

// What OpenAL Soft has and a browser's OpenAL lacks. This header is private to this folder.
namespace unmoor::audio {

/// Null if there is none.
ALCdevice* open_device(Mixer::Output output);
/// For `alcCreateContext`, with the 0 at their end.
std::vector<ALCint> context_attributes(Mixer::Output output);
/// Mixes the next frames of a device that plays into memory.
void render_frames(ALCdevice* device, std::span<glm::vec2> frames);

}  // namespace unmoor::audio

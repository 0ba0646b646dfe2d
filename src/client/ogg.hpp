#pragma once

#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "base/types.hpp"

namespace unmoor {

struct SoundLimits {
    size_t file_bytes = size_t{8} << 20U;
    /// Five minutes at 48 kHz, which take 58 MB in stereo.
    i64 frames = i64{300} * 48'000;
    long lowest_rate = 4000;
    long highest_rate = 192'000;
    int channels = 8;
};
constexpr SoundLimits sound_limits;

struct DecodedSound {
    /// Frames in a second.
    int rate = 0;
    /// 1 or 2. The samples of a frame lie together.
    int channels = 1;
    std::vector<i16> samples;
};

/// Checks an Ogg Vorbis file's headers and length, without decoding it.
Result<> check_ogg(std::string_view file);
/// All channels are mixed into one, unless there are two and `keeps_stereo` is set.
Result<DecodedSound> decode_ogg(std::string_view file, bool keeps_stereo);

}  // namespace unmoor

#include "client/ogg.hpp"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cmath>

namespace unmoor {
namespace {

/// An Ogg Vorbis file that is read from memory.
class VorbisStream {
public:
    explicit VorbisStream(std::string_view bytes) : bytes_(bytes) {}
    VorbisStream(const VorbisStream&) = delete;
    VorbisStream& operator=(const VorbisStream&) = delete;
    ~VorbisStream() {
        if (is_open_) ov_clear(&file);
    }

    Result<> open() {
        if (bytes_.size() > sound_limits.file_bytes) return fail("it is over {} MB", sound_limits.file_bytes >> 20U);
        // The first packet names the codec, within the first hundred bytes.
        if (bytes_.substr(0, 100).find("OpusHead") != std::string_view::npos) {
            return fail("it is Ogg Opus, and must be Ogg Vorbis");
        }
        if (!bytes_.starts_with("OggS")) return fail("it is no Ogg file");
        const int fault = ov_open_callbacks(this, &file, nullptr, 0, {read, seek, nullptr, tell});
        is_open_ = fault == 0;
        if (!is_open_) return fail("it is damaged, or holds no Vorbis sound");
        rate = ov_info(&file, 0)->rate;
        channels = ov_info(&file, 0)->channels;
        if (rate < sound_limits.lowest_rate || rate > sound_limits.highest_rate || channels > sound_limits.channels) {
            return fail("it has {} channels at {} Hz, and may have up to {} at {} to {} Hz", channels, rate,
                        sound_limits.channels, sound_limits.lowest_rate, sound_limits.highest_rate);
        }
        for (int link = 1; link < ov_streams(&file); ++link) {
            if (ov_info(&file, link)->rate != rate || ov_info(&file, link)->channels != channels) {
                return fail("it is several sounds in a row, which differ in their rates or channels");
            }
        }
        frames = ov_pcm_total(&file, -1);
        if (frames <= 0) return fail("it is empty, or cut short");
        if (frames > sound_limits.frames) {
            return fail("it lasts {} seconds, and at its rate may last {}", frames / rate, sound_limits.frames / rate);
        }
        return {};
    }

    OggVorbis_File file{};
    long rate = 0;
    int channels = 0;
    i64 frames = 0;

private:
    static size_t read(void* into, size_t size, size_t count, void* source) {
        auto& self = *static_cast<VorbisStream*>(source);
        const size_t copied = self.bytes_.copy(static_cast<char*>(into), size * count, self.position_);
        self.position_ += copied;
        return copied / size;
    }

    static int seek(void* source, ogg_int64_t offset, int whence) {
        auto& self = *static_cast<VorbisStream*>(source);
        const size_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self.position_ : self.bytes_.size();
        const i64 wanted = static_cast<i64>(base) + offset;
        if (wanted < 0 || wanted > std::ssize(self.bytes_)) return -1;
        self.position_ = static_cast<size_t>(wanted);
        return 0;
    }

    static long tell(void* source) { return static_cast<long>(static_cast<VorbisStream*>(source)->position_); }

    std::string_view bytes_;
    size_t position_ = 0;
    bool is_open_ = false;
};

i16 sample_of_level(float level) {
    return std::isnan(level) ? i16{0} : static_cast<i16>(std::clamp(level, -1.0F, 1.0F) * 32767.0F);
}

}  // namespace

Result<> check_ogg(std::string_view file) {
    return VorbisStream(file).open();
}

Result<DecodedSound> decode_ogg(std::string_view file, bool keeps_stereo) {
    constexpr i64 frames_at_a_time = 4096;
    VorbisStream stream(file);
    UNMOOR_TRY(stream.open());
    DecodedSound sound{static_cast<int>(stream.rate), keeps_stereo && stream.channels == 2 ? 2 : 1};
    for (i64 left = stream.frames; left > 0;) {
        float** levels = nullptr;
        int link = 0;
        const long count =
            ov_read_float(&stream.file, &levels, static_cast<int>(std::min(left, frames_at_a_time)), &link);
        if (count == 0) break;
        if (count < 0) return fail("it is damaged after {} samples", stream.frames - left);
        left -= count;
        for (long frame = 0; frame < count; ++frame) {
            float sum = 0.0F;
            for (int channel = 0; channel < stream.channels; ++channel) {
                sum += levels[channel][frame];
                if (sound.channels == 2) sound.samples.push_back(sample_of_level(levels[channel][frame]));
            }
            if (sound.channels == 1) {
                sound.samples.push_back(sample_of_level(sum / static_cast<float>(stream.channels)));
            }
        }
    }
    if (sound.samples.empty()) return fail("it is empty, or cut short");
    return sound;
}

}  // namespace unmoor

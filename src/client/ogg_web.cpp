#include <emscripten/proxying.h>
#include <emscripten/threading.h>
#include <thread>

#include "base/page.hpp"
#include "client/ogg.hpp"

namespace unmoor {
namespace {

template <class Work>
void on_main_thread(Work work) {
    emscripten_proxy_sync(
        emscripten_proxy_get_system_queue(), emscripten_main_runtime_thread_id(),
        [](void* argument) { (*static_cast<Work*>(argument))(); }, &work);
}

}  // namespace

/// The browser decodes, and answers only between the main thread's tasks. So call this on another thread. It gives up
/// in time, since the main thread may be waiting for it to end.
Result<DecodedSound> decode_ogg(std::string_view file, bool keeps_stereo) {
    constexpr auto pause = std::chrono::milliseconds(10);
    constexpr int max_pauses = 800;
    if (file.size() > sound_limits.file_bytes) return fail("it is over {} MB", sound_limits.file_bytes >> 20U);
    std::optional<PageValue> decoding;
    on_main_thread([&] {
        decoding = page("files").call<PageValue>(
            "decodeSound", view_of({reinterpret_cast<const u8*>(file.data()), file.size()}), keeps_stereo);
    });
    std::optional<Result<DecodedSound>> outcome;
    for (int pauses = 0; !outcome; ++pauses) {
        std::this_thread::sleep_for(pause);
        on_main_thread([&] {
            const PageValue& sound = decoding.value();
            if (const auto fault = sound["fault"].as<std::string>(); !fault.empty()) {
                outcome = Error{fault};
            } else if (!sound["samples"].isNull()) {
                outcome = DecodedSound{sound["rate"].as<int>(), sound["channels"].as<int>(),
                                       numbers_of<i16>(sound["samples"])};
            } else if (pauses == max_pauses) {
                outcome = fail("the browser takes too long over it");
            }
            if (outcome) decoding.reset();
        });
    }
    return *std::move(outcome);
}

}  // namespace unmoor

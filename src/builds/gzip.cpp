#include "builds/gzip.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

namespace unmoor {

bool is_gzip(ByteSpan bytes) {
    return bytes.size() >= 2 && bytes[0] == 0x1f && bytes[1] == 0x8b;
}

Result<Bytes> gunzip(ByteSpan packed, size_t max_size) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    Bytes whole;
    // A file may be several streams, end to end. The size that each claims is not trusted: in a file that is cut
    // off, those bytes are something else. The buffer grows only as real data fills it.
    for (size_t room = std::max<size_t>(packed.size() * 8, 1U << 16U); is_gzip(packed);) {
        room = std::min(room, max_size - whole.size());
        const auto buffer = std::make_unique_for_overwrite<u8[]>(room);
        size_t used = 0;
        size_t made = 0;
        const libdeflate_result result = libdeflate_gzip_decompress_ex(inflater.get(), packed.data(), packed.size(),
                                                                       buffer.get(), room, &used, &made);
        if (result == LIBDEFLATE_SUCCESS) {
            whole.insert(whole.end(), buffer.get(), buffer.get() + made);
            packed = packed.subspan(used);
        } else if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
            return fail("its gzip data is cut off or damaged");
        } else if (whole.size() + room == max_size) {
            return fail("it unpacks to more than the limit of {} MB", max_size >> 20U);
        } else {
            room *= 4;
        }
    }
    return whole;
}

}  // namespace unmoor

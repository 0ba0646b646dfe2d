#include "store/packing.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>

#include "base/assert.hpp"
#include "base/fatal.hpp"
#include "base/random.hpp"

namespace unmoor {
namespace {

/// More than the largest record: a group that has full tables of the scripts, and is on fire all over.
constexpr size_t max_record_size = size_t{256} << 20U;

Bytes key_frame(std::initializer_list<i64> key) {
    u64 sum = 0;
    for (const i64 part : key) sum = keyed(sum, static_cast<u64>(part));
    ByteWriter out;
    out.put<u32>(ZSTD_MAGIC_SKIPPABLE_START);
    out.put<u32>(sizeof(u32));
    out.put(static_cast<u32>(sum));
    return out.take();
}

}  // namespace

Bytes pack(ByteSpan record) {
    thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(allocated(ZSTD_createCCtx()),
                                                                                  ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    Bytes frame(ZSTD_compressBound(record.size()));
    const size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), record.data(), record.size());
    UNMOOR_ASSERT(ZSTD_isError(size) == 0);
    frame.resize(size);
    return frame;
}

Bytes pack(ByteSpan record, std::initializer_list<i64> key) {
    Bytes frames = pack(record);
    std::ranges::copy(key_frame(key), std::back_inserter(frames));
    return frames;
}

bool is_packed_for(ByteSpan frame, std::initializer_list<i64> key) {
    const size_t size = ZSTD_findFrameCompressedSize(frame.data(), frame.size());
    return ZSTD_isError(size) == 0 && (size == frame.size() || std::ranges::equal(frame.subspan(size), key_frame(key)));
}

std::optional<Bytes> unpack(ByteSpan frame) {
    thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(allocated(ZSTD_createDCtx()),
                                                                                  ZSTD_freeDCtx);
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > max_record_size) return std::nullopt;
    Bytes record(size);
    if (ZSTD_decompressDCtx(context.get(), record.data(), record.size(), frame.data(), frame.size()) != size) {
        return std::nullopt;
    }
    return record;
}

}  // namespace unmoor

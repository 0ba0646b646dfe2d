#include "builds/gzip.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

#include "base/fatal.hpp"
#include "builds/deflate_size.hpp"

namespace unmoor {
namespace {

/// A stream that needs more room than this is measured before any more is allocated.
constexpr size_t guessed_room = size_t{16} << 20U;

using Inflater = std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)>;

Inflater make_inflater() {
    return {allocated(libdeflate_alloc_decompressor()), libdeflate_free_decompressor};
}

/// What follows a gzip header. Empty if that is cut off.
ByteSpan after_gzip_header(ByteSpan packed) {
    constexpr unsigned has_checksum = 2;
    constexpr unsigned has_extra = 4;
    constexpr unsigned has_name = 8;
    constexpr unsigned has_comment = 16;
    ByteReader in(packed);
    in.take(3);
    const unsigned flags = in.get<u8>();
    in.take(6);
    if ((flags & has_extra) != 0) in.take(in.get<u16>());
    for (const unsigned words : {has_name, has_comment}) {
        for (bool goes_on = (flags & words) != 0; goes_on;) goes_on = in.get<u8>() != 0;
    }
    if ((flags & has_checksum) != 0) in.take(2);
    return in.take(in.remaining());
}

}  // namespace

bool is_gzip(ByteSpan bytes) {
    return bytes.size() >= 2 && bytes[0] == 0x1f && bytes[1] == 0x8b;
}

Result<Bytes> gunzip(ByteSpan packed, size_t max_size) {
    const Inflater inflater = make_inflater();
    const auto scratch = std::make_unique_for_overwrite<u8[]>(guessed_room);
    Error damaged = fail("its gzip data is cut off or damaged");
    Bytes whole;
    // A file may be several streams, end to end. The size that each claims is not trusted: in a file that is cut
    // off, those bytes are something else.
    for (size_t used = 0; is_gzip(packed); packed = packed.subspan(used)) {
        const size_t left = max_size - whole.size();
        size_t made = 0;
        const auto unpack = [&](u8* to, size_t room) {
            return libdeflate_gzip_decompress_ex(inflater.get(), packed.data(), packed.size(), to, room, &used, &made);
        };
        const libdeflate_result result = unpack(scratch.get(), std::min(guessed_room, left));
        if (result == LIBDEFLATE_SUCCESS) {
            whole.insert(whole.end(), scratch.get(), scratch.get() + made);
            continue;
        }
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) return damaged;
        const std::optional<size_t> size = inflated_size(after_gzip_header(packed), left);
        if (!size) return damaged;
        if (*size > left) return fail("it unpacks to more than the limit of {} MB", max_size >> 20U);
        whole.resize(whole.size() + *size);
        if (unpack(whole.data() + whole.size() - *size, *size) != LIBDEFLATE_SUCCESS) return damaged;
    }
    return whole;
}

Bytes gzip(ByteSpan plain) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
        allocated(libdeflate_alloc_compressor(6)), libdeflate_free_compressor);
    const size_t room = libdeflate_gzip_compress_bound(deflater.get(), plain.size());
    const auto packed = std::make_unique_for_overwrite<u8[]>(room);
    const size_t size = libdeflate_gzip_compress(deflater.get(), plain.data(), plain.size(), packed.get(), room);
    return {packed.get(), packed.get() + size};
}

i32 checksum_of(ByteSpan bytes) {
    return static_cast<i32>(libdeflate_crc32(0, bytes.data(), bytes.size()));
}

Result<Bytes> unpack_zlib(ByteSpan packed, size_t size) {
    Error damaged = fail("its packed cells are cut off or damaged, or are not as many as its size says");
    if (size > guessed_room && (packed.size() < 2 || inflated_size(packed.subspan(2), size) != size)) return damaged;
    Bytes plain(size);
    if (libdeflate_zlib_decompress(make_inflater().get(), packed.data(), packed.size(), plain.data(), size, nullptr) !=
        LIBDEFLATE_SUCCESS) {
        return damaged;
    }
    return plain;
}

}  // namespace unmoor

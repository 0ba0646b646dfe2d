#pragma once

#include "base/bytes.hpp"
#include "base/result.hpp"

namespace unmoor {

bool is_gzip(ByteSpan bytes);

/// Refuses data that unpacks to more than `max_size`.
Result<Bytes> gunzip(ByteSpan packed, size_t max_size);
Bytes gzip(ByteSpan plain);
/// The CRC-32, as NBT holds it.
i32 checksum_of(ByteSpan bytes);

/// Unpacks a zlib stream, which must hold exactly `size` bytes.
Result<Bytes> unpack_zlib(ByteSpan packed, size_t size);

}  // namespace unmoor

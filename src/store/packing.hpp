#pragma once

#include <optional>

#include "base/bytes.hpp"

// Every stored record is one zstd frame with a checksum. Any thread may call these.
namespace unmoor {

Bytes pack(ByteSpan record);

/// None if the frame is damaged.
std::optional<Bytes> unpack(ByteSpan frame);

}  // namespace unmoor

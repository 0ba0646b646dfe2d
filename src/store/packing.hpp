#pragma once

#include <optional>

#include "base/bytes.hpp"

// Every stored record is one zstd frame with a checksum. Any thread may call these.
namespace unmoor {

Bytes pack(ByteSpan record);
/// For a record that does not hold its own key: a checksum of the key follows, as a frame that zstd skips.
Bytes pack(ByteSpan record, std::initializer_list<i64> key);
/// False if it was packed for another key. One that was packed for none, as before format 4, passes.
bool is_packed_for(ByteSpan frame, std::initializer_list<i64> key);

/// None if the frame is damaged.
std::optional<Bytes> unpack(ByteSpan frame);

}  // namespace unmoor

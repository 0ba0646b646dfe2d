#pragma once

#include <optional>

#include "base/bytes.hpp"

namespace unmoor {

/// The bytes that a raw DEFLATE stream unpacks to, found without unpacking it, which libdeflate cannot do. Counting
/// stops once it is past `most`. None if the stream is cut off or damaged.
std::optional<size_t> inflated_size(ByteSpan stream, size_t most);

}  // namespace unmoor

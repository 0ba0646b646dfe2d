#pragma once

#include <optional>

#include "base/bytes.hpp"

namespace unmoor {

/// Returns the size that a raw DEFLATE stream unpacks to, without unpacking it, which libdeflate cannot do. Counting
/// stops once it is past `most`. Returns nothing if the stream is cut off or damaged.
std::optional<size_t> inflated_size(ByteSpan stream, size_t most);

}  // namespace unmoor

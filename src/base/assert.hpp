#pragma once

namespace unmoor {

[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace unmoor

/// Aborts on a broken invariant, in every build. Bad input returns a `Result` instead.
#define UNMOOR_ASSERT(condition) ((condition) ? void() : ::unmoor::assertion_failed(#condition, __FILE__, __LINE__))

#include "base/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace unmoor {

void assertion_failed(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: internal error: %s\n", file, line, condition);
    std::abort();
}

}  // namespace unmoor

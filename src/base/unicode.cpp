#include "base/unicode.hpp"

#include "base/text.hpp"

namespace unmoor {

std::string_view utf8_prefix(std::string_view utf8, size_t max_bytes) {
    size_t size = 0;
    for (std::string_view rest = utf8; !rest.empty();) {
        const size_t next = size + take_character(rest).bytes.size();
        if (next > max_bytes) break;
        size = next;
    }
    return utf8.substr(0, size);
}

std::string escape_of(char32_t code) {
    return code > 0xffff ? text("\\U{:08x}", u32{code}) : text("\\u{:04x}", u32{code});
}

}  // namespace unmoor

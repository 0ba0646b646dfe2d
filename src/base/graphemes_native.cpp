#include "base/graphemes.hpp"

#include <utf8proc.h>

#include "base/unicode.hpp"

namespace unmoor {

std::vector<size_t> grapheme_bounds(std::string_view utf8) {
    std::vector<size_t> bounds{0};
    i32 state = 0;
    i32 before = 0;
    for (std::string_view rest = utf8; !rest.empty();) {
        const size_t offset = utf8.size() - rest.size();
        const auto code = static_cast<i32>(take_character(rest).code.value_or(U'\uFFFD'));
        if (offset > 0 && utf8proc_grapheme_break_stateful(before, code, &state)) bounds.push_back(offset);
        before = code;
    }
    if (!utf8.empty()) bounds.push_back(utf8.size());
    return bounds;
}

}  // namespace unmoor

#include "content/titles.hpp"

#include "base/translator.hpp"
#include "base/unicode.hpp"

namespace unmoor {
namespace {

constexpr size_t max_title_bytes = 200;
constexpr size_t max_description_bytes = 1000;

std::string read_shown_words(Members& members, std::string_view key, size_t max_bytes, bool has_lines) {
    const std::string words = members.string(key, "");
    if (words.size() > max_bytes) {
        members.reject(key, text("may have at most {} bytes", max_bytes));
        return {};
    }
    if (std::ranges::any_of(decode_utf8(words),
                            [&](char32_t code) { return is_control(code) && (code != '\n' || !has_lines); })) {
        members.reject(key, has_lines ? "may hold no control character but a line break"
                                      : "must be one line, with no control character");
    }
    return std::string(trimmed(words));
}

}  // namespace

std::string read_title(Members& members, std::string_view name) {
    std::string title = read_shown_words(members, "title", max_title_bytes, false);
    return title.empty() ? default_title(name) : title;
}

std::string read_description(Members& members) {
    return read_shown_words(members, "description", max_description_bytes, true);
}

}  // namespace unmoor

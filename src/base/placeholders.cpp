#include "base/placeholders.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace unmoor {
namespace {

/// With its braces. No spec is nearly as long.
constexpr size_t max_placeholder_bytes = 24;

/// Takes a placeholder off the front of a text that begins with a brace.
std::optional<TextPattern::Placeholder> take_placeholder(std::string_view& rest, size_t& unnumbered) {
    const size_t end = rest.substr(0, max_placeholder_bytes).find_first_of("{}", 1);
    if (end == std::string_view::npos || rest[end] == '{') return std::nullopt;
    const std::string_view inside = rest.substr(1, end - 1);
    const std::string_view number = inside.substr(0, inside.find(':'));
    if (number.size() > 2 || number.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
    size_t index = number.empty() ? unnumbered++ : 0;
    for (const char digit : number) index = 10 * index + static_cast<size_t>(digit - '0');
    rest.remove_prefix(end + 1);
    return TextPattern::Placeholder{index, std::string(inside.substr(std::min(inside.size(), number.size() + 1)))};
}

}  // namespace

TextPattern::TextPattern(std::string_view pattern) : literals(1) {
    size_t unnumbered = 0;
    while (!pattern.empty()) {
        if (pattern.starts_with("{{") || pattern.starts_with("}}")) {
            pattern.remove_prefix(1);
        } else if (auto taken = pattern[0] == '{' ? take_placeholder(pattern, unnumbered) : std::nullopt) {
            placeholders.push_back(*std::move(taken));
            literals.emplace_back();
            continue;
        }
        literals.back() += pattern[0];
        pattern.remove_prefix(1);
    }
}

const TextPattern::Placeholder* TextPattern::find(size_t index) const {
    const auto found = std::ranges::find(placeholders, index, &Placeholder::index);
    return found == placeholders.end() ? nullptr : &*found;
}

std::string TextPattern::filled(std::span<const std::string> values) const {
    std::string whole = literals[0];
    for (size_t i = 0; i < placeholders.size() && whole.size() <= max_filled_bytes; ++i) {
        if (placeholders[i].index < values.size()) whole += values[placeholders[i].index];
        whole += literals[i + 1];
    }
    if (whole.size() > max_filled_bytes) whole.resize(utf8_prefix(whole, max_filled_bytes).size());
    return whole;
}

std::optional<std::string> as_format_pattern(std::string_view translation, std::string_view singular,
                                             std::string_view plural) {
    const TextPattern own(translation);
    const TextPattern one(singular);
    const TextPattern many(plural);
    // A spec that has a placeholder of its own, as in `{:{}}`, is not understood.
    const auto has_brace = [](const std::string& literal) { return literal.find('{') != std::string::npos; };
    for (const auto& [written, original] : {std::pair(singular, &one), std::pair(plural, &many)}) {
        if (written.find("{{") == std::string_view::npos && std::ranges::any_of(original->literals, has_brace)) {
            return std::nullopt;
        }
    }
    std::string pattern;
    for (size_t i = 0; i < own.literals.size(); ++i) {
        pattern += replace_all(replace_all(own.literals[i], "{", "{{"), "}", "}}");
        if (i == own.placeholders.size()) break;
        const size_t index = own.placeholders[i].index;
        const TextPattern::Placeholder* original = many.find(index) ? many.find(index) : one.find(index);
        if (!original) return std::nullopt;
        pattern += text("{{{}:{}}}", index, original->spec);
    }
    return pattern;
}

}  // namespace unmoor

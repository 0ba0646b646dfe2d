#include "base/unicode.hpp"
#include "ui/gui.hpp"

namespace unmoor {

std::vector<std::string> Gui::wrap(std::string_view words, float width, float letters) {
    // No line of readable text has more bytes, so a long text is not measured over and over.
    constexpr size_t longest_line = 512;
    std::vector<std::string> lines;
    for (std::string_view rest : split(words, '\n')) {
        const auto fits = [&](size_t end) { return width_of(rest.substr(0, end), letters) <= width; };
        while (rest.size() > longest_line || !fits(rest.size())) {
            // Where a line could end: before any character but the first, unless that is an accent.
            std::vector<size_t> ends;
            for (std::string_view left = utf8_prefix(rest, longest_line); !left.empty();) {
                const auto at = static_cast<size_t>(left.data() - rest.data());
                const std::optional<char32_t> code = take_character(left).code;
                if (at > 0 && (!code || class_of(*code) != CharacterClass::mark)) ends.push_back(at);
            }
            if (ends.empty()) break;
            const size_t end = *(std::partition_point(ends.begin() + 1, ends.end(), fits) - 1);
            const size_t space = rest.rfind(' ', end);
            const bool has_space = space != std::string_view::npos && space > 0;
            lines.emplace_back(rest.substr(0, has_space ? space : end));
            rest.remove_prefix(has_space ? space + 1 : end);
        }
        lines.emplace_back(rest);
    }
    if (lines.empty()) lines.emplace_back();
    return lines;
}

}  // namespace unmoor

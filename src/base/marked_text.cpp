#include "base/marked_text.hpp"

#include <charconv>

#include "base/placeholders.hpp"

namespace unmoor {
namespace {

/// U+FDD0 opens a message, U+FDD1 parts its fields, and U+FDD2 closes it. They differ only in their last byte.
constexpr std::string_view mark_lead = "\xef\xb7";
constexpr std::string_view opening_mark = "\xef\xb7\x90";
constexpr std::string_view field_mark = "\xef\xb7\x91";
constexpr std::string_view closing_mark = "\xef\xb7\x92";
constexpr size_t max_mark_depth = 8;

/// The place of the first mark, or the size of the text.
size_t next_mark(std::string_view words) {
    for (size_t at = 0; (at = words.find(mark_lead, at)) != std::string_view::npos; ++at) {
        const std::string_view character = words.substr(at, opening_mark.size());
        if (character == opening_mark || character == field_mark || character == closing_mark) return at;
    }
    return words.size();
}

/// Calls `visit(words, mark)` for each stretch of text and the mark after it, which at the end is empty.
template <class Visit>
void for_each_mark(std::string_view words, const Visit& visit) {
    while (!words.empty()) {
        const size_t at = next_mark(words);
        const std::string_view mark = words.substr(at, opening_mark.size());
        visit(words.substr(0, at), mark);
        words.remove_prefix(at + mark.size());
    }
}

std::string without_marks(std::string_view words) {
    std::string bare;
    for_each_mark(words, [&](std::string_view stretch, std::string_view /*mark*/) { bare += stretch; });
    return bare;
}

bool marks_pair_up(std::string_view words) {
    int depth = 0;
    bool is_sound = true;
    for_each_mark(words, [&](std::string_view /*stretch*/, std::string_view mark) {
        is_sound &= depth > 0 || mark.empty() || mark == opening_mark;
        depth += mark == opening_mark ? 1 : mark == closing_mark ? -1 : 0;
    });
    return is_sound && depth == 0;
}

MarkedMessage message_of_fields(std::vector<std::string> fields) {
    constexpr size_t before_values = 4;
    if (fields.size() < before_values) fields.resize(before_values);
    return {fields[0], {fields[1], fields[2], fields[3]}, {fields.begin() + before_values, fields.end()}};
}

}  // namespace

std::string marked(const MarkedMessage& message) {
    std::string whole = std::string(opening_mark) + without_marks(message.mod);
    for (const std::string* field : {&message.id.context, &message.id.singular, &message.id.plural}) {
        whole.append(field_mark).append(without_marks(*field));
    }
    for (const std::string& value : message.values) {
        whole.append(field_mark).append(marks_pair_up(value) ? value : without_marks(value));
    }
    return whole.append(closing_mark);
}

bool has_marks(std::string_view words) {
    return next_mark(words) < words.size();
}

std::string resolve_marks(std::string_view words,
                          const std::function<std::string(const MarkedMessage&, bool is_outermost)>& render) {
    // The fields of each message that is open, after the one field of the text itself.
    std::vector<std::vector<std::string>> open{{""}};
    size_t too_deep = 0;
    size_t rendered_bytes = 0;
    const auto close = [&] {
        const MarkedMessage message = message_of_fields(std::move(open.back()));
        open.pop_back();
        // Otherwise many short messages with long translations could fill the memory.
        if (rendered_bytes > max_mark_depth * TextPattern::max_filled_bytes) return;
        const std::string rendered = render(message, open.size() == 1);
        rendered_bytes += rendered.size();
        open.back().back() += rendered;
    };
    for_each_mark(words, [&](std::string_view stretch, std::string_view mark) {
        if (too_deep == 0) open.back().back() += stretch;
        if (mark == opening_mark && open.size() > max_mark_depth) {
            ++too_deep;
        } else if (too_deep > 0) {
            too_deep -= mark == closing_mark ? 1 : 0;
        } else if (mark == opening_mark) {
            open.emplace_back(1);
        } else if (open.size() > 1 && mark == field_mark) {
            open.back().emplace_back();
        } else if (open.size() > 1 && mark == closing_mark) {
            close();
        }
    });
    // The text may have been cut short.
    while (open.size() > 1) close();
    return std::move(open[0][0]);
}

u64 plural_count_of(std::string_view number) {
    if (number.starts_with('-')) number.remove_prefix(1);
    u64 count = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), count);
    return error == std::errc() && end == number.data() + number.size() ? count : 2;
}

std::string untranslated(std::string_view words) {
    return resolve_marks(words, [](const MarkedMessage& message, bool /*is_outermost*/) {
        const bool is_many =
            !message.id.plural.empty() && !message.values.empty() && plural_count_of(message.values[0]) != 1;
        return TextPattern(is_many ? message.id.plural : message.id.singular).filled(message.values);
    });
}

}  // namespace unmoor

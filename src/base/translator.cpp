#include "base/translator.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace unmoor {
namespace {

/// No sentence of a server is longer, or has others deeper inside it.
constexpr size_t max_sentence_bytes = 1024;
constexpr int max_sentence_depth = 5;
/// The patterns and the values that may be tried for one text. The reply to /help takes about 4,000.
constexpr int max_matching_steps = 50'000;
constexpr size_t max_sentence_name_bytes = 64;
/// While the words around them are matched, marked messages are each one of the noncharacters from U+FDD8 to U+FDEF.
constexpr char32_t first_stand_in = 0xfdd8;
constexpr size_t max_stand_ins = 24;

bool consists_of(std::string_view words, std::string_view allowed) {
    return words.find_first_not_of(allowed) == std::string_view::npos;
}

}  // namespace

/// The work on one text.
struct Translator::Matching {
    const Translator& translator;
    bool is_in_chat = false;
    int steps_left = max_matching_steps;

    std::string lines(std::string_view words) {
        if (const std::string* whole = translator.find("", words)) return *whole;
        const std::vector<std::string_view> all = split(words, '\n');
        std::string result;
        for (size_t first = 0, end = 0; first < all.size(); first = end) {
            // A narrow screen's sentences come broken after each colon and full stop.
            end = first + 1;
            std::string joined(all[first]);
            for (; end < all.size() && joined.size() < max_sentence_bytes && steps_left > 0 &&
                   (joined.ends_with(':') || joined.ends_with('.'));
                 ++end) {
                joined.append(" ").append(all[end]);
            }
            std::optional<std::string> known = sentence(joined, 0);
            while (!known && end > first + 1) {
                joined.resize(joined.size() - all[--end].size() - 1);
                known = sentence(joined, 0);
            }
            const std::string line = known.value_or(joined);
            result += end == first + 1 ? line : replace_all(replace_all(line, ": ", ":\n"), ". ", ".\n");
            if (end < all.size()) result += '\n';
        }
        return result;
    }

    std::optional<std::string> sentence(std::string_view words, int depth) {
        if (words.empty() || words.size() > max_sentence_bytes || depth > max_sentence_depth || --steps_left < 0) {
            return std::nullopt;
        }
        if (const std::string* exact = translator.find("", words)) return *exact;
        for (const Sentence& each : translator.sentences_) {
            if (--steps_left < 0) break;
            const std::vector<std::string>& literals = each.english.literals;
            if (!words.starts_with(literals.front()) || !words.ends_with(literals.back()) ||
                (each.is_announcement && (!is_in_chat || depth > 0))) {
                continue;
            }
            std::vector<std::string> values(each.english.placeholders.size());
            if (!match(each.english, 0, words.substr(literals[0].size()), values, depth)) continue;
            const bool counts = !each.entry->plural.empty() && !values.empty();
            const size_t form = counts ? each.file->plural_rule.form_for(plural_count_of(values[0])) : 0;
            return TextPattern(each.entry->forms[std::min(form, each.entry->forms.size() - 1)]).filled(values);
        }
        return std::nullopt;
    }

    /// Whether `rest` is the pattern from that placeholder on. If so, `values` has what they stand for, translated.
    bool match(const TextPattern& pattern, size_t index, std::string_view rest, std::vector<std::string>& values,
               int depth) {
        if (index == pattern.placeholders.size()) return rest.empty();
        const std::string& after = pattern.literals[index + 1];
        const bool is_last = index + 1 == pattern.placeholders.size();
        const size_t least = is_last && rest.size() > after.size() ? rest.size() - after.size() : 1;
        for (size_t end = least; (end = rest.find(after, end)) != std::string_view::npos && --steps_left > 0; ++end) {
            if (!match(pattern, index + 1, rest.substr(end + after.size()), values, depth)) continue;
            if (auto taken = value(pattern.placeholders[index].spec, rest.substr(0, end), depth)) {
                values[index] = *std::move(taken);
                return true;
            }
        }
        return false;
    }

    /// None if the words cannot be a value of that kind. Only a message, a reason and a name are ever translated.
    std::optional<std::string> value(std::string_view kind, std::string_view words, int depth) {
        if (kind == "message") return sentence(words, depth + 1);
        if (kind == "reason") return sentence(words, depth + 1).value_or(std::string(words));
        bool fits = true;
        if (kind == "name") {
            if (!consists_of(words, "abcdefghijklmnopqrstuvwxyz0123456789_: ")) return std::nullopt;
            if (const std::string* title = translator.find("", default_title(words))) return *title;
        } else if (kind == "player") {
            fits = words.size() <= max_sentence_name_bytes && words.find_first_of(":,;") == std::string_view::npos;
        } else if (kind == "word") {
            fits = words.find(' ') == std::string_view::npos;
        } else if (kind == "file") {
            fits = words.find('.') != std::string_view::npos && !words.ends_with('.');
        } else if (kind == "place") {
            fits = consists_of(words, "0123456789- ");
        } else if (!kind.empty()) {
            fits = consists_of(words, "0123456789-+.e") && words.find_first_of("0123456789") != std::string_view::npos;
        }
        return fits ? std::optional(std::string(words)) : std::nullopt;
    }
};

void Translator::add(std::string mod, PoFile catalogue) {
    const PoFile& file = catalogues_.emplace_back(Source{std::move(mod), std::move(catalogue)}).file;
    for (const std::string_view context : {sentence_context, announcement_context}) {
        const auto patterns = file.entries.find(context);
        if (patterns == file.entries.end()) continue;
        for (const auto& [singular, entry] : patterns->second) {
            for (const std::string* english : {&singular, &entry.plural}) {
                if (english->empty() || entry.forms.empty()) continue;
                Sentence made{TextPattern(*english), &file, &entry, context == announcement_context};
                made.rank.first = !made.english.literals[0].empty();
                for (const std::string& literal : made.english.literals) made.rank.second += literal.size();
                sentences_.push_back(std::move(made));
            }
        }
    }
    std::ranges::stable_sort(sentences_, std::greater(), &Sentence::rank);
}

const std::string* Translator::find(std::string_view context, std::string_view singular, u64 count,
                                    std::string_view mod) const {
    for (const bool is_own : {true, false}) {
        for (const auto& [owner, file] : catalogues_) {
            const PoFile::Entry* entry = (owner == mod) == is_own ? file.find(context, singular) : nullptr;
            if (!entry) continue;
            const size_t form = entry->plural.empty() ? 0 : file.plural_rule.form_for(count);
            return &entry->forms[std::min(form, entry->forms.size() - 1)];
        }
    }
    return nullptr;
}

std::string Translator::render(const MarkedMessage& message) const {
    const MessageId& id = message.id;
    const u64 count = id.plural.empty() || message.values.empty() ? 1 : plural_count_of(message.values[0]);
    // This is how a mod keeps a player's words as they are.
    const std::string* known = id.singular == "{}" ? nullptr : find(id.context, id.singular, count, message.mod);
    return TextPattern(known ? *known : count == 1 ? id.singular : id.plural).filled(message.values);
}

std::string Translator::translate(std::string_view words, bool is_in_chat) const {
    const auto lines_of = [&](std::string_view plain) {
        return empty() ? std::string(plain) : Matching{*this, is_in_chat}.lines(plain);
    };
    if (!has_marks(words)) return lines_of(words);
    std::vector<std::string> rendered;
    const auto stand_in = [](size_t index) {
        return encode_utf8(std::u32string(1, first_stand_in + static_cast<char32_t>(index)));
    };
    const std::string around = resolve_marks(words, [&](const MarkedMessage& message, bool is_outermost) {
        if (!is_outermost) return render(message);
        rendered.push_back(render(message));
        return stand_in(std::min(rendered.size(), max_stand_ins) - 1);
    });
    if (rendered.size() > max_stand_ins) {
        return resolve_marks(words, [&](const MarkedMessage& message, bool /*outermost*/) { return render(message); });
    }
    std::string whole;
    const std::string translated = lines_of(around);
    for (std::string_view rest = translated; !rest.empty();) {
        const auto [code, bytes] = take_character(rest);
        const size_t index = code.value_or(0) - first_stand_in;
        whole += index < rendered.size() ? std::exchange(rendered[index], {}) : std::string(bytes);
    }
    return whole;
}

std::string default_title(std::string_view name) {
    std::string title = replace_all(std::string(name.substr(name.rfind(':') + 1)), "_", " ");
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

}  // namespace unmoor

#include "base/po_file.hpp"

#include <algorithm>
#include <charconv>

#include "base/placeholders.hpp"
#include "base/unicode.hpp"

namespace unmoor {
namespace {

constexpr size_t max_po_faults = 20;
/// Of one `msgid` or one form of its translation.
constexpr size_t max_po_message_bytes = 4096;
constexpr std::string_view po_escape_letters = "ntrabfv\\\"";
constexpr std::string_view po_escape_values = "\n\t\r\a\b\f\v\\\"";

struct PoDraft {
    size_t line = 0;
    bool is_fuzzy = false;
    bool has_id = false;
    MessageId id;
    std::vector<std::string> forms;
};

/// Adds the quoted strings of a line to a text.
Result<> append_po_strings(std::string_view rest, std::string& to) {
    for (rest = trimmed(rest); !rest.empty() && rest[0] != '#'; rest = trimmed(rest.substr(1))) {
        if (rest[0] != '"') return fail("text must stand in double quotes");
        for (rest.remove_prefix(1); !rest.starts_with('"');) {
            if (rest.size() < 2) return fail("a closing quote is missing");
            const bool is_escape = rest[0] == '\\';
            const size_t letter = po_escape_letters.find(rest[1]);
            if (!is_escape || letter != std::string_view::npos) {
                to += is_escape ? po_escape_values[letter] : rest[0];
                rest.remove_prefix(is_escape ? 2 : 1);
                continue;
            }
            const bool is_hex = rest[1] == 'x';
            const std::string_view digits = is_hex ? rest.substr(2, 2) : rest.substr(1, 3);
            u8 byte = 0;
            const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), byte, is_hex ? 16 : 8);
            if (read.ec != std::errc()) return fail("\\{} is not an escape", printable(rest.substr(1, 1)));
            to += static_cast<char>(byte);
            rest.remove_prefix(static_cast<size_t>(read.ptr - rest.data()));
        }
    }
    return {};
}

/// Why a text cannot be shown as a translation of that message; empty if it can.
std::string po_form_fault(const MessageId& id, std::string_view form) {
    if (std::max({form.size(), id.singular.size(), id.plural.size()}) > max_po_message_bytes) {
        return text("has more than {} bytes", max_po_message_bytes);
    }
    for (std::string_view rest = form; !rest.empty();) {
        if (!take_character(rest).code) return "is not UTF-8; save the file as that";
    }
    const TextPattern own(form);
    const TextPattern singular(id.singular);
    const TextPattern plural(id.plural);
    for (const TextPattern::Placeholder& each : own.placeholders) {
        if (!singular.find(each.index) && !plural.find(each.index)) {
            return text("has {{{}}}, which the original lacks", each.index);
        }
    }
    for (const TextPattern::Placeholder& each : singular.placeholders) {
        // A form may spell its count out, as in "one lap".
        if (id.plural.empty() && !own.find(each.index)) return text("lacks {{{}}}", each.index);
    }
    return {};
}

class PoReader {
public:
    Result<PoFile> read(std::string_view source) {
        for (size_t number = 1; !source.empty(); ++number) {
            const size_t end = std::min(source.find('\n'), source.size() - 1);
            if (const Result<> taken = take_line(trimmed(source.substr(0, end + 1)), number); !taken) {
                return fail("line {}: {}", number, taken.error().message);
            }
            source.remove_prefix(end + 1);
        }
        if (draft_.line != 0 && draft_.forms.empty()) return fail("line {}: msgstr is missing", draft_.line);
        UNMOOR_TRY(end_entry());
        return std::move(file_);
    }

private:
    Result<> take_line(std::string_view line, size_t number) {
        if (line.empty()) return {};
        if (line[0] == '"') return open_ ? append_po_strings(line, *open_) : fail("this text belongs to no keyword");
        const std::string_view keyword = line.substr(0, line.find_first_of(" \t\""));
        if (line[0] == '#' || keyword == "msgctxt" || keyword == "msgid") UNMOOR_TRY(end_entry());
        if (line[0] == '#') {
            // The flags before an obsolete entry are its own.
            if (line.starts_with("#~")) draft_.is_fuzzy = false;
            draft_.is_fuzzy |= line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos;
            return {};
        }
        if (keyword == "msgctxt" || keyword == "msgid") {
            if (draft_.has_id) return fail("the entry before this one has no msgstr");
            draft_.line = number;
            draft_.has_id = keyword == "msgid";
            open_ = draft_.has_id ? &draft_.id.singular : &draft_.id.context;
        } else if (draft_.has_id && keyword == "msgid_plural" && draft_.forms.empty()) {
            open_ = &draft_.id.plural;
        } else if (draft_.has_id && keyword == next_form_keyword()) {
            open_ = &draft_.forms.emplace_back();
        } else {
            return fail("\"{}\" is not expected here", printable(utf8_prefix(keyword, 40)));
        }
        return append_po_strings(line.substr(keyword.size()), *open_);
    }

    std::string next_form_keyword() const {
        if (!draft_.id.plural.empty()) return text("msgstr[{}]", draft_.forms.size());
        return draft_.forms.empty() ? "msgstr" : "msgid";
    }

    /// Does nothing until the draft has a `msgstr`.
    Result<> end_entry() {
        if (draft_.forms.empty()) return {};
        PoDraft draft = std::exchange(draft_, {});
        open_ = nullptr;
        if (draft.id.singular.empty() && draft.id.context.empty()) return take_header(draft.forms[0]);
        for (std::string* words : {&draft.id.context, &draft.id.singular, &draft.id.plural}) recode(*words);
        for (std::string& form : draft.forms) recode(form);

        const auto [entry, is_new] = file_.entries[draft.id.context].try_emplace(draft.id.singular);
        if (is_new) entry->second.plural = draft.id.plural;
        if (draft.is_fuzzy || std::ranges::any_of(draft.forms, &std::string::empty)) return {};
        std::string fault = entry->second.forms.empty() ? "" : "is given twice";
        if (!draft.id.plural.empty() && draft.forms.size() != file_.plural_rule.forms()) {
            fault = text("has {} forms, and the language {}", draft.forms.size(), file_.plural_rule.forms());
        }
        for (size_t i = 0; i < draft.forms.size() && fault.empty(); ++i) {
            fault = po_form_fault(draft.id, draft.forms[i]);
        }
        if (fault.empty()) {
            entry->second = {draft.id.plural, std::move(draft.forms)};
        } else if (file_.faults.size() < max_po_faults) {
            file_.faults.push_back(text("line {}: the translation of \"{}\" {}", draft.line,
                                        printable(utf8_prefix(draft.id.singular, 60)), fault));
        }
        return {};
    }

    Result<> take_header(const std::string& header) {
        file_.header = header;
        is_latin_1_ = file_.field("Content-Type").ends_with("8859-1");
        recode(file_.header);
        // A template has these words in place of a rule.
        const std::string_view forms = file_.field("Plural-Forms");
        if (forms.empty() || forms.starts_with("nplurals=INTEGER")) return {};
        UNMOOR_LET(rule, PluralRule::parse(forms));
        file_.plural_rule = std::move(rule);
        return {};
    }

    /// `msginit` writes Latin-1 under a locale that has it.
    void recode(std::string& words) const {
        if (!is_latin_1_) return;
        std::u32string codes;
        for (const char byte : words) codes += static_cast<u8>(byte);
        words = encode_utf8(codes);
    }

    PoFile file_;
    PoDraft draft_;
    /// The text of the draft that a line of only strings continues.
    std::string* open_ = nullptr;
    bool is_latin_1_ = false;
};

std::string po_quoted(std::string_view words) {
    std::string written = "\"";
    for (const char byte : words) {
        const size_t escape = po_escape_values.find(byte);
        if (escape != std::string_view::npos) written += '\\';
        written += escape == std::string_view::npos ? byte : po_escape_letters[escape];
    }
    return written + "\"\n";
}

}  // namespace

Result<PoFile> PoFile::parse(std::string_view source) {
    if (source.size() > max_bytes) return fail("a catalogue may have at most {} MB", max_bytes >> 20U);
    if (source.starts_with("\xff\xfe") || source.starts_with("\xfe\xff")) return fail("it is UTF-16; save it as UTF-8");
    return PoReader().read(source.substr(source.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

const PoFile::Entry* PoFile::find(std::string_view context, std::string_view singular) const {
    const auto in_context = entries.find(context);
    if (in_context == entries.end()) return nullptr;
    const auto entry = in_context->second.find(singular);
    return entry == in_context->second.end() || entry->second.forms.empty() ? nullptr : &entry->second;
}

std::string_view PoFile::field(std::string_view name) const {
    for (const std::string_view line : split(header, '\n')) {
        if (line.starts_with(name) && line.substr(name.size()).starts_with(':')) {
            return trimmed(line.substr(name.size() + 1));
        }
    }
    return {};
}

std::string blank_po_entry(const MessageId& message) {
    return text("{}msgid {}{}", message.context.empty() ? "" : "msgctxt " + po_quoted(message.context),
                po_quoted(message.singular),
                message.plural.empty()
                    ? "msgstr \"\"\n"
                    : "msgid_plural " + po_quoted(message.plural) + "msgstr[0] \"\"\nmsgstr[1] \"\"\n");
}

}  // namespace unmoor

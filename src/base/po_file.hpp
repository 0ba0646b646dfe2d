#pragma once

#include <map>

#include "base/plural_rule.hpp"

namespace unmoor {

/// A message as the code has it, in English.
struct MessageId {
    std::string context;
    std::string singular;
    /// Empty if it does not depend on a count.
    std::string plural;

    auto operator<=>(const MessageId&) const = default;
};

/// A gettext catalogue in its text form: a `.po` or a `.pot` file.
struct PoFile {
    struct Entry {
        std::string plural;
        /// Empty if the message is untranslated, fuzzy or among the `faults`.
        std::vector<std::string> forms;
    };

    /// Thirty times the base game's.
    static constexpr size_t max_bytes = size_t{4} << 20U;

    /// Bad syntax fails, with its line. A bad translation is only left out.
    static Result<PoFile> parse(std::string_view source);

    /// Null unless the message is translated.
    const Entry* find(std::string_view context, std::string_view singular) const;
    /// A field of the header, such as "Language"; empty if it is absent.
    std::string_view field(std::string_view name) const;

    std::string header;
    PluralRule plural_rule;
    /// By context, and then by `msgid`.
    std::map<std::string, std::map<std::string, Entry, std::less<>>, std::less<>> entries;
    /// The first few translations that are left out, each with its line and the reason.
    std::vector<std::string> faults;
};

/// The lines of an entry that is yet to be translated.
std::string blank_po_entry(const MessageId& message);

}  // namespace unmoor

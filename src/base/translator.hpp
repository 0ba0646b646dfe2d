#pragma once

#include <deque>

#include "base/marked_text.hpp"
#include "base/placeholders.hpp"

namespace unmoor {

/// The server writes English. Entries in these contexts are patterns, which the client matches its sentences against.
/// Those of an announcement are too loose for anything but a line of the chat.
constexpr std::string_view sentence_context = "sentence";
constexpr std::string_view announcement_context = "announcement";

/// Puts text into one language, by the catalogues that it is given. `docs/translating.md` has the rules.
class Translator {
public:
    /// `mod` is empty for the base game. Earlier catalogues are asked first.
    void add(std::string mod, PoFile catalogue);
    bool empty() const { return catalogues_.empty(); }

    /// The translation of exactly that message, in the form for `count`; null if there is none.
    const std::string* find(std::string_view context, std::string_view singular, u64 count = 1,
                            std::string_view mod = {}) const;
    /// Translates any text but a player's own: a message, a server's sentences, and what mods have marked. Its cost
    /// is bounded, and what is unknown stays as it is.
    std::string translate(std::string_view words, bool is_in_chat = false) const;

private:
    struct Matching;
    struct Source {
        std::string mod;
        PoFile file;
    };
    struct Sentence {
        TextPattern english;
        const PoFile* file = nullptr;
        const PoFile::Entry* entry = nullptr;
        bool is_announcement = false;
        /// Those that begin with words of their own are tried first, and then those with the most words.
        std::pair<bool, size_t> rank;
    };

    std::string render(const MarkedMessage& message) const;

    std::deque<Source> catalogues_;
    std::vector<Sentence> sentences_;
};

/// What a thing is called that has no title of its own: "mod:oak_planks" as "Oak planks".
std::string default_title(std::string_view name);

}  // namespace unmoor

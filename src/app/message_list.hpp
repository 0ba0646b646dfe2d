#pragma once

#include <set>

#include "base/po_file.hpp"
#include "base/system.hpp"

// Finding what there is to translate. `docs/translating.md` says what counts as a message.
namespace unmoor {

struct MessageList {
    struct Entry {
        MessageId id;
        /// Where it was first found, for the translator.
        std::string place;
    };

    /// Does nothing for an empty message, or for one that is listed.
    void add(MessageId id, std::string_view place);

    std::vector<Entry> entries;
    std::set<std::pair<std::string, std::string>> listed;
    /// Text in the source that can be neither translated nor left out as it stands.
    std::vector<std::string> faults;
};

/// Of a mod, which is run to learn its titles and commands.
Result<MessageList> list_mod_messages(const fs::path& folder);
/// Of the game, from the folder that has its `src` and `data`.
Result<MessageList> list_game_messages(const fs::path& folder);

}  // namespace unmoor

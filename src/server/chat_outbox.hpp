#pragma once

#include "world/world.hpp"

namespace unmoor {

/// A component of a world that has a server: errors for the chat of single players, which go out with the next packet.
struct ChatOutbox {
    struct Entry {
        std::string player;
        std::string words;
    };
    std::vector<Entry> errors;
};

/// Makes an error safe to show, and leaves the frames of its traceback on lines of their own.
inline std::string printable_with_traceback(std::string_view error) {
    return replace_all(printable(error), "\\x0a\\x09", "\n  ");
}

inline void post_error(World& world, const std::string& player, std::string_view error) {
    world.get<ChatOutbox>().errors.push_back({player, printable_with_traceback(error)});
}

}  // namespace unmoor

#pragma once

#include "base/text.hpp"

/// Lines on standard error, from any thread. `UNMOOR_LOG=debug` in the environment shows the debug lines too.
namespace unmoor::log {

enum class Level { debug, info, warning, error };

bool enabled(Level level);

/// Control characters are escaped, so text from a file or a player cannot forge a line.
void write(Level level, std::string_view line);

template <class... Args>
void debug(std::format_string<const Args&...> pattern, const Args&... args) {
    if (enabled(Level::debug)) write(Level::debug, text(pattern, args...));
}

template <class... Args>
void info(std::format_string<const Args&...> pattern, const Args&... args) {
    write(Level::info, text(pattern, args...));
}

template <class... Args>
void warning(std::format_string<const Args&...> pattern, const Args&... args) {
    write(Level::warning, text(pattern, args...));
}

template <class... Args>
void error(std::format_string<const Args&...> pattern, const Args&... args) {
    write(Level::error, text(pattern, args...));
}

}  // namespace unmoor::log

#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <cstdlib>

#include "base/types.hpp"

namespace unmoor::log {
namespace {

constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("unmoor", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern("%Y-%m-%d %T %l: %v");
        const char* wanted = std::getenv("UNMOOR_LOG");
        made.set_level(wanted && std::string_view(wanted) == "debug" ? spdlog::level::debug : spdlog::level::info);
        return made;
    }();
    return instance;
}

}  // namespace

bool enabled(Level level) {
    return logger().should_log(levels[raw(level)]);
}

void write(Level level, std::string_view line) {
    const std::string safe = printable(line);
    logger().log(spdlog::source_loc{}, levels[raw(level)], spdlog::string_view_t(safe));
}

}  // namespace unmoor::log

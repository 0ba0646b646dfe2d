#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/zone_stack.hpp"

namespace unmoor {

struct WatchdogRules {
    /// How long the thread may stay in one outermost zone. 0 means no limit.
    double seconds = 60.0;
    /// Whether the program exits, so that whatever started it can start it again.
    bool exits = false;
};

/// Logs when the thread that made it has stayed too long in one outermost profile zone, such as a tick, and names the
/// zones that it is in. It looks from a thread of its own, so the watched one does nothing for it.
class Watchdog {
public:
    explicit Watchdog(WatchdogRules rules = {});
    ~Watchdog();
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;

private:
    void watch(const ZoneStack& zones, WatchdogRules rules);

    std::mutex mutex_;
    std::condition_variable woken_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace unmoor

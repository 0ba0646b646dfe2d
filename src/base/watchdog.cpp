#include "base/watchdog.hpp"

#include "base/fatal.hpp"
#include "base/log.hpp"

namespace unmoor {
namespace {

/// The watchdog counts its checks and not the time, so a program that was suspended for an hour has missed only one of
/// them.
constexpr int looks_within_limit = 30;

}  // namespace

Watchdog::Watchdog(WatchdogRules rules) {
    if (rules.seconds <= 0.0) return;
    thread_ = start_thread([this, &zones = ZoneStack::of_this_thread(), rules] { watch(zones, rules); });
}

Watchdog::~Watchdog() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    woken_.notify_one();
    if (thread_.joinable()) thread_.join();
}

void Watchdog::watch(const ZoneStack& zones, WatchdogRules rules) {
    const std::chrono::duration<double> pause(rules.seconds / looks_within_limit);
    u64 last_stay = 0;
    int looks = 0;
    for (std::unique_lock lock(mutex_); !woken_.wait_for(lock, pause, [this] { return stopping_; });) {
        const u64 stay = zones.current_stay();
        looks = std::exchange(last_stay, stay) == stay && stay != 0 ? looks + 1 : 0;
        if (looks != looks_within_limit) continue;
        const std::string stall =
            text("a tick has not ended after {} s, in {}", rules.seconds, std::string(zones.path().data()));
        if (rules.exits) exit_at_once((stall + "; the server exits, and keeps what it has saved").c_str());
        log::error("{}", stall);
    }
}

}  // namespace unmoor

#include "server/server_thread.hpp"

#include <chrono>

#include "base/fatal.hpp"
#include "base/log.hpp"
#include "base/profile.hpp"

namespace unmoor {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto tick_length = std::chrono::milliseconds(1000 / ticks_per_second);
/// After a stall longer than this, the lost ticks are given up and not run in a burst.
constexpr auto max_lag = tick_length * 10;
constexpr int ticks_per_report = 100;

}  // namespace

ServerThread::ServerThread(std::unique_ptr<Server> server, WatchdogRules stalls) : server_(std::move(server)) {
    thread_ = start_thread([this, stalls] {
        outcome_ = run(stalls);
        const Result<> saved = server_ ? server_->shut_down() : Result<>();
        if (outcome_) outcome_ = saved;
        answer_calls(nullptr);
    });
}

ServerThread::~ServerThread() {
    if (thread_.joinable()) std::ignore = stop();
}

Result<> ServerThread::stop() {
    stopping_ = true;
    thread_.join();
    return outcome_;
}

Result<> ServerThread::call(const std::function<Result<>(Server&)>& work) {
    std::packaged_task<Result<>(Server*)> task(
        [&](Server* server) { return server ? work(*server) : fail("the server has stopped"); });
    std::future<Result<>> answer = task.get_future();
    std::unique_lock lock(mutex_);
    if (ended_) {
        task(nullptr);
    } else {
        calls_.push_back(std::move(task));
    }
    lock.unlock();
    return answer.get();
}

void ServerThread::answer_calls(Server* server) {
    const std::scoped_lock lock(mutex_);
    ended_ = server == nullptr;
    for (auto& task : std::exchange(calls_, {})) task(server);
}

Result<> ServerThread::run_round() {
    {
        UNMOOR_ZONE("server console");
        answer_calls(server_.get());
    }
    if (!paused_ && !server_->awaits_players()) return server_->tick();
    UNMOOR_ZONE("server paused");
    return server_->exchange();
}

Result<> ServerThread::run(WatchdogRules stalls) {
    // It ends before the last save and before a reload, which are never cut short.
    std::optional<Watchdog> watchdog(std::in_place, stalls);
    using Milliseconds = std::chrono::duration<double, std::milli>;
    auto due = Clock::now();
    auto reported = due;
    Milliseconds busy{};
    Milliseconds longest{};
    for (int ticks = 1; !stopping_ && !server_->wants_to_stop; ++ticks) {
        if (server_->reload.is_due()) {
            watchdog.reset();
            UNMOOR_TRY(Server::finish_reload(server_));
            watchdog.emplace(stalls);
            due = Clock::now();
        }
        const auto start = Clock::now();
        UNMOOR_TRY(run_round());
        const auto end = Clock::now();
        busy += end - start;
        longest = std::max<Milliseconds>(longest, end - start);
        if (ticks == ticks_per_report) {
            log::debug("server: {:.1f} ticks a second, {:.2f} ms a tick, longest {:.1f} ms",
                       1000.0 * ticks / Milliseconds(end - reported).count(), busy.count() / ticks, longest.count());
            ticks = 0;
            reported = end;
            busy = longest = {};
        }
        due = std::max(due + tick_length, end - max_lag);
        std::this_thread::sleep_until(due);
    }
    return {};
}

}  // namespace unmoor

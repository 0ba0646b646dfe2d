#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "base/watchdog.hpp"
#include "server/server.hpp"

namespace unmoor {

/// Ticks a server 20 times a second on a thread of its own. Until `stop`, it is reached only through its links.
class ServerThread {
public:
    /// `stalls` says what is done about a tick, or a call, that does not end.
    explicit ServerThread(std::unique_ptr<Server> server, WatchdogRules stalls = {});
    ~ServerThread();

    /// While it is paused no time passes, and messages and terrain still flow.
    void set_paused(bool paused) { paused_ = paused; }
    /// Has it do something between two ticks, and waits for that. It fails if the server has stopped.
    Result<> call(const std::function<Result<>(Server&)>& work);
    /// Whether it has stopped by itself: after an error, or a command.
    bool has_ended() const { return ended_; }
    /// Shuts the server down and saves. Gives the error that ended it early, if one did.
    Result<> stop();

private:
    Result<> run(WatchdogRules stalls);
    Result<> run_round();
    /// With null, they fail.
    void answer_calls(Server* server);

    std::unique_ptr<Server> server_;
    std::atomic<bool> stopping_ = false;
    std::atomic<bool> paused_ = false;
    std::atomic<bool> ended_ = false;
    std::mutex mutex_;
    std::vector<std::packaged_task<Result<>(Server*)>> calls_;
    Result<> outcome_;
    std::thread thread_;
};

}  // namespace unmoor

#pragma once

#include <atomic>
#include <thread>

#include "server/server.hpp"

namespace unmoor {

/// Ticks a server 20 times a second on a thread of its own. Until `stop`, it is reached only through its links.
class ServerThread {
public:
    explicit ServerThread(std::unique_ptr<Server> server);
    ~ServerThread();

    /// While it is paused no time passes, and messages and terrain still flow.
    void set_paused(bool paused) { paused_ = paused; }
    /// Shuts the server down and saves. Gives the error that ended it early, if one did.
    Result<> stop();

private:
    Result<> run();

    std::unique_ptr<Server> server_;
    std::atomic<bool> stopping_ = false;
    std::atomic<bool> paused_ = false;
    Result<> outcome_;
    std::thread thread_;
};

}  // namespace unmoor

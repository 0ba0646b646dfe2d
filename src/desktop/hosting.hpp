#pragma once

#include "app/backup_schedule.hpp"
#include "server/server_thread.hpp"
#include "ui/invite_screen.hpp"

namespace unmoor {

/// The player's own world, served on a thread of its own, and perhaps opened to guests.
class Hosting {
public:
    /// `link` leads to the client of the player named `host`.
    Hosting(std::unique_ptr<World> world, fs::path folder, std::string host, std::unique_ptr<net::Link> link);

    /// Call it once in each frame. It opens the world to guests when that is wanted, and pauses it only while it is not
    /// open.
    void follow(Invitation& invitation, bool wants_pause);
    /// As `ServerThread::stop`.
    Result<> stop() { return thread_.stop(); }

private:
    Result<> open(Invitation& invitation);

    fs::path folder_;
    std::string host_;
    bool guests_beside_ = false;
    ServerThread thread_;
    BackupSchedule backups_;
};

}  // namespace unmoor

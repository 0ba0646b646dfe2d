#pragma once

#include <condition_variable>

#include "server/server_settings.hpp"
#include "server/server_thread.hpp"
#include "store/backups.hpp"

namespace unmoor {

/// Backs up a running world on a thread of its own, and repairs the damage that this finds. It goes by the world's
/// ticks, so time counts through restarts, but not while the world is closed or paused.
class BackupSchedule {
public:
    /// `server` must outlive it.
    BackupSchedule(fs::path folder, const ServerSettings& settings, ServerThread& server);
    /// Waits for a backup that is under way.
    ~BackupSchedule();
    BackupSchedule(const BackupSchedule&) = delete;
    BackupSchedule& operator=(const BackupSchedule&) = delete;

private:
    /// The thread's loop. It ends with an error once the server has stopped.
    Result<> run(u64 period, int kept);
    /// Waits a moment. Returns false once the schedule is to end.
    bool rest();
    Result<fs::path> back_up(const Backups& backups);
    /// Repairs damaged keys, and adds their records to `damaged`. Returns whether the file has changed.
    Result<bool> put_keys_right(std::vector<RecordKey>& damaged);
    Result<> mend(std::span<const RecordKey> damaged);
    Result<> tell_operators(const std::string& line);

    fs::path folder_;
    ServerThread& server_;
    std::mutex mutex_;
    std::condition_variable wake_;
    bool is_ending_ = false;
    std::thread thread_;
};

}  // namespace unmoor

#pragma once

#include <mutex>

#include "base/live_files.hpp"
#include "store/database.hpp"

namespace unmoor {

/// The file of a world that is being played. It has two connections, so that terrain loads while a commit waits for
/// the disk.
class LiveDatabase {
public:
    using Work = std::function<Result<>(Database&)>;

    /// If it `is_disposable`, commits go on without complaint once the file has been deleted.
    static Result<std::unique_ptr<LiveDatabase>> open(const fs::path& path, bool is_disposable);

    /// For any thread, also during a commit.
    Result<> read(const Work& work);
    /// As `Database::transact`, for one thread at a time. It succeeds only if the next program to open the file would
    /// find the work there.
    Result<> commit(const Work& work);

private:
    LiveDatabase(fs::path path, bool is_disposable) : path_(std::move(path)), is_disposable_(is_disposable) {}

    Result<> connect();
    /// Starts a new log if another program has deleted this one. Fails if the file itself is gone.
    Result<> keep_log();

    /// With its links resolved, since SQLite keeps the log beside the real file.
    fs::path path_;
    bool is_disposable_;
    std::optional<LiveFiles> files_;
    std::optional<Database> writer_;
    std::optional<Database> reader_;
    std::mutex reader_mutex_;
};

}  // namespace unmoor

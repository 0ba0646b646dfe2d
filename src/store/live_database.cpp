#include "store/live_database.hpp"

#include "base/log.hpp"

namespace unmoor {

Result<std::unique_ptr<LiveDatabase>> LiveDatabase::open(const fs::path& path, bool is_disposable) {
    std::error_code error;
    std::unique_ptr<LiveDatabase> database(new LiveDatabase(fs::canonical(path, error), is_disposable));
    if (error) return Error{error.message()};
    UNMOOR_TRY(database->connect());
    return database;
}

Result<> LiveDatabase::connect() {
    UNMOOR_LET(writer, Database::open(path_, false));
    UNMOOR_LET(reader, Database::open(path_, false));
    // The first read takes the locks, and makes the log and its index.
    UNMOOR_TRY(writer.run_script("PRAGMA synchronous = FULL; PRAGMA schema_version"));
    UNMOOR_TRY(reader.run("PRAGMA schema_version"));
    const std::string name = path_.filename().string();
    files_.emplace(path_.parent_path(), std::array{name, name + "-wal", name + "-shm"});
    writer_ = std::move(writer);
    reader_ = std::move(reader);
    return {};
}

Result<> LiveDatabase::read(const Work& work) {
    const std::scoped_lock lock(reader_mutex_);
    if (!reader_) return fail("it could not be opened again after its log was deleted");
    return work(*reader_);
}

Result<> LiveDatabase::commit(const Work& work) {
    UNMOOR_TRY(keep_log());
    UNMOOR_TRY(writer_->transact([&] { return work(*writer_); }));
    return keep_log();
}

Result<> LiveDatabase::keep_log() {
    const std::string name = path_.filename().string();
    if (files_->is_lost(name)) {
        return is_disposable_ && writer_ ? Result<>() : fail("it has been deleted or replaced while in use");
    }
    if (writer_ && !files_->is_lost(name + "-wal") && !files_->is_lost(name + "-shm")) return {};
    const std::scoped_lock lock(reader_mutex_);
    if (writer_) {
        // The deleted log can still be read through the open connection.
        UNMOOR_TRY(writer_->run("PRAGMA wal_checkpoint(TRUNCATE)", {}, [](const Database::Row& row) -> Result<> {
            return row.integer(0) == 0 ? Result<>() : fail("its log has been deleted, and it is still being read");
        }));
        log::warning("{}: its log was deleted while in use; nothing is lost, and a new one is begun", path_.string());
    }
    reader_.reset();
    writer_.reset();
    return connect();
}

}  // namespace unmoor

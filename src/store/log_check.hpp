#pragma once

#include "store/database.hpp"

// SQLite applies whatever write-ahead log lies beside a file, and one that was written for another file, or for another
// state of this one, ruins it. So each commit stamps the file with a random number and with the number before it. A log
// belongs to a file if it holds the file's stamp.
namespace unmoor {

/// Does nothing to a file of a format before 4.
Result<> write_stamp(Database& database);

/// Whether a log with something in it lies beside the file, as after a crash.
bool has_log(const fs::path& path);

/// Fails if the log beside a world file is not its own. It writes nothing. The caller holds the folder's lock.
Result<> check_log(const fs::path& path);

}  // namespace unmoor

#pragma once

#include "content/content.hpp"
#include "store/damage.hpp"

namespace unmoor {

struct World;

// Checking, mending and copying a world's folder.

struct Checkup {
    i64 records = 0;
    /// As in "section 0, 1, -2".
    std::vector<std::string> damaged;
    /// Of the same records.
    std::vector<RecordKey> keys;
    /// After a repair, a line on what has become of each.
    std::vector<std::string> findings;
};

/// Reads every record, also while the world is served. It fails if the file as a whole is not sound.
Result<Checkup> verify_world(const fs::path& folder, std::shared_ptr<const Content> content);
/// The same for a folder that nobody is about to open. It writes nothing at all.
Result<Checkup> verify_backup(const fs::path& folder, std::shared_ptr<const Content> content);
/// Verifies a world that is not open, and restores its damaged records or sets them aside. It fails unless the world is
/// sound afterwards.
Result<Checkup> repair_world(const fs::path& folder, const std::shared_ptr<const Content>& content);

/// The first step in mending a world that is open, on the thread that ticks it. Of the damaged records, those that it
/// has in memory are written by its next save. Returns the terrain that it has not.
std::vector<RecordKey> mend_from_memory(World& world, std::span<const RecordKey> damaged);
/// The second step, on any thread: that terrain is restored or set aside by the next save.
Result<> mend_from_backups(const World& world, std::span<const RecordKey> terrain);

/// Copies one of `server_file_names`, if it is there, to a folder that lacks it.
Result<> copy_server_file(const fs::path& folder, const fs::path& to, std::string_view name);

/// Copies a world as one of its saves left it, with its server's files, also while it is served. The copy is a world
/// like any other, and appears whole or not at all. `to` is missing or empty. If `accept` is given, it is shown the
/// folder of the finished copy first, and may refuse it.
Result<> back_up_world(const fs::path& folder, const fs::path& to,
                       const std::function<Result<>(const fs::path&)>& accept = nullptr);

}  // namespace unmoor

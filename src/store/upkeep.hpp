#pragma once

#include <chrono>

#include "content/content.hpp"

namespace unmoor {

// Checking, mending and copying a world's folder.

struct Checkup {
    i64 records = 0;
    /// As in "section 0, 1, -2".
    std::vector<std::string> damaged;
};

/// Reads every record, also while the world is served. It fails if the file as a whole is not sound.
Result<Checkup> verify_world(const fs::path& folder, std::shared_ptr<const Content> content);
/// The same, and sets the damaged records aside. The world must not be open.
Result<Checkup> repair_world(const fs::path& folder, const std::shared_ptr<const Content>& content);

/// Copies a world as one of its saves left it, with its server's files, also while it is served. The copy is a world
/// like any other, and appears whole or not at all. `to` is missing or empty.
Result<> back_up_world(const fs::path& folder, const fs::path& to);
/// Makes one in the folder "backups", named by the time, and deletes the oldest beyond `kept`. Returns its path.
Result<fs::path> rotate_backups(const fs::path& folder, int kept);
/// Since the latest of those was made; none if there is none.
std::optional<std::chrono::duration<double>> backup_age(const fs::path& folder);

}  // namespace unmoor

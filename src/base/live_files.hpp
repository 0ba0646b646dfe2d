#pragma once

#include "base/system.hpp"

namespace unmoor {

/// Marks the files of an open database. Closing any descriptor of a file ends all the POSIX locks that the process
/// holds on it, after which another program takes the database for unused and deletes its log. So only the database's
/// library may open these files, and `read_file` and `replace_file` refuse them.
class LiveFiles {
public:
    /// Marks those of `names` that are in the folder now. It opens none of them.
    LiveFiles(const fs::path& folder, std::span<const std::string> names);
    ~LiveFiles();
    LiveFiles(const LiveFiles&) = delete;
    LiveFiles& operator=(const LiveFiles&) = delete;

    /// Whether a marked file has been deleted, renamed or replaced since. Moving the whole folder does not count.
    bool is_lost(std::string_view name) const;

private:
    /// A device and an inode.
    using Identity = std::pair<u64, u64>;

    int folder_;
    std::vector<std::pair<std::string, Identity>> files_;
};

/// Fails if the path leads to a marked file, by whatever name or link. Any thread may call it.
Result<> check_not_live(const fs::path& path);

}  // namespace unmoor

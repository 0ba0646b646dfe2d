#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "base/live_files.hpp"

namespace unmoor {
namespace {

std::mutex live_files_mutex;
std::multiset<std::pair<u64, u64>> live_files;

std::optional<std::pair<u64, u64>> file_identity(int folder, const char* name) {
    struct stat status = {};
    if (fstatat(folder, name, &status, 0) != 0) return std::nullopt;
    return std::pair<u64, u64>(status.st_dev, status.st_ino);
}

}  // namespace

LiveFiles::LiveFiles(const fs::path& folder, std::span<const std::string> names)
    : folder_(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {
    const std::scoped_lock lock(live_files_mutex);
    for (const std::string& name : names) {
        if (const auto identity = file_identity(folder_, name.c_str())) {
            files_.emplace_back(name, *identity);
            live_files.insert(*identity);
        }
    }
}

LiveFiles::~LiveFiles() {
    const std::scoped_lock lock(live_files_mutex);
    for (const auto& [name, identity] : files_) live_files.erase(live_files.find(identity));
    if (folder_ >= 0) close(folder_);
}

bool LiveFiles::is_lost(std::string_view name) const {
    return std::ranges::any_of(files_, [&](const auto& file) {
        return file.first == name && file_identity(folder_, file.first.c_str()) != file.second;
    });
}

Result<> check_not_live(const fs::path& path) {
    const auto identity = file_identity(AT_FDCWD, path.c_str());
    const std::scoped_lock lock(live_files_mutex);
    if (identity && live_files.contains(*identity)) return fail("{}: belongs to a world that is open", path.string());
    return {};
}

}  // namespace unmoor

#pragma once

#include <filesystem>

#include "base/bytes.hpp"
#include "base/result.hpp"

// All that is particular to the operating system.
namespace unmoor {

namespace fs = std::filesystem;

/// Whether this is the browser's client. Its files are in memory, and the browser keeps those of the player.
#ifdef __EMSCRIPTEN__
constexpr bool in_browser = true;
#else
constexpr bool in_browser = false;
#endif

/// Reads a whole file. One of more than `max_size` bytes is refused before it is read.
Result<Bytes> read_file(const fs::path& path, size_t max_size);

/// Reads a text file of at most 16 MB, and drops its byte-order mark.
Result<std::string> read_text_file(const fs::path& path);

/// `share/unmoor` beside the folder of the running program.
fs::path share_folder();

/// The base game's content.
fs::path data_folder();

/// Where worlds go when the player names no folder.
fs::path worlds_folder();

/// Whether a window could be shown.
bool has_display();
/// The memory that this process holds, in MB.
double resident_megabytes();

/// Makes the names in a folder survive a power cut.
void sync_folder(const fs::path& folder);

/// An exclusive lock on a folder. It ends with the object or the process, and leaves no file.
class FolderLock {
public:
    static Result<FolderLock> acquire(const fs::path& folder);
    FolderLock(FolderLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FolderLock& operator=(FolderLock&&) = delete;
    ~FolderLock();

private:
    explicit FolderLock(int descriptor) : descriptor_(descriptor) {}
    int descriptor_;
};

/// From now on SIGINT, SIGTERM and SIGHUP set `stop_requested` and do not end the process.
void catch_stop_signals();
bool stop_requested();

/// Also calls `callback` (null for none) inside the signal handler, so it must be async-signal-safe.
void on_stop_signal(void (*callback)());

}  // namespace unmoor

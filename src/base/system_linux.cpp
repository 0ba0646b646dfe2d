#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>

#include "base/live_files.hpp"
#include "base/system.hpp"
#include "base/user_files.hpp"

namespace unmoor {
namespace {

std::atomic<bool> stop_flag = false;
std::atomic<void (*)()> stop_callback = nullptr;

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::string last_error() {
    return std::generic_category().message(errno);
}

/// Returns the user's home folder. A service may be started without `HOME`.
fs::path home_folder() {
    if (!environment("HOME").empty()) return environment("HOME");
    passwd entry{};
    passwd* found = nullptr;
    std::vector<char> texts(16384);
    getpwuid_r(getuid(), &entry, texts.data(), texts.size(), &found);
    return found ? found->pw_dir : "";
}

/// Returns an XDG folder. A relative path in the variable is ignored, as the specification asks.
fs::path xdg_folder(const char* variable, const char* within_home) {
    const std::string_view chosen = environment(variable);
    return chosen.starts_with('/') ? fs::path(chosen) : home_folder() / within_home;
}

fs::path data_home() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

std::vector<fs::path> font_folders() {
    std::vector<fs::path> folders{data_home() / "fonts", home_folder() / ".fonts", "/usr/local/share/fonts",
                                  "/usr/share/fonts"};
    for (const std::string_view shared : split(environment("XDG_DATA_DIRS"), ':')) {
        const fs::path folder = fs::path(shared) / "fonts";
        if (folder.is_absolute() && std::ranges::find(folders, folder) == folders.end()) folders.push_back(folder);
    }
    return folders;
}

}  // namespace

fs::path share_folder() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() / "share" / "unmoor";
}

fs::path worlds_folder() {
    return data_home() / "unmoor" / "worlds";
}

fs::path cache_folder() {
    return xdg_folder("XDG_CACHE_HOME", ".cache") / "unmoor";
}

fs::path texture_packs_folder() {
    return data_home() / "unmoor" / "texture-packs";
}

std::vector<fs::path> installed_fonts() {
    constexpr int max_depth = 4;
    std::vector<fs::path> fonts;
    std::vector<fs::path> folders = font_folders();
    for (int depth = 0; depth < max_depth; ++depth) {
        for (const fs::path& folder : std::exchange(folders, {})) {
            for (const fs::path& entry : entries_of(folder)) {
                const fs::path kind = entry.extension();
                (kind == ".ttf" || kind == ".otf" || kind == ".ttc" ? fonts : folders).push_back(entry);
            }
        }
    }
    std::ranges::sort(fonts, {}, [](const fs::path& font) { return font.filename(); });
    return fonts;
}

double resident_megabytes() {
    double pages = 0.0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

fs::path settings_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config") / "unmoor";
}

Result<> replace_file(const fs::path& path, std::string_view contents) {
    UNMOOR_TRY(check_not_live(path));
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    // A link stays a link.
    const fs::path real = fs::weakly_canonical(path, error);
    const fs::path target = error ? path : real;
    const std::string draft = text("{}.{}.new", target.string(), getpid());
    const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    if (descriptor < 0) return fail("{}: cannot be written: {}", path.string(), last_error());
    for (ssize_t written = 0; !contents.empty() && (written >= 0 || errno == EINTR);) {
        written = write(descriptor, contents.data(), contents.size());
        contents.remove_prefix(std::max<ssize_t>(written, 0));
    }
    Result<> outcome;
    if (!contents.empty() || fsync(descriptor) != 0 || rename(draft.c_str(), target.c_str()) != 0) {
        outcome = fail("{}: cannot be written: {}", path.string(), last_error());
        unlink(draft.c_str());
    }
    close(descriptor);
    sync_folder(target.parent_path());
    return outcome;
}

std::string hand_over_file(const fs::path& file) {
    return file.string();
}

bool has_display() {
    return !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty();
}

void sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

Result<FolderLock> FolderLock::acquire(const fs::path& folder) {
    FolderLock lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (lock.descriptor_ < 0) return fail("{}: {}", folder.string(), last_error());
    if (flock(lock.descriptor_, LOCK_EX | LOCK_NB) != 0) {
        return fail("{}: {}", folder.string(), errno == EWOULDBLOCK ? "is already open" : last_error());
    }
    return lock;
}

FolderLock::~FolderLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

void catch_stop_signals() {
    struct sigaction action = {};
    action.sa_flags = SA_RESTART;
    action.sa_handler = [](int /*signal*/) {
        stop_flag = true;
        if (const auto callback = stop_callback.load()) callback();
    };
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    // A terminal that closes stops it too, unless it was started to outlive that, as by nohup.
    struct sigaction hangup = {};
    sigaction(SIGHUP, nullptr, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

bool stop_requested() {
    return stop_flag;
}

void on_stop_signal(void (*callback)()) {
    stop_callback = callback;
}

}  // namespace unmoor

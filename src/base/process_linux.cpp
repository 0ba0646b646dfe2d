#include <arpa/inet.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>
#include <csignal>
#include <thread>

#include <malloc.h>
#include "base/jobs.hpp"
#include "base/process.hpp"

namespace unmoor {

double thread_seconds() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
}

void return_large_blocks() {
    constexpr int megabyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, megabyte);
    // Setting the one fixes the other, at a size that would have the heap shrink and grow in every frame.
    mallopt(M_TRIM_THRESHOLD, 16 * megabyte);
}

void trim_heap() {
    malloc_trim(0);
}

void limit_unsent_bytes(int socket, int bytes) {
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &bytes, sizeof bytes);
}

int hardware_threads() {
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void lower_priority() {
    setpriority(PRIO_PROCESS, 0, 19);
}

std::string environment_value(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::vector<std::string> own_addresses() {
    std::vector<std::string> found;
    ifaddrs* all = nullptr;
    if (getifaddrs(&all) != 0) return found;
    for (const ifaddrs* each = all; each; each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
            (each->ifa_flags & (IFF_LOOPBACK | IFF_RUNNING)) != IFF_RUNNING) {
            continue;
        }
        std::array<char, INET_ADDRSTRLEN> written{};
        found.emplace_back(inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr,
                                     written.data(), written.size()));
    }
    freeifaddrs(all);
    return found;
}

Result<> create_private_file(const fs::path& path, std::string_view contents) {
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    std::string draft = path.string() + ".XXXXXX";
    const int file = mkostemp(draft.data(), O_CLOEXEC);
    const bool made = file >= 0 && write(file, contents.data(), contents.size()) == std::ssize(contents) &&
                      fsync(file) == 0 &&
                      (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0 ||
                       link(draft.c_str(), path.c_str()) == 0 || errno == EEXIST);
    const int cause = errno;
    if (file >= 0) {
        close(file);
        unlink(draft.c_str());
    }
    if (!made) return fail("{}: cannot be written: {}", path.string(), std::generic_category().message(cause));
    sync_folder(path.parent_path());
    return {};
}

std::vector<std::string> Console::read(std::chrono::milliseconds wait) {
    // In the background of a terminal, reading would stop the program.
    std::signal(SIGTTIN, SIG_IGN);
    pollfd input{ended_ ? -1 : STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, static_cast<int>(wait.count())) <= 0) return {};
    std::array<char, max_line> block{};
    const ssize_t size = ::read(STDIN_FILENO, block.data(), block.size());
    ended_ = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);

    std::vector<std::string> lines;
    for (const char letter : ended_ ? "\n" : std::string_view(block.data(), std::max<ssize_t>(size, 0))) {
        if (letter == '\n') {
            lines.push_back(std::exchange(pending_, {}));
        } else if (pending_.size() < max_line) {
            pending_ += letter;
        }
    }
    return lines;
}

size_t heap_bytes() {
#if __GLIBC_PREREQ(2, 33)
    const struct mallinfo2 heap = mallinfo2();
    return heap.hblkhd + heap.uordblks;
#else
    const struct mallinfo heap = mallinfo();
    return size_t{static_cast<u32>(heap.hblkhd)} + static_cast<u32>(heap.uordblks);
#endif
}

}  // namespace unmoor

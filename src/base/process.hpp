#pragma once

#include <chrono>
#include <optional>

#include "base/system.hpp"

namespace unmoor {

// The running program's surroundings, as a server and its tools need them.

/// The processor time that the calling thread has used.
double thread_seconds();

/// What has been allocated and not freed, by all threads.
size_t heap_bytes();

/// Has large blocks of memory go back to the system when they are freed. Left alone, glibc keeps them in its heap, and
/// the vertex buffers that a driver regrows there leave holes.
void return_large_blocks();
/// Gives the holes in the heap back to the system.
void trim_heap();

/// Keeps the kernel from holding more unsent bytes of a TCP socket than this.
void limit_unsent_bytes(int socket, int bytes);

/// Gives this process the lowest scheduling priority. Call it before any thread is started.
void lower_priority();

/// Returns an environment variable, or an empty string if it is not set.
std::string environment_value(const char* name);

/// The IPv4 addresses by which others on the network may reach this machine.
std::vector<std::string> own_addresses();

/// Makes a file that only its owner can read, whole or not at all. If there is one already, that stays.
Result<> create_private_file(const fs::path& path, std::string_view contents);

/// Reads standard input by the line.
class Console {
public:
    static constexpr size_t max_line = 4096;

    /// Returns the lines that arrive within `wait`. Once the input has ended, it sleeps for the whole of `wait`.
    std::vector<std::string> read(std::chrono::milliseconds wait);

private:
    std::string pending_;
    bool ended_ = false;
};

}  // namespace unmoor

#pragma once

#include <functional>
#include <thread>

// Handles the errors that end the program. The cause is always logged first.
namespace unmoor {

/// From now on a failed allocation, an exception that nobody catches and a crash, on any thread, are logged with the
/// profile zones that the thread was in. A program calls it first thing; a library leaves that choice to its program.
void report_fatal_errors();

/// Logs an error and exits with the status 1, without waiting for any thread. It allocates nothing and takes no lock
/// of the log's.
[[noreturn]] void exit_at_once(const char* why);

/// Reports that memory has run out, in the same way as a failed `new`.
[[noreturn]] void allocation_failed();

/// Checks a pointer that a C library has allocated. Returns it, or ends the program if it is null.
template <class T>
T* allocated(T* made) {
    if (!made) allocation_failed();
    return made;
}

/// Starts a thread. If the system refuses, the program ends and logs the cause, as it does without memory.
std::thread start_thread(std::function<void()> work);

}  // namespace unmoor

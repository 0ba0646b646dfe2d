#pragma once

#include <functional>
#include <thread>

// What the program cannot go on after. It always says why before it ends.
namespace unmoor {

/// From now on a failed allocation, an exception that nobody catches and a crash, on any thread, are logged with the
/// profile zones that the thread was in. A program calls it first thing; a library leaves that choice to its program.
void report_fatal_errors();

/// Logs an error and exits with the status 1, without waiting for any thread. It allocates nothing and takes no lock
/// of the log's.
[[noreturn]] void exit_at_once(const char* why);

/// Takes the way that `new` takes when there is no memory.
[[noreturn]] void allocation_failed();

/// For what a C library has allocated, which is null if there was no memory.
template <class T>
T* allocated(T* made) {
    if (!made) allocation_failed();
    return made;
}

/// If the system refuses the thread, the program ends with the cause, as it does without memory.
std::thread start_thread(std::function<void()> work);

}  // namespace unmoor

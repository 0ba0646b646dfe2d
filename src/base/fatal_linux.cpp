#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ctime>
#include <system_error>

#include "base/fatal.hpp"
#include "base/zone_stack.hpp"

// Memory may have run out, so nothing here allocates.
namespace unmoor {
namespace {

/// The last line may block, on a full pipe or on a lock that the failed thread holds. An alarm then ends the program.
constexpr unsigned seconds_for_last_line = 5;
/// More than a thread's stack, or than the main thread's grows by at once.
constexpr size_t probe_bytes = size_t{16} << 20U;

/// Logs the program's last line. Only the first thread to call it writes; any other waits here for the end.
void log_last_line(const char* what, const char* detail = "", bool blames_memory = false) {
    static std::atomic_flag taken;
    thread_local bool is_mine = false;
    if (std::exchange(is_mine, true)) return;
    while (taken.test_and_set()) pause();
    alarm(seconds_for_last_line);

    std::array<char, 32> date{};
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    std::strftime(date.data(), date.size(), "%Y-%m-%d %T", localtime_r(&now, &local));
    std::array<char, 64> limit{};
    if (rlimit space{}; blames_memory && getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
        std::snprintf(limit.data(), limit.size(), "; the address space is limited to %lu MB", space.rlim_cur >> 20U);
    }
    const ZoneStack::Path zones = ZoneStack::of_this_thread().path();
    std::array<char, 1024> line{};
    const int size = std::snprintf(line.data(), line.size(), "%s error: %.400s%.200s%s%s%s\n", date.data(), what,
                                   detail, zones[0] == 0 ? "" : ", in ", zones.data(), limit.data());
    [[maybe_unused]] const auto written = write(STDERR_FILENO, line.data(), size);
}

bool is_out_of_memory() {
    void* const probe = mmap(nullptr, probe_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return probe == MAP_FAILED || munmap(probe, probe_bytes) != 0;
}

[[noreturn]] void exit_without_memory() {
    log_last_line("out of memory", "", true);
    _exit(1);
}

[[noreturn]] void exit_without_thread() {
    const bool lacks_memory = is_out_of_memory();
    log_last_line("a thread cannot be started: ",
                  lacks_memory ? "out of memory" : "the system's limit on threads is reached", lacks_memory);
    _exit(1);
}

[[noreturn]] void report_uncaught() {
    try {
        if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
        exit_without_memory();
    } catch (const std::exception& error) {
        // This is how `std::thread` and `std::async` fail.
        const auto* refusal = dynamic_cast<const std::system_error*>(&error);
        if (refusal && refusal->code() == std::errc::resource_unavailable_try_again) exit_without_thread();
        log_last_line("internal error: ", error.what());
    } catch (...) {
        log_last_line("internal error: an exception was not caught");
    }
    std::abort();
}

/// Handles a crash signal. A stack that cannot grow, and a library that does not check its allocations, both end here.
void report_crash(int signal) {
    const char* const kind = signal == SIGSEGV   ? "a segmentation fault"
                             : signal == SIGBUS  ? "a bus error"
                             : signal == SIGABRT ? "an abort"
                             : signal == SIGFPE  ? "an arithmetic error"
                                                 : "an illegal instruction";
    if (is_out_of_memory()) exit_without_memory();
    log_last_line("crashed with ", kind);
    // The handler has been reset, so this leaves a core file where those are wanted.
    std::raise(signal);
}

}  // namespace

void report_fatal_errors() {
    // The time zone is read now, while there is memory for it.
    tzset();
    std::set_new_handler(exit_without_memory);
    std::set_terminate(report_uncaught);

    static std::array<char, size_t{64} << 10U> spare_stack;
    if (stack_t stack{}; sigaltstack(nullptr, &stack) == 0 && stack.ss_flags == SS_DISABLE) {
        stack = {.ss_sp = spare_stack.data(), .ss_flags = 0, .ss_size = spare_stack.size()};
        sigaltstack(&stack, nullptr);
    }
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL}) {
        struct sigaction action = {};
        // A sanitizer's own handler says more.
        if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
        action.sa_handler = report_crash;
        action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
        sigaction(signal, &action, nullptr);
    }
}

void exit_at_once(const char* why) {
    log_last_line(why);
    _exit(1);
}

void allocation_failed() {
    if (const std::new_handler handler = std::get_new_handler()) handler();
    throw std::bad_alloc();
}

std::thread start_thread(std::function<void()> work) {
    try {
        return std::thread(std::move(work));
    } catch (const std::system_error&) {
        exit_without_thread();
    }
}

}  // namespace unmoor

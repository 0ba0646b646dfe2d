#include "base/fatal.hpp"

#include <csignal>
#include <future>

#include "base/profile.hpp"
#include "base/watchdog.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

class LastWords : public testing::Test {
protected:
    void SetUp() override {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        GTEST_SKIP() << "a sanitizer has its own allocator and handlers";
#endif
        GTEST_FLAG_SET(death_test_style, "threadsafe");
    }

    /// From now on nothing more can be mapped, and no core file is left.
    static void use_up_address_space() {
        report_fatal_errors();
        const rlimit none{};
        const rlimit little{1U << 20U, 1U << 20U};
        setrlimit(RLIMIT_CORE, &none);
        setrlimit(RLIMIT_AS, &little);
    }
};

[[gnu::noinline]] int fill_stack(int depth) {
    std::array<volatile char, 4096> frame{};
    return depth == 0 ? 0 : fill_stack(depth - 1) + frame[depth % frame.size()];
}

}  // namespace

TEST_F(LastWords, AFailedAllocationOnAnyThreadIsNamedWithItsSystem) {
    const auto allocate = [] {
        UNMOOR_ZONE("tick");
        UNMOOR_IN_ZONE(use_up_address_space);
        const auto fluids = [] { return Bytes(size_t{1} << 30U, 1).back(); };
        std::exit(UNMOOR_IN_ZONE(fluids) + 1);
    };
    EXPECT_EXIT(start_thread(allocate).join(), testing::ExitedWithCode(1),
                "error: out of memory, in tick > fluids; the address space is limited to 1 MB");
}

TEST_F(LastWords, AThreadThatCannotStartIsNamedWhoeverStartsIt) {
    const char* const cause = "a thread cannot be started: out of memory";
    EXPECT_EXIT((use_up_address_space(), start_thread([] {}).join()), testing::ExitedWithCode(1), cause);
    const auto start_plainly = [] {
        use_up_address_space();
        std::async(std::launch::async, [] {}).get();
    };
    EXPECT_EXIT(start_thread(start_plainly).join(), testing::ExitedWithCode(1), cause);
}

TEST_F(LastWords, AStackThatCannotGrowIsOutOfMemory) {
    EXPECT_EXIT((use_up_address_space(), std::exit(fill_stack(1000))), testing::ExitedWithCode(1), "out of memory");
}

TEST_F(LastWords, ACrashIsNamedAndStaysACrash) {
    const auto crash = [] {
        const rlimit none{};
        setrlimit(RLIMIT_CORE, &none);
        report_fatal_errors();
        UNMOOR_ZONE("physics");
        std::raise(SIGSEGV);
    };
    EXPECT_EXIT(crash(), testing::KilledBySignal(SIGSEGV), "crashed with a segmentation fault, in physics");
}

TEST_F(LastWords, AWatchdogPassesOverAnIdleThreadAndNamesAStuckOne) {
    const auto stall = [] {
        const Watchdog watchdog({0.03, true});
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        UNMOOR_ZONE("a system");
        for (;;) pause();
    };
    EXPECT_EXIT(stall(), testing::ExitedWithCode(1), "a tick has not ended after 0.03 s, in a system;");
}

}  // namespace unmoor::test

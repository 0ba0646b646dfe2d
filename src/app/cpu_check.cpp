// Compiled for any x86-64 processor, unlike the rest. It runs before the initialisers of the program and of its
// libraries, any of which may use AVX2.

#include <unistd.h>

namespace {

void check_processor() {
    __builtin_cpu_init();
    if (__builtin_cpu_supports("x86-64-v3")) return;
    constexpr char message[] = "unmoor: this needs a processor with AVX2 (x86-64-v3)\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message, sizeof(message) - 1);
    _exit(1);
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const run_first)() = check_processor;

}  // namespace

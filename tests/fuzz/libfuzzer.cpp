// UNMOOR_FUZZ names the target; without it, they are listed. UNMOOR_FUZZ_SEEDS names a folder to write its seeds into.

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "base/process.hpp"
#include "fuzz/targets.hpp"

namespace {

bool (*run_target)(unmoor::ByteSpan) = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    using namespace unmoor;
    const std::string wanted = environment_value("UNMOOR_FUZZ");
    const fs::path folder = environment_value("UNMOOR_FUZZ_SEEDS");
    for (const test::FuzzTarget& target : test::fuzz_targets()) {
        if (wanted.empty()) std::puts(std::string(target.name).c_str());
        if (wanted != target.name) continue;
        run_target = target.run;
        for (int number = 0; const Bytes& seed : folder.empty() ? std::vector<Bytes>() : target.seeds()) {
            std::ofstream(folder / text("seed-{}", ++number), std::ios::binary) << as_text(seed);
        }
    }
    if (!run_target && !wanted.empty()) std::fputs("there is no such target\n", stderr);
    if (!run_target) std::exit(wanted.empty() ? 0 : 2);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    run_target({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)

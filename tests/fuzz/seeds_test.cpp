#include "fuzz/targets.hpp"
#include "support/basics.hpp"

namespace unmoor::test {

class Fuzzing : public testing::TestWithParam<size_t> {};

// A target whose seeds were refused would never get past the first check.
TEST_P(Fuzzing, SeedsAreAcceptedAndTheirMutantsDoNoHarm) {
    const FuzzTarget target = fuzz_targets()[GetParam()];
    const std::vector<Bytes> seeds = target.seeds();
    EXPECT_GT(std::ranges::count_if(seeds, target.run), std::ssize(seeds) / 2);
    Random random(GetParam());
    int refused = 0;
    for (int round = 0; round < 40; ++round) {
        Bytes mutant = seeds[random.next() % seeds.size()];
        mutant[random.next() % mutant.size()] = static_cast<u8>(random.next());
        if (round % 2 == 0) mutant.resize(random.next() % mutant.size());
        refused += target.run(mutant) ? 0 : 1;
    }
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, Fuzzing, testing::Range(size_t{0}, fuzz_targets().size()),
                         [](const auto& given) { return std::string(fuzz_targets()[given.param].name); });

}  // namespace unmoor::test

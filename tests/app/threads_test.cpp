#include "support/basics.hpp"
#include "support/process.hpp"

namespace unmoor::test {
namespace {

void expect_one_hash(const char* scene, std::initializer_list<const char*> thread_counts, const char* argument = "") {
    const auto hash_with = [&](const char* threads) {
        const fs::path path = share_folder() / "tests" / "script" / scene;
        Process run({server_program(), "sim", path.string(), "--threads", threads, "--", argument});
        EXPECT_EQ(run.wait(), 0) << threads << " threads: " << run.err();
        return run.out();
    };
    const std::string alone = hash_with("1");
    EXPECT_GT(alone.size(), 8U);
    for (const char* threads : thread_counts) EXPECT_EQ(hash_with(threads), alone) << threads << " threads";
}

}  // namespace

TEST(Threads, AHouseThatIsBlownUpGivesOneHashOnAnyNumber) {
    expect_one_hash("blown_up_house.lua", {"2", "8", "16", "64"});
}

TEST(Threads, BlocksThatRainOnRealTerrainGiveOneHashOnAnyNumber) {
    expect_one_hash("rain_of_blocks.lua", {"2", "16"});
}

TEST(Threads, RandomCircuitsGiveOneHashOnAnyNumber) {
    expect_one_hash("circuit_twin_test.lua", {"16"}, "101");
}

TEST(Threads, ThreeMinutesOfEverythingGiveOneHashOnAnyNumber) {
    expect_one_hash("soak.lua", {"16"}, "3");
}

}  // namespace unmoor::test

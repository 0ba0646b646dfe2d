#include "base/id_map.hpp"
#include "base/jobs.hpp"
#include "support/basics.hpp"

namespace unmoor::test {

TEST(Bytes, VarintsAreSevenBitsLowestFirst) {
    ByteWriter out;
    out.put_varint(300);
    out.put_varint(~u64{0});
    const Bytes bytes = out.take();
    EXPECT_EQ(Bytes(bytes.begin(), bytes.begin() + 2), (Bytes{0xac, 0x02}));
    ByteReader in(bytes);
    EXPECT_EQ(in.get_varint(), 300U);
    EXPECT_EQ(in.get_varint(), ~u64{0});
    EXPECT_TRUE(in.finished());
}

TEST(Bytes, AReaderStopsAtTheEndAndStaysFailed) {
    const Bytes bytes{1, 2, 3};
    ByteReader in(bytes);
    EXPECT_EQ(in.get<u32>(), 0U);
    EXPECT_EQ(in.get<u8>(), 0);
    EXPECT_FALSE(in.ok());
}

TEST(Bytes, ACountThatCannotFitFailsBeforeAllocating) {
    EXPECT_FALSE(decoded<std::vector<u64>>(Bytes{0xff, 0xff, 0xff, 0xff, 0x7f}));
}

TEST(Bytes, NumbersThatAreNotFiniteAreRefused) {
    EXPECT_FALSE(decoded<Vec3>(encoded(Vec3(0.0, std::nan(""), 0.0))));
    EXPECT_EQ(decoded<Vec3>(encoded(Vec3(1, 2, 3))), Vec3(1, 2, 3));
}

TEST(Seed, DigitsAreANumberAndOtherTextIsHashed) {
    EXPECT_EQ(seed_from_text(" 42\n"), 42U);
    EXPECT_EQ(seed_from_text("18446744073709551615"), ~u64{0});
    EXPECT_EQ(seed_from_text("foobar"), 0x85944171f73967e8ULL);  // The published FNV-1a value.
    EXPECT_EQ(seed_from_text("18446744073709551616"), fnv1a("18446744073709551616"));
    EXPECT_NE(seed_from_text(""), seed_from_text(" "));
}

TEST(Text, OutsideTextCannotForgeALine) {
    EXPECT_EQ(printable("a\nb\x1b[2J é"), "a\\x0ab\\x1b[2J é");
    EXPECT_EQ(decode_utf8("é€\xff"), U"é€\uFFFD");
}

TEST(Cells, NegativeCellsBelongToNegativeSections) {
    EXPECT_EQ(containing<Sections>(Cell{-1, -32, -33}), (SectionPos{-1, -1, -2}));
    EXPECT_EQ(cell_at(SectionPos{-1, -1, -2}, index_in<Sections>({-1, -32, -33})), (Cell{-1, -32, -33}));
    int visits = 0;
    for ([[maybe_unused]] const Cell cell : CellBox{{0, 0, 0}, {-1, 5, 5}}) ++visits;
    for ([[maybe_unused]] const Cell cell : CellBox{{-1, 0, 0}, {0, 2, 3}}) ++visits;
    EXPECT_EQ(visits, 24);
}

TEST(Pose, AQuarterTurnTakesEastToNorth) {
    const Pose pose{WorldPos(10, 0, 0), glm::angleAxis(glm::radians(90.0), Vec3(0, 1, 0))};
    EXPECT_TRUE(near(pose.to_world(GridPos(1, 2, 0)).xyz, {10, 2, -1}, 1e-12));
    EXPECT_TRUE(near(pose.to_grid(WorldPos(10, 2, -1)).xyz, {1, 2, 0}, 1e-12));
    EXPECT_NEAR(heading_of(pose.rotation), glm::radians(90.0), 1e-12);
}

TEST(Pose, BlendingKeepsThePivotOnAStraightLine) {
    const GridPos pivot(100, 0, 0);
    const Quat turn = glm::angleAxis(1.0, Vec3(0, 1, 0));
    const Pose turned_in_place{WorldPos(pivot.xyz - turn * pivot.xyz), turn};
    EXPECT_TRUE(near(blend(Pose(), turned_in_place, pivot, 0.5).to_world(pivot).xyz, pivot.xyz, 1e-9));
}

TEST(Jobs, WithNoWorkersTheWaiterDoesTheWorkAndDroppedJobsNeverRun) {
    JobPool pool(0);
    int runs = 0;
    {
        const Job<int> dropped(pool, 0, [&] { return ++runs; });
    }
    Job<int> kept(pool, 0, [&] { return 10 + ++runs; });
    EXPECT_FALSE(kept.ready());
    EXPECT_EQ(kept.take(), 11);
}

TEST(Jobs, AWorkerTakesTheLowestPriorityFirst) {
    JobPool pool(1);
    std::atomic<bool> all_submitted = false;
    std::vector<int> order;
    Job<int> gate(pool, -1, [&] {
        all_submitted.wait(false);
        return 0;
    });
    std::vector<Job<int>> jobs;
    for (const int priority : {3, 1, 2}) {
        jobs.emplace_back(pool, priority, [&order, priority] { return order.emplace_back(priority); });
    }
    all_submitted = true;
    all_submitted.notify_all();
    while (!jobs[0].ready()) std::this_thread::yield();
    EXPECT_EQ(order, (std::vector{1, 2, 3}));
}

TEST(IdMaps, AgreeWithAPlainMapWhenIdsCollide) {
    IdMap<VolumeId, int> fast;
    std::map<VolumeId, int> plain;
    Random random(3);
    for (int round = 0; round < 4000; ++round) {
        const auto id = static_cast<VolumeId>(random.between(0, 40) + 1024 * random.between(0, 3));
        if (random.chance(0.4)) {
            fast.erase(id);
            plain.erase(id);
        } else {
            ASSERT_EQ(fast.try_emplace(id, round).second, plain.try_emplace(id, round).second);
        }
        ASSERT_EQ(fast.contains(id), plain.contains(id));
        for (const auto& [each, value] : plain) ASSERT_EQ(fast.at(each), value);
    }
    EXPECT_TRUE(std::ranges::equal(fast, plain));
}

}  // namespace unmoor::test

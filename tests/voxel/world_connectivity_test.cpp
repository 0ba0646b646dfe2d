#include "support/basics.hpp"
#include "voxel/connectivity.hpp"

namespace unmoor::test {
namespace {

using CellSet = std::set<Cell>;

/// A world in which the sections that a box touches are loaded, and empty.
WorldVolume world_of_air(const CellBox& box) {
    WorldVolume world(content());
    for (const SectionPos pos : sections_touching(box)) world.insert(pos, std::make_shared<Section>());
    return world;
}

std::vector<CellSet> dig(WorldVolume& world, const std::vector<Cell>& holes, size_t limit = 4096) {
    for (const Cell hole : holes) world.set(hole, {});
    std::vector<CellSet> parts;
    for (const Part& part : loosened(world, holes, limit)) {
        parts.emplace_back(part.cells.begin(), part.cells.end());
        EXPECT_EQ(part.cells.size(), parts.back().size());
        EXPECT_EQ(part.solids, std::ssize(part.cells));
    }
    return parts;
}

/// The parts around some holes, by a flood through one cell at a time. The test keeps the two sets of blocks itself.
struct PlainFlood {
    PlainFlood(const WorldVolume& world, CellSet left, const CellSet& unbreakable, const CellSet& holes, size_t limit) {
        for (const Cell hole : holes) {
            for (const Cell start : CellBox::at(hole).grown(1)) {
                if (left.erase(start) == 0) continue;
                const std::vector<Cell> part = take_part(start, left, holes);
                const auto is_fixed = [&](Cell cell) {
                    return unbreakable.contains(cell) || cell.y == -256 || !world.loaded(CellBox::at(cell).grown(1));
                };
                if (part.size() > limit || std::ranges::any_of(part, is_fixed)) {
                    any_held = true;
                } else {
                    unheld.emplace(part.begin(), part.end());
                }
            }
        }
    }

    static std::vector<Cell> take_part(Cell start, CellSet& left, const CellSet& holes) {
        std::vector<Cell> part{start};
        for (size_t next = 0; next < part.size(); ++next) {
            const Cell from = part[next];
            for (const Cell to : CellBox::at(from).grown(1)) {
                bool is_joined = left.contains(to);
                if (!is_joined) continue;
                for (const Cell between : CellBox::between(from, to)) is_joined &= !holes.contains(between);
                if (is_joined) part.push_back(left.extract(to).value());
            }
        }
        return part;
    }

    std::set<CellSet> unheld;
    bool any_held = false;
};

}  // namespace

TEST(WorldConnectivity, TheSearchAgreesWithAPlainFloodInRandomScenes) {
    const std::array holding{block("stone"), block("oak_planks"), block("oak_leaves[persistent=true]")};
    const std::array idle{block("torch"), block("oak_leaves[persistent=false]")};
    std::map<bool, size_t> found;
    for (u64 seed = 0; seed < 400; ++seed) {
        Random random(seed);
        // Most rooms lie across the borders of sections. Some stand on the bottom of the world or reach its top.
        const Int3 size(random.between(3, 20), random.between(3, 14), random.between(3, 20));
        const int floor = std::array{-256, 768 - size.y, -5, 20, -40}[seed % 5];
        const Cell corner{random.between(-20, 0), floor, random.between(14, 32)};
        const CellBox room{corner, corner + (size - 1)};
        WorldVolume world = world_of_air(room.grown(1));
        if (random.chance(0.25)) world.erase(containing<Sections>(room.max + Int3(1, 0, 1)));

        const double density = random.within(0.08F, 0.45F);
        const double bedrock = random.chance(0.3) ? 0.01 : 0.0;
        const double dug = random.within(0.0F, 0.25F);
        const CellBox pit = CellBox::at(random_cell(random, room)).grown(random.between(1, 12));
        CellSet blocks;
        CellSet unbreakable;
        CellSet holes;
        for (const Cell cell : room) {
            if (!world.loaded(CellBox::at(cell))) continue;
            if (pit.contains(cell) && random.chance(dug)) {
                holes.insert(cell);
            } else if (random.chance(density)) {
                blocks.insert(cell);
                if (random.chance(bedrock)) unbreakable.insert(cell);
                world.set(cell, unbreakable.contains(cell) ? block("bedrock") : holding[random.between(0, 2)]);
            } else if (random.chance(0.1)) {
                world.set(cell, idle[random.between(0, 1)]);
            }
        }
        const size_t limit = random.chance(0.5) ? 4096 : random.between(0, 60);
        PlainFlood flood(world, blocks, unbreakable, holes, limit);

        const std::vector<CellSet> parts = dig(world, {holes.begin(), holes.end()}, limit);
        ASSERT_TRUE(std::ranges::is_sorted(parts, std::greater(), &CellSet::size)) << seed;
        for (const CellSet& part : parts) ASSERT_EQ(flood.unheld.erase(part), 1U) << seed;
        found[flood.any_held] += parts.size();
        if (flood.any_held || (flood.unheld.empty() && parts.empty())) {
            ASSERT_TRUE(flood.unheld.empty()) << seed;
            continue;
        }
        ASSERT_EQ(flood.unheld.size(), 1U) << seed;
        ASSERT_GE(flood.unheld.begin()->size(), parts.empty() ? 0 : parts[0].size()) << seed;
    }
    EXPECT_GT(found[true], 500U);
    EXPECT_GT(found[false], 200U);
}

TEST(WorldConnectivity, AHouseComesOffItsPostUnlessItIsOverTheLimit) {
    const CellBox house{{-7, 3, -7}, {7, 12, 12}};
    for (const size_t limit : {3000U, 3001U}) {
        WorldVolume world = world_of_air(house.grown(40));
        world.fill({{-32, -32, -32}, {31, -1, 31}}, block("stone"));
        world.fill({{0, 0, 0}, {0, 2, 0}}, block("oak_log"));
        world.fill(house, block("oak_planks"));
        CellSet expected{{0, 2, 0}};
        for (const Cell cell : house) expected.insert(cell);
        EXPECT_EQ(dig(world, {{0, 1, 0}}, limit), limit == 3001 ? std::vector{expected} : std::vector<CellSet>());
    }
}

TEST(WorldConnectivity, ASectionOfBedrockHoldsWhatIsSmallerThanTheRest) {
    WorldVolume world = world_of_air({{-40, -40, -40}, {40, 40, 40}});
    world.fill(cells_of(SectionPos{0, -1, 0}), block("bedrock"));
    world.fill({{5, 0, 5}, {5, 3, 5}}, block("stone"));
    const std::vector<CellSet> expected{{{5, 2, 5}, {5, 3, 5}}};
    EXPECT_EQ(dig(world, {{5, 1, 5}}, std::numeric_limits<size_t>::max()), expected);
}

TEST(WorldConnectivity, OfTwoEqualHalvesThatNothingHoldsTheLowerStays) {
    for (int y = 0; y < 8; ++y) {
        WorldVolume world = world_of_air({{-9, -9, -9}, {9, 20, 9}});
        world.fill({{0, y - 1, 0}, {0, y + 1, 0}}, block("stone"));
        const std::vector<CellSet> expected{CellSet{Cell{0, y + 1, 0}}};
        EXPECT_EQ(dig(world, {{0, y, 0}}), expected);
    }
}

TEST(WorldConnectivity, AHoleThatIsFilledAgainCutsNothing) {
    WorldVolume world = world_of_air({{-9, -9, -9}, {9, 9, 9}});
    world.fill({{0, 0, 0}, {0, 4, 0}}, block("stone"));
    EXPECT_TRUE(loosened(world, std::array{Cell{0, 1, 0}}, 4096).empty());
    EXPECT_TRUE(loosened(world, {}, 4096).empty());
}

}  // namespace unmoor::test

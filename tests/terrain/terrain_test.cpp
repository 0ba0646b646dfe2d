#include "support/worlds.hpp"
#include "terrain/sites.hpp"

namespace unmoor::test {

TEST(Generators, TheLevelOnesHaveTheirLayers) {
    const auto line = [](const char* generator) {
        const auto world = make_world(generator);
        ok(load_terrain(*world, {{-7, -256, 9}, {-7, 0, 9}}));
        std::vector<CellValue> values;
        for (const int y : {-256, -33, -32, -1, 0}) values.push_back(world->terrain.value({-7, y, 9}));
        return values;
    };
    const CellValue stone = block("stone");
    EXPECT_EQ(line("flat"), (std::vector<CellValue>{stone, stone, stone, stone, {}}));
    EXPECT_EQ(line("ocean"), (std::vector<CellValue>{stone, stone, water(), water(), {}}));
    EXPECT_EQ(line("void"), std::vector<CellValue>(5));
    EXPECT_TRUE(fails_with(Generator::create("moon", 1, content()), "no generator \"moon\""));
}

TEST(Generators, EverySeedHasSeaHillsAndForestOfItsOwn) {
    std::set<i64> fingerprints;
    for (u64 seed = 0; seed < 6; ++seed) {
        const auto generator = ok(Generator::create("terrain", seed, content()));
        std::map<Biome, int> biomes;
        int highest = 0;
        i64 sum = 0;
        for (const Cell sample : CellBox{{-30, 0, -30}, {29, 0, 29}}) {
            const Surface surface = generator->surface(sample.x * 50, sample.z * 50);
            ++biomes[surface.biome];
            highest = std::max(highest, surface.ground);
            sum += surface.ground;
        }
        EXPECT_GT(biomes[Biome::sea], 700);
        EXPECT_GT(biomes[Biome::forest], 300);
        EXPECT_GT(highest, 50);
        fingerprints.insert(sum);
    }
    EXPECT_EQ(fingerprints.size(), 6U);
}

TEST(Generators, SectionsSummariesAndTheSurfaceAgree) {
    const auto world = make_world("terrain");
    int x = 0;
    while (world->generator->surface(x, 0).biome != Biome::forest) ++x;
    const CellBox box{{x - 96, -96, -96}, {x + 95, 159, 95}};
    ok(load_terrain(*world, box));
    int trees = 0;
    for (const Cell line : CellBox{{x - 90, 0, -90}, {x + 90, 0, 90}}) {
        const Surface surface = world->generator->surface(line.x, line.z);
        const Cell above{line.x, surface.ground, line.z};
        ASSERT_EQ(world->terrain.block(above - Int3(0, 1, 0)), surface.cover);
        ASSERT_EQ(world->terrain.fluid(above), surface.ground < 0 ? water().fluid : Fluid());

        Cell top{line.x, box.max.y, line.z};
        while (content().optics(world->terrain.value(top)).opacity == 0) --top.y;
        const Column& column = *world->columns.find(column_of(containing<Sections>(line)));
        ASSERT_EQ(column.height[Column::line_of(line)], top.y + 1);
        ASSERT_EQ(column.biome[Column::line_of(line)], surface.biome);

        // A tree's crown is whole on all four sides, also across the border of a column.
        Cell trunk = above;
        while (content()[world->terrain.block(trunk)].type->name.ends_with("_log")) ++trunk.y;
        if (trunk == above) continue;
        ++trees;
        for (const Face side : horizontal_faces) {
            ASSERT_NE(world->terrain.block(trunk + offset_of(side)), StateId::air);
        }
    }
    EXPECT_GT(trees, 20);
}

TEST(Sites, TheSpawnIsDryAndABerthIsDeepAndNearLand) {
    for (u64 seed = 0; seed < 6; ++seed) {
        const auto generator = ok(Generator::create("terrain", seed, content()));
        EXPECT_FALSE(generator->surface(find_spawn(*generator).x, find_spawn(*generator).z).flooded);
        const std::optional<Berth> berth = find_berth(*generator, 30, 20, 5);
        ASSERT_TRUE(berth);
        const auto ground_ahead = [&](double by) {
            const Cell cell = cell_of(center_of(berth->middle) + berth->landward * by);
            return generator->surface(cell.x, cell.z).ground;
        };
        for (const double by : {-15.0, 0.0, 15.0}) EXPECT_LE(ground_ahead(by), -5);
        int distance = 0;
        while (distance < 1000 && ground_ahead(distance) < 0) ++distance;
        EXPECT_LT(distance, 150) << seed;
    }
    EXPECT_FALSE(find_berth(*ok(Generator::create("flat", 1, content())), 5, 5, 1));
}

}  // namespace unmoor::test

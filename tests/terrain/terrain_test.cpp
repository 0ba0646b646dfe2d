#include "game/open.hpp"
#include "terrain/landscape.hpp"
#include "terrain/places.hpp"
#include "terrain/sites.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {

TEST(Generators, IslandsAreMostlySeaAndTheStartLiesOnIt) {
    for (u64 seed = 1; seed <= 6; ++seed) {
        const auto generator = ok(Generator::create("islands", seed, content()));
        int flooded = 0;
        int offshore = 0;
        for (const Cell step : CellBox{{-12, 0, -12}, {12, 0, 12}}) {
            const Cell line = Cell{} + (step - Cell{}) * 431;
            const Surface surface = generator->surface(line.x, line.z);
            flooded += surface.flooded ? 1 : 0;
            if (!is_far_offshore(*generator, line)) continue;
            ++offshore;
            ASSERT_LT(surface.ground, sea_level - 8) << text("seed {} at {} {}", seed, line.x, line.z);
        }
        EXPECT_GT(flooded, 625 / 2) << seed;
        EXPECT_LT(flooded, 625 * 4 / 5) << seed;
        EXPECT_GT(offshore, 100) << seed;
        const Cell spawn = find_spawn(*generator);
        EXPECT_TRUE(std::ranges::any_of(horizontal_faces, [&](Face side) {
            return std::ranges::any_of(std::array{16, 32, 48}, [&](int distance) {
                return leads_to_open_sea(*generator, spawn + offset_of(side) * distance, 1500);
            });
        })) << seed;
    }
}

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

TEST(Generators, EverySeedHasSeasMountainsAndManyBiomesOfItsOwn) {
    std::set<i64> fingerprints;
    for (u64 seed = 0; seed < 4; ++seed) {
        const auto generator = landscape(seed);
        std::map<Zone, int> zones;
        std::set<std::string_view> on_land;
        int highest = 0;
        i64 sum = 0;
        for (const Cell sample : CellBox{{-40, 0, -40}, {39, 0, 39}}) {
            const Surface surface = generator->surface(sample.x * 70, sample.z * 70);
            ++zones[surface.zone];
            if (surface.zone == Zone::land) on_land.insert(surface.biome);
            highest = std::max(highest, surface.ground);
            sum += surface.ground;
        }
        EXPECT_GT(zones[Zone::sea], 1300);
        EXPECT_GT(zones[Zone::land], 1900);
        EXPECT_GT(zones[Zone::river], 20);
        EXPECT_GE(on_land.size(), 10U);
        EXPECT_GT(highest, 100);
        fingerprints.insert(sum);
    }
    EXPECT_EQ(fingerprints.size(), 4U);
}

TEST(Generators, TheSeaHasIslands) {
    const auto generator = landscape(1);
    constexpr int step = 20;
    const CellBox map{{-60, 0, -60}, {60, 0, 60}};
    std::set<Cell> land;
    for (const Cell spot : map) {
        if (generator->surface(spot.x * step, spot.z * step).zone != Zone::sea) land.insert(spot);
    }
    int islands = 0;
    while (!land.empty()) {
        std::vector<Cell> piece{land.extract(land.begin()).value()};
        for (size_t i = 0; i < piece.size(); ++i) {
            for (const Cell next : CellBox::at(piece[i]).grown(1)) {
                if (land.erase(next) != 0) piece.push_back(next);
            }
        }
        const auto at_edge = [](Cell spot) { return std::abs(spot.x) == 60 || std::abs(spot.z) == 60; };
        if (piece.size() >= 4 && std::ranges::none_of(piece, at_edge)) ++islands;
    }
    EXPECT_GE(islands, 3);
}

TEST(Generators, NeitherOrderNorThreadsChangeASection) {
    const auto forward = landscape(7);
    const auto shuffled = landscape(7);
    std::vector<SectionPos> sections;
    for (const char* biome : {"jungle", "river", "highlands"}) {
        const SectionPos middle = containing<Sections>(find_biome(*landscape(7), biome));
        for (const SectionPos pos : SectionBox{middle - Int3(0, 1, 0), middle + Int3(1)}) sections.push_back(pos);
    }
    const auto cells_from = [](const Generator& generator, SectionPos pos) {
        const Section section = generator.plan(column_of(pos))->generate(pos.y);
        return std::pair(section.blocks.unpacked(), section.fluids.ids.unpacked());
    };
    std::vector<decltype(cells_from(*forward, {}))> backward(sections.size());
    {
        std::vector<std::jthread> threads;
        for (size_t first = 1; first <= 3; ++first) {
            threads.emplace_back([&, first] {
                for (size_t back = first; back <= sections.size(); back += 3) {
                    backward[sections.size() - back] = cells_from(*shuffled, sections[sections.size() - back]);
                }
            });
        }
    }
    for (size_t i = 0; i < sections.size(); ++i) EXPECT_TRUE(cells_from(*forward, sections[i]) == backward[i]) << i;
}

TEST(Generators, TheCornersOfTheWorldAreLandscapeToo) {
    const auto generator = landscape(2);
    for (const Cell corner : {world_limits.min, world_limits.max}) {
        const auto plan = generator->plan(column_of(containing<Sections>(corner)));
        EXPECT_GE(plan->summarize().height[Column::line_of(corner)], generator->surface(corner.x, corner.z).ground);
        EXPECT_EQ(plan->generate(lowest_section).block(0), block("bedrock").state);
        EXPECT_TRUE(plan->generate(highest_section).uniform());
    }
}

TEST(Generators, AColumnKeepsItsBiomesByNameAndItsCurrent) {
    const auto generator = landscape(3);
    const Cell river = find_places(*generator, 24, 1, [](const Surface& at) { return at.current.x > 60; }).at(0);
    const Column made = generator->plan(column_of(containing<Sections>(river)))->summarize();
    Column read = decoded<Column>(encoded(made)).value();
    EXPECT_EQ(read.biome_at(Column::line_of(river)), generator->surface(river.x, river.z).biome);
    EXPECT_EQ(read.currents.at(Column::line_of(river)), generator->surface(river.x, river.z).current);
    read.biome_names.clear();
    EXPECT_EQ(read.biome_at(0), "none");
}

TEST(Sites, TheSpawnIsOnOpenFirmGroundBesideTheSea) {
    for (u64 seed = 0; seed < 12; ++seed) {
        const auto world = ok(open_world(shared_content(), nullptr, {.generator = "terrain", .seed = seed}, {}));
        const Cell spawn = find_spawn(*world->generator);
        ok(load_terrain(*world, CellBox::at(spawn).grown(12)));
        EXPECT_TRUE(content()[world->terrain.block(spawn - Int3(0, 1, 0))].collides()) << seed;
        for (int y = 0; y < 12; ++y) EXPECT_EQ(world->terrain.value(spawn + Int3(0, y, 0)), CellValue()) << seed;
        int sea = 0;
        for (const Cell cell : CellBox{{spawn.x - 12, -1, spawn.z - 12}, {spawn.x + 12, -1, spawn.z + 12}}) {
            sea += world->terrain.fluid(cell) == water().fluid ? 1 : 0;
        }
        EXPECT_GT(sea, 0) << seed;
        EXPECT_LE(spawn.y, 3) << seed;
    }
    EXPECT_EQ(find_spawn(*ok(Generator::create("flat", 1, content()))), Cell());
}

TEST(Sites, ABerthIsDeepAndNearLand) {
    for (u64 seed = 0; seed < 6; ++seed) {
        const auto generator = landscape(seed);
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

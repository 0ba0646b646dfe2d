#include "mesh/far_land.hpp"
#include "model/deep_view.hpp"
#include "support/line.hpp"
#include "world/assemble.hpp"

namespace unmoor::test {
namespace {

class MapData : public testing::Test, public Line {
protected:
    explicit MapData(const std::string& generator = "ocean") : Line(generator, 100) {
        put({0.5, 5.0, 0.5});
        run(6);
    }

    Chart fetch(ChartKey key) {
        for (int tick = 0; tick < 8; ++tick) {
            client.charts().want(key);
            run(1);
        }
        const std::shared_ptr<const Chart> chart = client.charts().want(key);
        if (!chart) throw std::runtime_error("it never came");
        return *chart;
    }
};

class LandMapData : public MapData {
protected:
    LandMapData() : MapData("terrain") {}
};

}  // namespace

TEST_F(MapData, AChartShowsTheSeaAndFollowsWhatIsBuilt) {
    const ChartKey key{2, -1, 0};
    const int index = 30 + 3 * 32;
    ASSERT_EQ(key.sampled(index), (Cell{-6, 0, 14}));
    EXPECT_EQ(fetch(key).height[index], 0);
    EXPECT_EQ(fetch(key).depth[index], 32);
    fill(world, {{-8, 0, 12}, {-5, 6, 15}}, "red_wool");
    const Chart built = fetch(key);
    EXPECT_EQ(built.height[index], 7);
    EXPECT_EQ(built.depth[index], 0);
    EXPECT_GT(built.rgb(index).r, 2.0F * built.rgb(index).b);
    EXPECT_GT(built.rgb(index - 1).b, 2.0F * built.rgb(index - 1).r);
    fill(world, {{-12, 40, 12}, {-9, 40, 15}}, "oak_slab");
    EXPECT_EQ(fetch(key).height[index - 1], 41);
}

TEST_F(MapData, WhatHangsInTheSkyIsChartedOverTheSeaAndNotAsAPillar) {
    const ChartKey key{2, -1, 0};
    const int index = 30 + 3 * 32;
    const size_t quads = mesh_chart(key, fetch(key)).vertices.size() / 4;
    fill(world, {{-8, 150, 12}, {-5, 163, 15}}, "red_wool");
    const Chart chart = fetch(key);
    EXPECT_EQ(chart.height[index], 0);
    ASSERT_EQ(chart.aloft.size(), 1U);
    EXPECT_EQ(std::tuple(chart.aloft[0].index, chart.aloft[0].bottom, chart.aloft[0].top), std::tuple(index, 150, 164));
    EXPECT_EQ(mesh_chart(key, chart).vertices.size() / 4, quads + 6);
}

TEST_F(MapData, AnyNumberMayBeWantedAtOnceButNotAskedFor) {
    for (int tick = 0; tick < 40; ++tick) {
        for (int x = 0; x < 100; ++x) client.charts().want({8, x, 0});
        run(1);
    }
    EXPECT_TRUE(client.charts().idle());
    EXPECT_NE(client.charts().find({8, 99, 0}), nullptr);
    EXPECT_EQ(client.charts().want({8, 4000, 0}), nullptr) << "outside the world";

    for (int x = 0; x < 25; ++x) client.send(protocol::AskChart{{0, x, 0}});
    EXPECT_THROW(run(8), std::runtime_error);
    EXPECT_EQ(server.find_session("ann"), nullptr);
}

TEST_F(MapData, AChartOutsideTheWorldIsRefused) {
    client.send(protocol::AskChart{{40, 0, 0}});
    EXPECT_THROW(run(8), std::runtime_error);
}

TEST_F(MapData, ShipsAreListedAnywhereAndSentInTheFarViewIfTheyCanBeMadeOut) {
    const VolumeId ship = build(world, {{1500, 0, 0}, {1503, 1, 19}}, "oak_planks").record.id;
    const VolumeId crate = build(world, {{1500, 0, 40}, {1501, 1, 41}}, "oak_planks").record.id;
    const VolumeId beyond = build(world, {{2300, 0, 0}, {2303, 1, 29}}, "oak_planks").record.id;
    client.charts().want_ships({});
    run(12);
    const auto& ships = client.charts().want_ships({});
    ASSERT_EQ(ships.size(), 2U);
    EXPECT_TRUE(near(ships[0].middle.xyz, {1502, 0, 10}, 1.0));
    EXPECT_NEAR(ships[0].length, 20.0, 0.1);
    EXPECT_NEAR(ships[0].width, 4.0, 0.1);

    const auto& groups = client.replica()->groups();
    EXPECT_TRUE(groups.empty());
    client.set_view_distance(48, true);
    run(6);
    EXPECT_TRUE(groups.contains(ship));
    EXPECT_FALSE(groups.contains(crate) || groups.contains(beyond));
    client.set_view_distance(48, false);
    run(6);
    EXPECT_TRUE(groups.empty());
}

TEST_F(MapData, ALongViewLeavesOutTheFarDepths) {
    const auto is_sent = [](SectionPos pos) { return is_streamed_to({}, pos, 512); };
    // Sections from y = -32 up are drawn to the end, and their meshes need the layer under them.
    EXPECT_TRUE(is_sent({16, -2, 0}) && is_sent({9, -3, 0}) && is_streamed_to({0, -2, 0}, {16, -3, 0}, 512));
    EXPECT_FALSE(is_sent({12, -3, 0}) || is_sent({8, -4, 0}));
    EXPECT_TRUE(is_sent({6, -4, 0}) && is_sent({0, -7, 0}));
    // In the underworld, a view of 256 blocks is whole.
    const SectionPos below{0, -6, 0};
    for (const Int3 offset : streamed_offsets(256)) {
        ASSERT_EQ(is_streamed_to(below, below + offset, 256), is_in_world(below + offset));
    }
}

TEST_F(MapData, WhateverHasAHelmIsListedHoweverSmallOrFarAndAFelledTreeIsNot) {
    fill(world, {{900, 0, 0}, {901, 0, 0}}, "oak_planks");
    fill(world, CellBox::at({900, 1, 0}), "helm");
    ok(assemble(world, CellBox{{900, 0, 0}, {901, 1, 0}}, {}));
    fill(world, {{20, 0, -20}, {39, 0, -20}}, "oak_log");
    ok(assemble(world, CellBox{{20, 0, -20}, {39, 0, -20}}, {.kind = "tree"}));
    const auto listed = [&] {
        client.charts().want_ships({});
        run(12);
        return client.charts().want_ships({});
    };
    ASSERT_EQ(listed().size(), 1U);
    EXPECT_NEAR(listed()[0].middle.xyz.x, 901.0, 0.5);

    for (int crate = 0; crate < 260; ++crate) {
        const Cell corner{crate % 16 * 5, 0, 10 + crate / 16 * 5};
        build(world, {corner, corner + Int3(3, 0, 3)}, "oak_planks");
    }
    const auto crowded = listed();
    EXPECT_EQ(crowded.size(), 257U);
    EXPECT_EQ(std::ranges::count_if(crowded, [](const auto& ship) { return ship.middle.xyz.x > 800.0; }), 1);
}

TEST_F(LandMapData, ASketchIsCloseToTheRealLand) {
    int close = 0;
    int wet = 0;
    int agreed = 0;
    const ChartKey key{5, 0, -1};
    const Chart chart = fetch(key);
    for (int index = 0; index < Chart::sample_count; ++index) {
        const Surface real = world.generator->surface(key.sampled(index).x, key.sampled(index).z);
        const int over = chart.height[index] - std::max(real.ground, sea_level);
        close += over >= -3 && over <= 24 ? 1 : 0;
        wet += real.flooded ? 1 : 0;
        // Ice hides the water under it.
        agreed += real.flooded == (chart.depth[index] > 0) || (real.flooded && chart.height[index] == 0) ? 1 : 0;
    }
    EXPECT_GT(wet, 20);
    EXPECT_LT(wet, 1000);
    EXPECT_GT(close, 990);
    EXPECT_GT(agreed, 1000);
}

TEST(FarLand, APillarHasATopAndFourWallsAndTheSeaIsAStripForEachRow) {
    Chart chart;
    chart.depth.fill(9);
    EXPECT_EQ(mesh_chart({4, 0, 0}, chart).vertices.size(), 4U * 32);
    chart.height[5 + 7 * 32] = 12;
    chart.depth[5 + 7 * 32] = 0;
    const FarMesh mesh = mesh_chart({4, 0, 0}, chart);
    EXPECT_EQ(mesh.vertices.size(), 4U * (34 + 4));
    CellBox raised;
    for (const FarVertex& vertex : mesh.vertices) {
        if (vertex.kind != FarVertex::water) {
            raised = raised.joined(CellBox::at({vertex.position[0], vertex.position[1], vertex.position[2]}));
        }
    }
    EXPECT_EQ(raised, (CellBox{{80, 0, 112}, {96, 12, 128}}));
}

}  // namespace unmoor::test

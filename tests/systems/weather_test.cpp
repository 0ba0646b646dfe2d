#include "systems/weather/weather.hpp"
#include "server/event_queue.hpp"
#include "support/hulls.hpp"
#include "support/trials.hpp"
#include "systems/hulls/pouring.hpp"
#include "systems/weather/settling.hpp"
#include "world/assemble.hpp"
#include "world/players.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {

TEST(Weather, ItIsMostlyClearAndAThirdOfTheWetSpellsAreStorms) {
    const auto world = make_world("void");
    std::array<int, 3> spells{};
    for (int spell = 0; spell < 1200; ++spell) {
        const Weather now = weather_of(*world);
        ++spells[raw(now)];
        step(*world, 1);
        const u32 length = world->get<WeatherState>().ticks_left + 1;
        EXPECT_TRUE(now == Weather::clear ? length >= 12'000 && length <= 72'000 : length >= 4800 && length <= 14'400)
            << length;
        world->get<WeatherState>().ticks_left = 1;
        step(*world, 1);
    }
    EXPECT_EQ(spells[0], 600);
    EXPECT_TRUE(has_chance(spells[2], 600, 1.0 / 3));

    world->record.rules.set(rule::weather_cycle, 0);
    set_weather(*world, Weather::rain, 5);
    step(*world, 20);
    EXPECT_EQ(weather_of(*world), Weather::rain);
}

TEST(Weather, ATopThatIsOverHalfABlockHigherShelters) {
    const auto world = make_world("flat");
    Group& roof = hover(*world, {{0, 5, 0}, {3, 5, 3}}, "oak_slab");
    fill(*world, CellBox::at({8, 200, 0}), "glass");
    EXPECT_FALSE(is_raining_at(*world, {6, 0, 1}));
    set_weather(*world, Weather::rain);
    EXPECT_TRUE(is_raining_at(*world, {6, 0, 1}));
    EXPECT_FALSE(is_raining_at(*world, {6, -3, 1}));
    EXPECT_FALSE(is_raining_at(*world, {8.5, 0, 0.5}));
    EXPECT_FALSE(is_raining_at(*world, {1, 4.9, 1}));
    EXPECT_TRUE(is_raining_at(*world, {1, 5.1, 1}));

    drive(*world, roof, Velocity{{5, 0, 0}});
    step(*world, 20);
    EXPECT_TRUE(is_raining_at(*world, {1, 0, 1}));
    EXPECT_FALSE(is_raining_at(*world, {6, 0, 1}));
}

TEST(Weather, RainReachesTheFloorOfAnOpenBoatBelowTheWaterline) {
    const auto world = make_world("ocean");
    set_weather(*world, Weather::rain);
    const Group& boat = tub(*world, {{0, -3, 0}, {7, 1, 7}}, "oak_planks");
    step(*world, 1);
    const Cover cover = cover_over(*world, {4.2, -20, 4.2}).value_or(Cover());
    EXPECT_EQ(cover.volume, boat.record.id);
    EXPECT_NEAR(cover.height, -2.0, 0.1);
    EXPECT_NEAR(cover_over(*world, {14.2, -20, 4.2}).value_or(Cover()).height, sea_surface, 1e-6);
}

TEST(Weather, SnowIceAndCauldronsSkipWhatAGroupCovers) {
    for (const std::string_view biome : {"tundra", "forest", "desert"}) {
        const auto world = make_world("terrain");
        const Cell at = sky_over_biome(*world, biome);
        // Rows of stone, of cauldrons and of water, each half under a group.
        const auto row = [&](int z, int half, int y) {
            return CellBox{at + Int3(half * 8 - 8, y, z), at + Int3(half * 8 - 1, y, z)};
        };
        fill(*world, {at + Int3(-9, -1, -1), at + Int3(8, 0, 5)}, "stone");
        for (const int half : {0, 1}) {
            fill(*world, row(2, half, 1), "cauldron");
            fill(*world, row(4, half, 0), "air");
            ok(set_fluid(*world, VolumeId::world, row(4, half, 0), content().full_fluid("water_source")));
        }
        const Group& roof = hover(*world, {at + Int3(0, 9, -1), at + Int3(8, 9, 5)}, "cauldron");
        set_weather(*world, Weather::rain);
        for (const ColumnPos pos : world->columns.positions()) ASSERT_LT(std::abs(cells_of(pos).min.x - at.x), 100);
        for (int tick = 0; tick < 40'000; ++tick) {
            ++world->record.tick;
            settle_precipitation(*world);
        }
        const auto is_filled = [](StateId state) { return content().property(state, "level") != "0"; };
        const auto filled = [&](const Volume& volume, const CellBox& box) {
            return std::ranges::count_if(volume.copy(box, CellBlock::Layers::blocks).states, is_filled);
        };
        EXPECT_EQ(count_blocks(world->terrain, row(0, 0, 1), "snow"), biome == "tundra" ? 8 : 0) << biome;
        EXPECT_EQ(count_blocks(world->terrain, row(4, 0, 0), "ice"), biome == "tundra" ? 8 : 0) << biome;
        EXPECT_EQ(filled(world->terrain, row(2, 0, 1)) >= 7, biome != "desert") << biome;
        EXPECT_EQ(filled(roof.grid, roof.grid.bounds()) >= 55, biome != "desert") << biome;
        EXPECT_EQ(count_blocks(world->terrain, row(0, 1, 1), "snow") +
                      count_blocks(world->terrain, row(4, 1, 0), "ice") + filled(world->terrain, row(2, 1, 1)),
                  0);
    }
}

TEST(Weather, LightningStrikesNearAPlayerOnceIn500TicksOfAStormOnly) {
    const auto world = make_world("flat");
    world->record.rules.set(rule::weather_cycle, 0);
    Actor& player = *ok(enroll_player(*world, "ann"));
    ok(connect_player(*world, player, 32));
    queue_events(*world);
    player.record.mode = GameMode::creative;
    ok(load_terrain(*world, CellBox::at({}).grown(40)));
    for (const Weather weather : {Weather::rain, Weather::storm}) {
        set_weather(*world, weather);
        for (int tick = 0; tick < 100'000; ++tick) {
            ++world->record.tick;
            for (const Registry::Step& part : world->registry.steps[raw(Phase::begin)]) {
                const std::string_view name = part.zone->name;
                if (name == "tick_weather" || name == "brew_lightning") part.run(*world);
            }
        }
        const auto is_bolt = [](const Event& event) {
            const auto* made = std::get_if<EffectMade>(&event);
            return made && made->effect.visual == EffectVisual::bolt && made->at.xyz.y == 0.0;
        };
        EXPECT_TRUE(has_chance(std::ranges::count_if(queued_events(*world), is_bolt), 100'000,
                               weather == Weather::storm ? 0.002 : 0.0));
    }
}

TEST(Weather, RainFallsThroughAGroupThatEntitiesPassThrough) {
    const auto world = make_world("flat");
    set_weather(*world, Weather::rain);
    for (const bool solid : {false, true}) {
        fill(*world, {{0, 5, 0}, {3, 5, 3}}, "stone");
        ok(assemble(*world, {{0, 5, 0}, {3, 5, 3}}, {.kind = "physics_block", .flags = {.collision = solid}}));
        EXPECT_EQ(is_raining_at(*world, {1, 0, 1}), !solid);
    }
}

}  // namespace unmoor::test

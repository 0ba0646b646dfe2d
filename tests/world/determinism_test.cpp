#include "support/worlds.hpp"
#include "systems/blasts/explosion.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/groups.hpp"
#include "world/hash.hpp"
#include "world/players.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

/// A pile of 150 blocks falls on a coast, while the ground is edited.
u64 busy_hash(int threads, int nudge = 0) {
    const auto world = make_world("terrain", {.threads = threads});
    for (int i = 0; i < 150; ++i) {
        const Cell cell{40 + i % 5 * 2 + i / 25 % 2, 40 + i / 25 * 2, -40 + i / 5 % 5 * 2};
        Group& group = build(*world, {cell, cell + Int3(i % 2, 0, 0)}, i % 3 == 0 ? "stone" : "oak_planks");
        set_velocity(*world, group, {{0, 0, i == 0 ? nudge : 0}, {0.3 * (i % 7), 0, 0.2 * (i % 4)}});
    }
    step(*world, 80);
    fill(*world, {{42, -8, -38}, {46, 20, -34}}, "air");
    fill(*world, CellBox::at({44, -8, -36}), "glowstone");
    step(*world, 120);
    EXPECT_LT(world->groups.begin()->second.center().xyz.y, 38.0);
    return hash_world(*world);
}

}  // namespace

TEST(Determinism, TheHashIsTheSameWithOneThreadAndWithMore) {
    const u64 alone = busy_hash(1);
    EXPECT_EQ(busy_hash(2), alone);
    EXPECT_EQ(busy_hash(5), alone);
    EXPECT_NE(busy_hash(1, 1), alone);
}

TEST(Determinism, CreaturesAndBlockTicksRepeatToo) {
    const auto night_hash = [](int threads) {
        const auto world = make_world("terrain", {.threads = threads});
        Actor& player = *ok(enroll_player(*world, "ann"));
        ok(connect_player(*world, player, 64));
        world->record.day_tick = 0;
        world->record.rules.set(rule::random_tick_speed, 300);
        const Cell at = cell_of(position_of(*world, player));
        ok(load_terrain(*world, CellBox::at(at).grown(70)));
        fill(*world, {at + Int3(4, 8, 4), at + Int3(7, 10, 7)}, "sand");
        fill(*world, {at + Int3(-7, 8, 4), at + Int3(-4, 10, 7)}, "copper_block");
        step(*world, 300);
        EXPECT_GT(world->entities.size(), 5U);
        return hash_world(*world);
    };
    EXPECT_EQ(night_hash(1), night_hash(3));
}

TEST(Determinism, FireBlastsAndCollapseRepeatToo) {
    const auto havoc_hash = [](int threads) {
        const auto world = make_world("flat", {.threads = threads});
        set_weather(*world, Weather::storm);
        fill(*world, {{0, 0, 0}, {29, 19, 19}}, "oak_planks");
        for (const int floor : {0, 5, 10, 15}) fill(*world, {{1, floor, 1}, {28, floor + 3, 18}}, "air");
        fill(*world, {{20, 0, 0}, {29, 0, 0}}, "tnt");
        ok(assemble(*world, {{0, 0, 0}, {29, 19, 19}}, {}));
        ok(explode(*world, {{19, 1, 1}, 5.0, true}));
        step(*world, 200);
        EXPECT_GT(world->groups.size(), 20U);
        return hash_world(*world);
    };
    EXPECT_EQ(havoc_hash(1), havoc_hash(4));
}

TEST(Determinism, TheHashSeesBlocksFluidAndTime) {
    const auto world = make_world("flat");
    ok(load_terrain(*world, CellBox::at({})));
    std::set<u64> hashes{hash_world(*world)};
    fill(*world, CellBox::at({5, 5, 5}), "oak_slab");
    hashes.insert(hash_world(*world));
    fill(*world, CellBox::at({5, 5, 5}), "oak_slab[waterlogged=true]");
    hashes.insert(hash_world(*world));
    step(*world, 1);
    hashes.insert(hash_world(*world));
    EXPECT_EQ(hashes.size(), 4U);
}

}  // namespace unmoor::test

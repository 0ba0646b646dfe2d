#include "net/loopback.hpp"
#include "support/basics.hpp"
#include "support/party.hpp"
#include "systems/claims/claiming.hpp"
#include "systems/claims/state.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/menus/slots.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

/// Ann has the land from -4 to 4, and Bob stands just east of it.
class Claims : public testing::Test, public Party {
protected:
    Claims() : Party("flat") {
        world.record.rules.set(rule::mob_spawning, 0);
        world.record.rules.set(rule::weather_cycle, 0);
        EXPECT_TRUE(mentions(say(ann, "/claim 4"), "x -4 to 4, z -4 to 4"));
        for (const char* name : {"ann", "bob"}) set_mode(player(name), GameMode::creative);
    }
    i64 count(const CellBox& box, std::string_view name) {
        return std::ranges::count(world.terrain.copy(box, CellBlock::Layers::blocks).states, block(name).state);
    }
    bool digs(Guest& guest, VolumeId volume, Cell cell) {
        guest.client.send(protocol::Dig{volume, cell, true});
        run(2);
        return world.find_volume(volume)->block(cell) == StateId::air;
    }
    /// Of planks, resting on the ground, and Ann's.
    Group& claimed_barge(const CellBox& box) {
        Group& barge = build(world, box, "oak_planks");
        place_actor(world, player("ann"), {barge.record.id, GridPos(0.5, box.size().y, 0.5)});
        run(5);
        EXPECT_TRUE(mentions(say(ann, "/claim ship"), "is yours"));
        place_actor(world, player("ann"), {VolumeId::world, GridPos(0.5, 0, 0.5)});
        return barge;
    }
    void ram(const std::string& thrower, Cell from, Vec3 velocity) {
        Group& ram = build(world, {from, from + Int3(1)}, "iron_block");
        ram.holder = thrower;
        ram.held_at = world.record.tick;
        set_velocity(world, ram, {velocity});
        run(30);
    }

    Guest& ann = join_at("ann", {0.5, 0, 0.5});
    Guest& bob = join_at("bob", {6.5, 0, 0.5});
};

}  // namespace

TEST_F(Claims, OthersCannotDigBuildOrOpenUntilItIsShared) {
    fill(world, CellBox::at({4, 0, 2}), "chest");
    const auto meddles = [&] {
        use("bob", bob, {4.5, 0, 0.5}, "bricks");
        use("bob", bob, {5, 0.5, 2.5}, "");
        return std::tuple(count({{4, 0, 0}, {4, 0, 0}}, "bricks"), bob.client.menu().kind,
                          digs(bob, VolumeId::world, {4, -1, -1}));
    };
    EXPECT_EQ(meddles(), std::tuple(0, screen::inventory, false));
    EXPECT_TRUE(mentions(heard(bob), "that is ann's"));
    EXPECT_TRUE(digs(bob, VolumeId::world, {5, -1, -1}));
    EXPECT_TRUE(digs(ann, VolumeId::world, {3, -1, -1}));
    EXPECT_TRUE(mentions(say(ann, "/share bob"), "bob shares"));
    EXPECT_EQ(meddles(), std::tuple(1, screen::storage, true));
    say(ann, "/unshare bob");
    EXPECT_EQ(bob.client.menu().kind, screen::inventory);
    EXPECT_FALSE(digs(bob, VolumeId::world, {4, -1, -2}));
    ok(console("op bob"));
    EXPECT_TRUE(digs(bob, VolumeId::world, {4, -1, -2}));
}

TEST_F(Claims, AChestIsSwappedWithAndGatheredFromOnlyWhileItIsShared) {
    fill(world, CellBox::at({4, 0, 2}), "chest");
    const ItemId diamond = *content().find_item("diamond");
    Site chest(world, VolumeId::world, {4, 0, 2});
    ok(add_to_block(chest, diamond, 130));
    say(ann, "/share bob");
    use("bob", bob, {5, 0.5, 2.5}, "");
    Inventory& his = player("bob").record.inventory;
    const auto helps_himself = [&](u8 slot) {
        his.slots = {};
        his.cursor = {diamond, 63};
        bob.client.send(SlotGesture{SlotGesture::Kind::swap, {{SlotArea::block, slot}, {SlotArea::carried, 0}}});
        bob.client.send(SlotGesture{SlotGesture::Kind::gather, {}});
        bob.client.send(SlotGesture{SlotGesture::Kind::spread_singly, {{SlotArea::block, 9}}});
        run(2);
        const std::vector<ItemStack> slots = chest.data().slots;
        return std::tuple(slots[0].count, slots[1].count, slots[2].count, slots[9].count);
    };
    EXPECT_EQ(helps_himself(0), std::tuple(0, 64, 1, 1));
    say(ann, "/unshare bob");
    EXPECT_EQ(helps_himself(1), std::tuple(0, 64, 1, 1));
}

TEST_F(Claims, LandCannotBeTakenTwiceOrWithoutLimit) {
    EXPECT_TRUE(mentions(say(bob, "/claim 2"), "ann's already"));
    place_actor(world, player("bob"), {VolumeId::world, GridPos(4, 0, 0)});
    EXPECT_TRUE(mentions(say(bob, "/unclaim"), "that is ann's"));
    place_actor(world, player("bob"), {VolumeId::world, GridPos(200, 0, 0)});
    EXPECT_TRUE(mentions(say(bob, "/claim 64"), "16641 square metres, and may have 16384"));
    EXPECT_TRUE(mentions(say(bob, "/claim 63"), "is yours"));
    say(ann, "/unclaim");
    ASSERT_EQ(world.get<unmoor::Claims>().land.size(), 1U);
    EXPECT_EQ(world.get<unmoor::Claims>().land[0].owner, "bob");
}

TEST_F(Claims, AnothersFireStopsAtTheBorder) {
    fill(world, {{1, 0, 2}, {8, 2, 4}}, "white_wool");
    use("bob", bob, {6.5, 1.5, 2}, "flint_and_steel");
    run(2400);
    EXPECT_LT(count({{5, 0, 2}, {8, 2, 4}}, "white_wool"), 12);
    EXPECT_EQ(count({{1, 0, 2}, {4, 2, 4}}, "white_wool"), 36);
    use("ann", ann, {1.5, 1.5, 2}, "flint_and_steel");
    run(1200);
    EXPECT_LT(count({{1, 0, 2}, {4, 2, 4}}, "white_wool"), 36);
}

TEST_F(Claims, AnothersTntBreaksNothingThatIsClaimedAndSetsOffNoneThere) {
    const Group& barge = claimed_barge({{6, 0, -4}, {8, 0, -3}});
    fill(world, CellBox::at({5, 0, -1}), "tnt");
    fill(world, CellBox::at({4, 0, -2}), "tnt");
    use("bob", bob, {5.9, 0.5, 0}, "flint_and_steel");
    run(130);
    EXPECT_LT(count({{5, -1, -4}, {9, -1, 4}}, "stone"), 45);
    EXPECT_EQ(count({{-4, -1, -4}, {4, -1, 4}}, "stone"), 81);
    EXPECT_EQ(barge.grid.block_count(), 6);
    ASSERT_EQ(world.terrain.block({4, 0, -2}), block("tnt").state);
    place_actor(world, player("ann"), {VolumeId::world, GridPos(2.5, 0, -1.5)});
    run(5);
    use("ann", ann, {4, 0.5, -1.5}, "flint_and_steel");
    run(90);
    EXPECT_LT(count({{-4, -1, -4}, {4, -1, 4}}, "stone"), 81);
}

TEST_F(Claims, LavaStaysOutAndLightsNothing) {
    const Group& barge = claimed_barge({{6, 0, -4}, {8, 0, -4}});
    fill(world, {{4, 0, -4}, {4, 1, -3}}, "oak_planks");
    use("bob", bob, {4.5, 0, -1.5}, "lava_bucket");
    use("bob", bob, {5.5, 0, -1.5}, "lava_bucket");
    run(1500);
    EXPECT_NE(world.terrain.fluid({7, 0, -2}), Fluid());
    for (const Cell cell : CellBox{{0, 0, -4}, {4, 0, 4}}) ASSERT_EQ(world.terrain.fluid(cell), Fluid());
    EXPECT_EQ(count({{4, 0, -4}, {4, 1, -3}}, "oak_planks"), 4);
    EXPECT_EQ(barge.grid.block_count(), 3);
}

TEST_F(Claims, AnothersRamHolesNeitherAWallNorAShip) {
    const CellBox wall{{4, 0, -4}, {4, 4, -1}};
    fill(world, wall, "stone");
    const Group& barge = claimed_barge({{20, 0, 20}, {21, 4, 26}});
    ram("bob", {7, 1, -3}, {-20, 0, 0});
    ram("bob", {25, 1, 22}, {-20, 0, 0});
    EXPECT_EQ(count(wall, "stone"), 20);
    EXPECT_EQ(barge.grid.block_count(), 70);
    ram("ann", {0, 1, -3}, {20, 0, 0});
    EXPECT_LT(count(wall, "stone"), 20);
}

TEST_F(Claims, AShipIsKeptWhereverItIsAndSoAreItsPieces) {
    const VolumeId id = claimed_barge({{6, 0, 2}, {10, 0, 2}}).record.id;
    EXPECT_FALSE(digs(bob, id, {1, 0, 0}));
    place_actor(world, player("bob"), {id, GridPos(0.5, 1, 0.5)});
    EXPECT_TRUE(mentions(say(bob, "/claim ship"), "that is ann's"));
    ok(fill_cells(world, id, CellBox::at({2, 0, 0}), {}));
    ASSERT_EQ(world.groups.size(), 2U);
    for (const auto& [each, group] : world.groups) EXPECT_FALSE(digs(bob, each, group.grid.bounds().min));
}

TEST_F(Claims, AHelmTakesNothingOfAnothersAndOnlySoManyGroups) {
    const auto assembles = [&](Cell helm) {
        fill(world, CellBox::at(helm), "helm");
        use("bob", bob, in_world(center_of(helm)), "");
        bob.client.send(protocol::AtHelm{HelmOrder::assemble_as_built});
        run(3);
        return heard(bob);
    };
    fill(world, {{4, 0, 2}, {5, 0, 2}}, "oak_planks");
    EXPECT_TRUE(mentions(assembles({6, 0, 2}), "that is ann's"));
    world.record.rules.set(rule::max_groups_per_player, 1);
    EXPECT_TRUE(mentions(assembles({8, 0, 0}), "Assembled 1 block"));
    EXPECT_TRUE(mentions(assembles({6, 0, -2}), "you have 1 builds already"));
    world.record.rules.set(rule::max_groups_per_player, 5);
    world.record.rules.set(rule::max_awake_groups, 1);
    EXPECT_TRUE(mentions(assembles({6, 0, -2}), "moving already"));
    run(100);
    EXPECT_TRUE(mentions(assembles({6, 0, -2}), "Assembled"));
}

TEST_F(Claims, TheOwnersOwnGroupsCannotBeTurnedAgainstThem) {
    fill(world, {{3, 0, 2}, {3, 3, 4}}, "oak_planks");
    const Group& barge = claimed_barge({{6, 0, 2}, {8, 1, 4}});
    ram("bob", {13, 0, 3}, {-28, 0, 0});
    run(40);
    EXPECT_NEAR(barge.center().xyz.x, 7.5, 0.1);
    EXPECT_EQ(count({{3, 0, 2}, {3, 3, 4}}, "oak_planks"), 12);
    EXPECT_EQ(barge.grid.block_count(), 18);

    fill(world, {{2, 0, -4}, {4, 2, -2}}, "white_wool");
    Group& bale = build(world, {{5, 0, -4}, {7, 2, -2}}, "white_wool");
    const VolumeId id = bale.record.id;
    bale.record.ownership.owner = "ann";
    use("bob", bob, {6.5, 1.5, -1}, "flint_and_steel");
    run(2400);
    EXPECT_TRUE(!world.find_group(id) || world.find_group(id)->grid.block_count() < 20);
    EXPECT_EQ(count({{2, 0, -4}, {4, 2, -2}}, "white_wool"), 27);
}

TEST_F(Claims, WhatIsCutOffFromOutsideStaysWhereItIsUnlessItsOwnerDidIt) {
    for (const int z : {-2, 2}) {
        fill(world, {{5, 0, z}, {5, 1, z}}, "oak_planks");
        fill(world, {{2, 1, z}, {4, 1, z}}, "oak_planks");
    }
    ASSERT_TRUE(digs(bob, VolumeId::world, {5, 0, 2}));
    EXPECT_TRUE(world.groups.empty());
    ASSERT_TRUE(digs(ann, VolumeId::world, {5, 0, -2}));
    run(40);
    ASSERT_EQ(world.groups.size(), 1U);
    EXPECT_FALSE(digs(bob, world.groups.begin()->first, {2, 0, 0}));
}

TEST_F(Claims, OnADedicatedServerOnlyOperatorsChangeOrClaimTheSpawn) {
    ok(console("spawnpoint 30 0 0"));
    world.get<unmoor::Claims>().protects_spawn = true;
    place_actor(world, player("bob"), {VolumeId::world, GridPos(47.5, 0, 0.5)});
    run(5);
    EXPECT_FALSE(digs(bob, VolumeId::world, {46, -1, 0}));
    EXPECT_TRUE(mentions(heard(bob), "the spawn is protected"));
    EXPECT_TRUE(digs(bob, VolumeId::world, {47, -1, 2}));
    EXPECT_TRUE(mentions(say(bob, "/claim 2"), "the spawn's"));
    fill(world, CellBox::at({45, 0, 2}), "chest");
    use("bob", bob, {45.9, 0.5, 2.5}, "");
    EXPECT_EQ(bob.client.menu().kind, screen::storage);
    use("bob", bob, {47.5, 0, -2.5}, "water_bucket");
    run(60);
    EXPECT_TRUE(world.terrain.fluid({48, 0, -3}));
    EXPECT_FALSE(world.terrain.fluid({46, 0, -3}));
    ok(console("op bob"));
    EXPECT_TRUE(digs(bob, VolumeId::world, {46, -1, 0}));
}

TEST_F(Claims, AShipCannotBeBulldozedByAnotherNorPinnedByWhatIsDroppedIntoIt) {
    fill(world, {{10, -1, 10}, {80, -1, 40}}, "ice");
    Group& hers = claimed_barge({{40, 0, 20}, {46, 2, 26}});
    ok(fill_cells(world, hers.record.id, {{1, 1, 1}, {5, 2, 5}}, {}));
    Group& his = build(world, {{30, 0, 19}, {37, 3, 27}}, "iron_block");
    note_assembled(world, player("bob"), his);
    const double start = hers.center().xyz.x;
    for (int tick = 0; tick < 60; ++tick) {
        set_velocity(world, his, {{3, 0, 0}});
        run(1);
    }
    EXPECT_NEAR(his.grid.world_bounds().max.xyz.x, 40.0, 0.3);
    EXPECT_NEAR(hers.center().xyz.x, start, 0.1);

    Group& pebble = build(world, CellBox::at({44, 6, 23}), "stone");
    note_assembled(world, player("bob"), pebble);
    run(40);
    for (int tick = 0; tick < 80; ++tick) {
        set_velocity(world, hers, {{3, 0, 0}});
        run(1);
    }
    EXPECT_GT(hers.center().xyz.x, start + 10.0);
}

TEST_F(Claims, ARopeThatAStrangerTiedBeforehandComesOffWhenAShipIsClaimed) {
    const Group& tug = build(world, CellBox::at({6, 0, 8}), "stone");
    note_assembled(world, player("bob"), world.groups.at(tug.record.id));
    Group& barge = build(world, {{6, 0, 2}, {8, 0, 2}}, "oak_planks");
    ok(add_joint(world, {.ends = {joint_end(world, tug.record.id, tug.center()),
                                  joint_end(world, barge.record.id, barge.center())},
                         .settings = {physics::JointKind::rope}}));
    note_assembled(world, player("ann"), barge);
    EXPECT_TRUE(world.joints.all.empty());
}

TEST(Invitations, AGuestSharesTheHostsClaimsUntilTheHostSaysOtherwise) {
    Party party("flat");
    auto [near_end, far_end] = net::make_loopback({});
    party.server.accept(std::move(far_end), true);
    Party::Guest& host =
        party.guests.emplace_back(std::make_shared<Party::Wire>(), Client(std::move(near_end), "host", 48));
    party.run(10);
    party.leave(party.join("guest"));
    EXPECT_EQ(party.world.get<unmoor::Claims>().trusts, (std::vector<Trust>{{"host", "guest"}}));
    party.say(host, "/unshare guest");
    party.join("guest");
    EXPECT_TRUE(party.world.get<unmoor::Claims>().trusts.empty());
}

TEST_F(Claims, AnyoneMayBeAPassengerAndNobodyIsUnseatedByTheLandBelow) {
    Group& barge = claimed_barge({{6, 0, 2}, {8, 0, 2}});
    ok(fill_cells(world, barge.record.id, CellBox::at({0, 1, 0}), block("seat")));
    ok(fill_cells(world, barge.record.id, CellBox::at({2, 1, 0}), block("helm")));
    use("bob", bob, {6.5, 1.2, 2.5}, "");
    run(5);
    ASSERT_TRUE(bob.client.seating());
    EXPECT_FALSE(bob.client.is_driving());

    barge.record.ownership.claimed = false;
    use("bob", bob, {8.5, 1.5, 2.5}, "");
    drive(world, barge, Velocity{{-4, 1, 0}});
    run(40);
    EXPECT_LT(barge.center().xyz.x, 1.0);
    EXPECT_TRUE(bob.client.is_driving());
}

TEST_F(Claims, AnothersShipCannotBeSteeredOrLinked) {
    Group& barge = claimed_barge({{6, 0, 2}, {8, 0, 2}});
    ok(fill_cells(world, barge.record.id, CellBox::at({0, 1, 0}), block("helm")));
    use("bob", bob, {6.5, 1.5, 2.5}, "");
    EXPECT_FALSE(bob.client.seating());
    use("bob", bob, {7.5, 0.5, 2}, "link_tool");
    use("bob", bob, {7.5, 0, 0.5}, "link_tool");
    EXPECT_TRUE(world.joints.all.empty());
    say(ann, "/share bob");
    use("bob", bob, {7.5, 0.5, 2}, "link_tool");
    EXPECT_EQ(world.joints.all.size(), 1U);
    use("bob", bob, {6.5, 1.5, 2.5}, "");
    EXPECT_TRUE(bob.client.is_driving());
    say(ann, "/unshare bob");
    EXPECT_FALSE(bob.client.seating());
}

TEST(Caps, CreaturesStopSpawningAtTheWorldsLimit) {
    const auto creatures_with = [](int limit) {
        Party party("flat");
        party.world.record.rules.set(rule::mob_spawning, 1);
        party.world.record.rules.set(rule::max_creatures, limit);
        ok(party.console("time night"));
        for (const int x : {0, 500}) {
            party.join_at(text("p{}", x), {1.0 * x, 0, 0});
            set_mode(party.player(text("p{}", x)), GameMode::creative);
        }
        party.run(400);
        return party.world.entities.size();
    };
    EXPECT_GT(creatures_with(600), 5U);
    EXPECT_EQ(creatures_with(5), 5U);
}

}  // namespace unmoor::test

// Islands leave memory with their terrain, and come back whole.
#include "world/islands.hpp"

#include <csignal>
#include "base/user_files.hpp"
#include "damaging.hpp"
#include "store/saved_file.hpp"
#include "store/upkeep.hpp"
#include "store/world_file.hpp"
#include "support/party.hpp"
#include "support/process.hpp"
#include "support/worlds.hpp"
#include "systems/claims/claiming.hpp"
#include "systems/menus/slots.hpp"
#include "world/actors.hpp"
#include "world/dropped_items.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

class Islands : public testing::Test {
protected:
    std::unique_ptr<World> open(std::vector<GroupKind> kinds = {}) const {
        return ok(open_world_folder(folder, shared_content(), {.generator = "flat"},
                                    {.unload = true, .kinds = std::move(kinds)}));
    }
    static VolumeId park(World& world, WorldPos at, const std::string& kind = "build") {
        Grid grid(content());
        grid.fill({{0, 0, 0}, {2, 0, 2}}, block("oak_planks"));
        grid.set({0, 1, 0}, block("chest"));
        const VolumeId id = ok(add_group(world, std::move(grid), {kind, {at}}));
        Site chest(world, id, {0, 1, 0});
        ok(add_to_block(chest, diamond(), 5));
        return id;
    }
    static ItemId diamond() { return content().find_item("diamond").value_or(ItemId()); }

    Scratch scratch;
    fs::path folder = scratch / "world";
};

}  // namespace

TEST_F(Islands, GroupsThatAreJointedOrStackedLeaveAndComeBackTogetherWithTheirRiders) {
    const auto world = open();
    const VolumeId base = park(*world, {0, 0, 0});
    const VolumeId top = park(*world, {1, 1, 1});
    const VolumeId towed = park(*world, {100, 0, 0});
    const VolumeId apart = park(*world, {10, 0, 0});
    const JointId rope = ok(
        add_joint(*world, {.ends = {joint_end(*world, base, {2, 0.5, 0.5}), joint_end(*world, towed, {100, 0.5, 0.5})},
                           .settings = {physics::JointKind::rope, 120.0}}));
    const ActorId item = drop_item(*world, {towed, {2.5, 1, 2.5}}, {diamond(), 3}, Vec3(0.0), 0).record.id;
    step(*world, 99);
    const Pose pose = world->groups.at(top).record.pose;
    step(*world, 400);
    ASSERT_TRUE(world->groups.empty());
    EXPECT_TRUE(world->entities.empty() && world->joints.all.empty());
    EXPECT_EQ(world->space.region_count(), 0U);
    EXPECT_EQ(world->terrain.section_count(), 0U);
    EXPECT_EQ(group_count(*world), 4U);

    ok(load_group(*world, towed));
    EXPECT_TRUE(world->groups.contains(base) && world->groups.contains(top) && world->joints.all.contains(rope));
    EXPECT_FALSE(world->groups.contains(apart));
    EXPECT_EQ(world->groups.at(top).record.pose, pose);
    EXPECT_EQ(world->entities.at(item).record.stack, (ItemStack{diamond(), 3}));
    EXPECT_EQ(world->entities.at(item).record.footing.frame, towed);
}

TEST_F(Islands, LoadingTerrainBringsWhatIsOnItOrTiedToIt) {
    const auto world = open();
    const VolumeId boat = park(*world, {0, 0, 0});
    const VolumeId tied = park(*world, {1000, 0, 0});
    fill(*world, CellBox::at({1150, 0, 0}), "stone");
    ok(add_joint(*world, {.ends = {joint_end(*world, tied, {1002, 0.5, 0.5}),
                                   joint_end(*world, VolumeId::world, {1150, 0.5, 0.5}, {0, 1, 0}, Cell{1150, 0, 0})},
                          .settings = {physics::JointKind::rope, 200.0}}));
    const ActorId item = drop_item(*world, {{}, {-900.5, 0, 0.5}}, {diamond(), 3}, Vec3(0.0), 0).record.id;
    step(*world, 500);
    ASSERT_TRUE(world->groups.empty() && world->entities.empty());
    ok(load_terrain(*world, CellBox::at({1, 300, 1})));
    EXPECT_TRUE(world->groups.contains(boat));
    ok(load_terrain(*world, CellBox::at({-900, 0, 0})));
    EXPECT_TRUE(world->entities.contains(item));
    fill(*world, CellBox::at({1150, 0, 0}), "air");
    EXPECT_TRUE(world->groups.contains(tied));
    EXPECT_TRUE(world->joints.all.empty() && world->stored.joints.empty());
}

TEST_F(Islands, WhatMovesOrHearsOfEveryTickStaysAndIsThereFromTheStart) {
    GroupKind clock("test:clock");
    int ticks = 0;
    clock.on_event = [&](World&, const GroupEvent& event) {
        ticks += event.what == GroupEvent::What::end_of_tick ? 1 : 0;
    };
    GroupKind bell("test:bell");
    std::vector<GroupEvent::What> heard;
    bell.hears_ticks = false;
    bell.on_event = [&](World&, const GroupEvent& event) {
        if (event.what == GroupEvent::What::joined || event.what == GroupEvent::What::left) heard.push_back(event.what);
    };
    auto world = open({clock, bell});
    park(*world, {0, 0, 0}, "test:clock");
    const VolumeId rung = park(*world, {2000, 0, 0}, "test:bell");
    const VolumeId flier = park(*world, {4000, 5, 0});
    drive(*world, world->groups.at(flier), Velocity{{10, 0, 0}});
    step(*world, 500);
    ok(save_now(*world));
    world.reset();
    world = open({clock, bell});
    EXPECT_EQ(world->groups.size(), 2U);
    ok(load_group(*world, rung));
    step(*world, 500);
    EXPECT_FALSE(world->groups.contains(rung));
    EXPECT_EQ(ticks, 1000);
    EXPECT_EQ(heard, std::vector(2, GroupEvent::What::joined));
    EXPECT_NEAR(world->groups.at(flier).record.pose.origin.xyz.x, 4500.0, 2.0);
}

TEST_F(Islands, NothingLeavesWhileItCannotBeSaved) {
    const auto world = open();
    const VolumeId boat = park(*world, {0, 0, 0});
    {
        const FullDisk full;
        step(*world, 500);
        EXPECT_TRUE(world->groups.contains(boat));
    }
    step(*world, 300);
    EXPECT_FALSE(world->groups.contains(boat));
    EXPECT_EQ(ok(load_group(*world, boat))->grid.data({0, 1, 0})->slots[0].count, 5);
}

TEST_F(Islands, ThoseThatAreNotInMemoryCountTowardLimitsHoldTheirBerthsAndShowOnTheMap) {
    Party party(open());
    World& world = party.world;
    world.record.rules.set(rule::max_groups_per_player, 1);
    Actor& bob = *ok(enroll_player(world, "bob"));
    const VolumeId boat = park(world, {5000, 0, 0});
    ok(fill_cells(world, boat, CellBox::at({2, 1, 2}), block("helm")));
    ok(claim_group(world, bob, world.groups.at(boat)));
    Party::Guest& ann = party.join_after("op", "ann");
    party.run(500);
    ASSERT_FALSE(world.groups.contains(boat));
    EXPECT_TRUE(fails_with(check_room_to_assemble(world, bob), "1 builds already"));
    EXPECT_TRUE(mentions(party.say(ann, "/list"), "build 1: 11 blocks"));
    EXPECT_TRUE(world.stored.groups.at(boat).outline.takes_crew);
    EXPECT_FALSE(world.groups.contains(boat));
    EXPECT_TRUE(
        fails_with(claim_land(world, *ok(enroll_player(world, "cid")), {{4998, 0, 0}, {5008, 0, 8}}), "bob's ship"));
}

TEST_F(Islands, ABrickThatIsFoundDamagedOnLoadingComesFromABackup) {
    auto world = open();
    const VolumeId boat = park(*world, {5000, 0, 0});
    const VolumeId wreck = park(*world, {9000, 0, 0});
    Actor& ann = *ok(enroll_player(*world, "ann"));
    step(*world, 99);
    const VolumeId later = park(*world, {7000, 0, 0});
    ok(back_up_world(folder, backups_folder(folder) / backup_name(1000)));
    place_actor(*world, ann, {later, {1.5, 1, 1.5}});
    step(*world, 400);
    ok(save_now(*world));
    world.reset();
    flip_bit(folder, "bricks", text("group_id = {}", raw(boat)));
    flip_bit(folder, "bricks", text("group_id = {}", raw(later)));

    world = open();
    EXPECT_TRUE(world->storage->take_findings().empty());
    EXPECT_EQ(ok(load_group(*world, boat))->grid.block_count(), 10);
    // No backup has this one, so its rider is left where it lay.
    EXPECT_FALSE(ok(load_group(*world, later)));
    EXPECT_TRUE(near(position_of(*world, world->players.at("ann")).xyz, {7001.5, 1, 1.5}, 0.1));
    EXPECT_EQ(world->storage->take_findings().size(), 2U);
    EXPECT_TRUE(ok(load_group(*world, wreck)));
    ok(save_now(*world));
    EXPECT_EQ(world->storage->set_aside_items().size(), 1U);
    world.reset();
    EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
}

TEST_F(Islands, AWorldOfAnOlderFormatOpensWholeWhereTerrainUnloads) {
    for (const char* format : {"format-1", "format-2", "format-3", "format-4", "format-5"}) {
        SCOPED_TRACE(format);
        const auto contents = [&](bool unload) {
            const auto world = ok(open_world_folder(folder, shared_content(), {}, {.unload = unload}));
            std::vector<VolumeId> ids;
            for_each_group(*world, [&](const GroupSummary& group) { ids.push_back(group.id); });
            std::vector<Bytes> all;
            all.reserve(ids.size());
            for (const VolumeId id : ids) {
                all.push_back(tagged_bytes(saved_record(*world, *ok(load_group(*world, id)))));
            }
            for (const auto& [id, joint] : world->joints.all) all.push_back(tagged_bytes(joint.record));
            all.push_back(encoded(u64{world->entities.size() + world->stored.entities.size()}));
            return all;
        };
        fs::remove_all(folder);
        fs::copy(share_folder() / "tests" / "store" / format, folder);
        const std::vector<Bytes> whole = contents(false);
        EXPECT_GT(whole.size(), 1U);
        EXPECT_EQ(contents(true), whole);
        EXPECT_EQ(contents(true), whole);
        EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
    }
}

TEST_F(Islands, AKillWhileTheyLeaveAndComeBackLosesAndDoublesNothing) {
    // Diamonds and a crate go round between boats that are loaded for that, and unloaded in between.
    const std::string scene = scratch
                                  .write("scene.lua", R"(
        local world = unmoor.open{generator = "flat", path = arg[1], unload = true}
        local function chest(id) return world:group(id):inventory{0, 1, 0} end
        if #world:groups() == 0 then
          for id = 1, 12 do
            local boat = world:spawn_group({{{0, 0, 0}, "oak_planks"}, {{1, 0, 0}, "oak_planks"}, {{0, 1, 0}, "chest"}}, {at = {id * 900, 0, 0}})
            chest(id):add("diamond", 20)
            world:link(boat, nil, {kind = "rope", length = 9, to = {id * 900, 0, 3}})
            world:spawn("item", {id * 900 + 1.5, 1, 0.5}, nil, {item = "stick"})
          end
          world:rule("item_lifetime", 1000000000)
          world.data.crate = world:spawn_group({{{0, 0, 0}, "bricks"}}):id()
          world:save()
        end
        if arg[2] == "report" then
          local diamonds = 0
          for id = 1, 12 do diamonds = diamonds + chest(id):count("diamond") end
          for id = 1, 12 do world:load({id * 900, 0, 0}, {id * 900 + 1, 0, 0}) end
          return print(diamonds, #world:groups(), #world:joints(), #world:entities("item"), world:group(world.data.crate) ~= nil)
        end
        math.randomseed(math.tointeger(arg[2]))
        for round = 1, math.huge do
          local from, to = math.random(12), math.random(12)
          if chest(from):count("diamond") > 0 then chest(from):take("diamond") chest(to):add("diamond") end
          world:group(world.data.crate):remove()
          world.data.crate = world:spawn_group({{{0, 0, 0}, "bricks"}}, {at = {to * 900, 0, 2}}):id()
          world:step(math.random(150))
          if round == 5 then io.stderr:write("ready\n") end
        end)")
                                  .string();
    for (int run = 0; run < 8; ++run) {
        Process running({server_program(), "sim", scene, "--", folder.string(), text("{}", run)});
        ASSERT_TRUE(eventually([&] { return mentions(running.err(), "ready") || !running.running(); }));
        // Each run is ended at another point of its rounds.
        std::this_thread::sleep_for(std::chrono::milliseconds(7 * run));
        ASSERT_EQ(running.stop(SIGKILL), 128 + SIGKILL) << running.err();
        Process report({server_program(), "sim", scene, "--", folder.string(), "report"});
        ASSERT_EQ(report.wait(), 0) << report.err();
        EXPECT_EQ(report.out(), "240\t13\t12\t12\ttrue\n");
    }
    EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
}

}  // namespace unmoor::test

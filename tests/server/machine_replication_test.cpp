#include "support/basics.hpp"
#include "support/party.hpp"
#include "systems/machines/spans.hpp"
#include "systems/vehicles/designs.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/hash.hpp"
#include "world/joints.hpp"
#include "world/world.hpp"

namespace unmoor::test {

TEST(MachineReplication, AClientsJointsFollowTheServersThroughSplitsAndTravel) {
    Party party("void");
    World& world = party.world;
    fill(world, CellBox::at({0, -1, 0}), "stone");
    const Party::Guest& ann = party.join_at("ann", {0.5, 0, 0.5});
    const VolumeId beam = build(world, {{3, 0, 0}, {9, 0, 0}}, "oak_planks").record.id;
    const WorldPos pivot(3.5, 0.5, 0.5);
    const JointId weld =
        ok(add_joint(world, {.ends = {joint_end(world, beam, pivot), joint_end(world, VolumeId::world, pivot)},
                             .settings = {physics::JointKind::weld}}));
    const auto& seen = ann.client.replica()->joints();
    party.run(2);
    EXPECT_EQ(seen.at(weld).volumes[0], beam);
    ok(fill_cells(world, beam, CellBox::at({1, 0, 0}), {}));
    party.run(2);
    EXPECT_EQ(seen.at(weld).volumes[0], VolumeId{2});
    for (const double x : {900.0, 0.5}) {
        place_actor(world, party.player("ann"), {VolumeId::world, GridPos(x, 0, 0.5)});
        party.run(3);
        EXPECT_EQ(seen.size(), x < 1.0 ? 1U : 0U);
    }
    remove_joint(world, weld);
    party.run(2);
    EXPECT_TRUE(seen.empty());
}

TEST(MachineReplication, OthersSeeADriverSitAndTheWheelsRollAndSteer) {
    Party party("flat");
    const VolumeId car = ok(spawn_design(party.world, "car", {0.5, 0, 0.5}, Face::north));
    Party::Guest& ann = party.join_at("ann", {-3, 0, -0.5});
    const Party::Guest& bob = party.join_at("bob", {9, 0, 0});
    party.run(40);
    party.use("ann", ann, {-0.5, 1.5, -0.5}, "");
    party.run(30);
    const GearCopy& gear = bob.client.replica()->groups().at(car).gear;
    ASSERT_EQ(gear.size(), 4U);
    EXPECT_NEAR(gear.at(0, 1.0).reach, 1.7, 0.03);
    EXPECT_TRUE(bob.client.replica()->remote_players().begin()->second.body.now.sitting);
    const double before = gear.at(0, 1.0).turned;
    ann.controls.walk.forward = 1;
    party.run(30);
    EXPECT_NEAR((gear.at(0, 1.0).turned - before) * 0.8,
                -bob.client.replica()->groups().at(car).grid.pose().origin.xyz.z, 0.1);
    ann.controls.walk.right = 1;
    party.run(15);
    EXPECT_LT(gear.at(0, 1.0).steer, -0.1) << "the left front wheel";
    EXPECT_EQ(gear.at(1, 1.0).steer, 0.0) << "the left rear one";
}

TEST(MachineReplication, MachinesGiveOneHashForAnyNumberOfThreads) {
    const auto hash_with = [](int threads) {
        Party party(make_world("flat", {.threads = threads}));
        World& world = party.world;
        for (const int x : {0, 9, 18}) ok(spawn_design(world, "car", {x + 0.5, 0, 0.5}, Face::north));
        ok(hang_rope(world, {4, 50, -20}, {9, 3, -20}));
        ok(build_bridge(world, {-9, 2, -30}, {20, 2, -30}));
        Party::Guest& ann = party.join_at("ann", {-3, 0, -0.5});
        party.run(20);
        party.use("ann", ann, {-0.5, 1.5, -0.5}, "");
        ann.controls.walk = {1.0, 0.1};
        party.run(150);
        EXPECT_LT(ann.client.walker().feet.xyz.z, -15.0);
        return hash_world(world);
    };
    EXPECT_EQ(hash_with(1), hash_with(4));
}

}  // namespace unmoor::test

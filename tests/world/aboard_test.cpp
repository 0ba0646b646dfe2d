#include "motion/contact.hpp"
#include "script/stage.hpp"
#include "support/worlds.hpp"
#include "systems/creatures/mind.hpp"
#include "systems/survival/survival.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/dropped_items.hpp"
#include "world/groups.hpp"
#include "world/players.hpp"
#include "world/pushing.hpp"

namespace unmoor::test {
namespace {

RunOptions with_kinds() {
    RunOptions options;
    GroupKind& aloof = options.kinds.emplace_back(core_group_kinds()[1]);
    aloof.name = "aloof";
    aloof.rider_weight_share = 0.0;
    aloof.landing_share = 0.5;
    aloof.crushes = false;
    return options;
}

Group& build_as(World& world, const CellBox& box, const char* block, const AssembleOptions& options) {
    fill(world, box, block);
    return world.groups.at(ok(assemble(world, box, options)));
}

Actor& creature(World& world, const char* kind, GridPos feet) {
    Actor& made = spawn_entity(world, content().find_entity_kind(kind).value_or(EntityKind()), {VolumeId::world, feet});
    made.record.kept = true;
    made.get<Mind>().think_in = 1'000'000;
    return made;
}

/// A world with one player in it.
struct Scene {
    Scene(const char* generator, WorldPos at)
        : stage(make_world(generator, with_kinds())), actor(*ok(stage.join("ann", {at}))) {
        actor.client.set_look({east, 0.0});
    }
    void run(int ticks) {
        for (; ticks > 0; --ticks) ok(stage.step());
    }
    int corrections() { return stage.server().find_session("ann")->corrections(); }

    Stage stage;
    Stage::Puppet& actor;
    World& world = stage.world();
    Actor& ann = world.players.at("ann");
};

/// What one block, driven straight down, does to a player who stands under it.
double crush_damage(const char* block, double speed, const AssembleOptions& options = {}, int side = 1) {
    Scene scene("flat", {0.5, 0, 0.5});
    scene.run(3);
    drive(scene.world, build_as(scene.world, {{0, 3, 0}, {side - 1, 3, 0}}, block, options), Velocity{{0, -speed, 0}});
    scene.run(9);
    return 20.0 - scene.ann.record.health.points;
}

}  // namespace

TEST(Pushing, MassGoesByTheBoxFrom5To4000) {
    EXPECT_NEAR(mass_of({.width = 0.6, .height = 1.8}), 70.0, 1e-9);
    EXPECT_NEAR(mass_of({.width = 0.6, .height = 0.135}), 5.25, 1e-9);
    EXPECT_EQ(mass_of({.width = 0.6, .height = 0.12}), 5.0);
    EXPECT_NEAR(mass_of({.width = 3.0, .height = 4.05}), 3937.5, 1e-6);
    EXPECT_EQ(mass_of({.width = 3.0, .height = 4.2}), 4000.0);
}

TEST(Pushing, APushIs1MetreASecondUpTo1500NewtonSecondsOnceATick) {
    for (const auto& [name, speed] : {std::pair("oak_planks", 1.0), std::pair("stone", 1500.0 / 2400.0)}) {
        Scene scene("flat", {0.5, 0, 0.5});
        Group& crate = build(scene.world, CellBox::at({1, 0, 0}), name);
        for (int twice = 0; twice < 2; ++twice) push_group(scene.world, scene.ann, crate.record.id, {}, {1, 0, 0});
        EXPECT_NEAR(crate.record.velocity.linear.x, speed, 1e-6);
    }
}

TEST(Pushing, APlayerShovesACrateAlongButNotTheDeckUnderfoot) {
    Scene scene("flat", {0.5, 0, 0.5});
    const Group& crate = build(scene.world, CellBox::at({2, 0, 0}), "oak_planks");
    scene.actor.controls.walk.forward = 1;
    scene.run(80);
    EXPECT_GT(crate.center().xyz.x, 5.0);
    EXPECT_EQ(scene.corrections(), 0);

    fill(scene.world, {{2, 1, 20}, {2, 2, 20}}, "white_wool");
    fill(scene.world, {{0, 0, 20}, {2, 0, 20}}, "white_wool");
    Group& sled = scene.world.groups.at(ok(assemble(scene.world, CellBox{{0, 0, 20}, {2, 2, 20}}, {})));
    place_actor(scene.world, scene.ann, {sled.record.id, {0.5, 1, 0.5}});
    scene.run(100);
    push_group(scene.world, scene.ann, sled.record.id, {}, {1, 0, 0});
    EXPECT_TRUE(sled.record.asleep);
}

TEST(Pushing, ACreaturePushesWithHalfByItsMass) {
    const auto world = make_world("flat");
    Group& crate = build(*world, CellBox::at({1, 0, 0}), "oak_planks");
    Actor& sheep = creature(*world, "sheep", {0.69, 0, 0.5});
    sheep.record.look.yaw = east;
    sheep.grounded = true;
    move_entity(*world, sheep, surroundings_of(*world, sheep.record.footing, 2.0), {.forward = 1}, {});
    EXPECT_NEAR(crate.record.velocity.linear.x, 0.5 * 1.25 / 1.8, 1e-6);
}

TEST(Landing, CountsAbove4AndUpTo30MetresASecondByTheKindsShare) {
    for (const auto& [speed, counted] : {std::pair(3.9, 0.0), {4.1, 4.1}, {29.0, 29.0}, {31.0, 30.0}}) {
        for (const auto& [kind, share] : {std::pair("build", 1.0), std::pair("aloof", 0.5)}) {
            const auto world = make_world("void", with_kinds());
            Group& block = build_as(*world, CellBox::at({}), "oak_planks", {kind});
            land_on_group(*world, {block.record.id, {0.5, 1, 0.5}}, 70.0, speed);
            EXPECT_NEAR(block.record.velocity.linear.y, -70.0 * counted * share / 600.0, 1e-5) << speed;
        }
    }
}

TEST(Landing, PlayersAndCreaturesShoveDownWhatTheyLandOn) {
    for (const bool player : {true, false}) {
        Scene scene("void", {player ? 0.5 : 20.5, 4.9, 0.5});
        scene.world.record.rules.set(rule::gravity, 0);
        const Group& block = build(scene.world, CellBox::at({}), "stone");
        if (!player) creature(scene.world, "sheep", {0.5, 4.9, 0.5});
        scene.run(11);
        EXPECT_NEAR(block.record.velocity.linear.y, -(player ? 70.0 : 70.0 * 1.25 / 1.8) * 15.2 / 2400.0, 0.01);
    }
}

TEST(Weight, ARaftTipsUnderARiderAndSleepsAgain) {
    Scene scene("ocean", {40.5, 0, 0.5});
    set_mode(scene.ann, GameMode::creative);
    // A tree floats as a build does, and feels no swell.
    fill(scene.world, {{0, 0, 0}, {2, 0, 2}}, "oak_planks");
    const VolumeId id = ok(assemble(scene.world, CellBox{{0, 0, 0}, {2, 0, 2}}, {.kind = "tree"}));
    Group& raft = scene.world.groups.at(id);
    scene.run(400);
    ASSERT_TRUE(raft.record.asleep);
    const double height = raft.center().xyz.y;

    place_actor(scene.world, scene.ann, {raft.record.id, {1.5, 1, 1.5}});
    scene.run(4);
    EXPECT_FALSE(raft.record.asleep);
    scene.run(300);
    EXPECT_TRUE(raft.record.asleep);
    // 70 kg displace 70 litres over 9 m².
    EXPECT_NEAR(height - raft.center().xyz.y, 0.07 / 9.0, 0.002);
    EXPECT_LT(tilt(raft), 0.1);

    scene.actor.controls.walk = {.forward = 1, .sneak = true};
    scene.run(40);
    scene.actor.controls = {};
    scene.run(300);
    // The moment of 70 kg at 1.7 m, against 5,400 kg at a metacentric height near 1 m.
    EXPECT_NEAR(tilt(raft), 1.3, 0.4);
    EXPECT_GT((raft.record.pose.rotation * Vec3(0, 1, 0)).x, 0.0);
    EXPECT_TRUE(raft.record.asleep);
    EXPECT_EQ(scene.corrections(), 0);

    place_actor(scene.world, scene.ann, {VolumeId::world, {40.5, 0, 0.5}});
    scene.run(300);
    EXPECT_LT(tilt(raft), 0.2);
}

TEST(Weight, AKindMayIgnoreIt) {
    const auto world = make_world("ocean", with_kinds());
    Group& raft = build_as(*world, {{0, 0, 0}, {2, 0, 2}}, "oak_planks", {"aloof"});
    const GridPos feet{2.8, 1, 1.5};
    set_footing(*world, creature(*world, "sheep", feet), {raft.record.id, feet});
    step(*world, 400);
    EXPECT_LT(tilt(raft), 0.1);
}

TEST(Crushing, BeginsAt4MetresASecondAndGoesBySpeedAndMass) {
    EXPECT_EQ(crush_damage("stone", 3.9), 0.0);
    EXPECT_NEAR(crush_damage("stone", 4.1), 2.15 * 2.0, 1e-3);
    EXPECT_NEAR(crush_damage("oak_planks", 8.0), 8.0 * 0.6, 1e-3);
    EXPECT_NEAR(crush_damage("oak_planks", 8.0, {}, 3), 8.0 * 1.8, 1e-3);
    EXPECT_NEAR(crush_damage("white_wool", 8.0), 8.0 * 0.25, 1e-3);
    EXPECT_NEAR(crush_damage("white_wool", 8.0, {}, 2), 8.0 * 0.3, 1e-3);
    EXPECT_EQ(crush_damage("stone", 120.0), 20.0);
    EXPECT_EQ(crush_damage("stone", 8.0, {"aloof"}), 0.0);
}

TEST(Crushing, DoesAtMost20AndAtMostOnceIn10Ticks) {
    const auto world = make_world("flat");
    Actor& sheep = creature(*world, "sheep", {0.5, 0, 0.5});
    sheep.record.health.points = 100.0;
    // It is not solid, and too wide to flee from, so the sheep stays under it all the way.
    drive(*world, build_as(*world, {{-3, 2, -3}, {3, 30, 3}}, "stone", {std::string(physics_block_kind)}),
          Velocity{{0, -20, 0}});
    step(*world, 10);
    EXPECT_EQ(sheep.record.health.points, 80.0);
    step(*world, 1);
    EXPECT_EQ(sheep.record.health.points, 60.0);
}

TEST(Crushing, OnlyBoxesAboveTheWaistCountLessTheVictimsOwnFall) {
    // The middle of the block meets the sheep's side at that height. Its waist is at 0.625.
    const auto harm = [](double height, double own_fall) {
        const auto world = make_world("void");
        Actor& sheep = creature(*world, "sheep", {1.31, 0.5 - height, 0.5});
        sheep.record.velocity.y = -own_fall;
        drive(*world, build_as(*world, CellBox::at({}), "oak_planks", {std::string(physics_block_kind)}),
              Velocity{{20, -6, 0}});
        step(*world, 1);
        return 8.0 - sheep.record.health.points;
    };
    EXPECT_EQ(harm(0.6, 0.0), 0.0);
    EXPECT_NEAR(harm(0.66, 0.0), 5.0 * 0.6, 1e-3);
    EXPECT_NEAR(harm(1.0, 1.9), 2.15 * 0.6, 1e-3);
    EXPECT_EQ(harm(1.0, 2.1), 0.0);
}

TEST(Crushing, IsCreditedToWhoeverHeldItWithin200Ticks) {
    for (const u64 ago : {200, 201}) {
        Scene scene("flat", {0.5, 0, 0.5});
        ok(enroll_player(scene.world, "bob"));
        const Actor& bob = scene.world.players.at("bob");
        scene.run(210);
        creature(scene.world, "sheep", {1.5, 0, 0.5});
        Group& rock = build(scene.world, {{0, 3, 0}, {1, 3, 0}}, "stone");
        drive(scene.world, rock, Velocity{{0, -40, 0}});
        rock.holder = "bob";
        rock.held_at = scene.world.record.tick + 1 - ago;
        scene.run(1);
        EXPECT_EQ(scene.ann.get<Survival>().death,
                  ago == 200 ? "You were crushed by a block thrown by bob" : "You were crushed by a falling block");
        EXPECT_EQ(bob.record.statistics[Statistic::kills], ago == 200 ? 2.0 : 0.0);
        EXPECT_EQ(bob.record.statistics[Statistic::damage_dealt], ago == 200 ? 28.0 : 0.0);
    }
}

TEST(FastGroups, SweepPlayersCreaturesAndRestingItemsAlong) {
    for (const double speed : {7.0, 33.0, 120.0}) {
        Scene scene("flat", {0.5, 0, 0.5});
        Actor& sheep = creature(scene.world, "sheep", {3.2, 0, 3.5});
        Actor& item = drop_item(scene.world, {VolumeId::world, {1.7, 0, -3.5}},
                                {content().find_item("bread").value_or(ItemId()), 1}, {}, 0);
        Group& wall = build_as(scene.world, {{-3, 0, -6}, {-3, 4, 6}}, "stone", {"aloof"});
        drive(scene.world, wall, Velocity());
        scene.run(30);
        drive(scene.world, wall, Velocity{{speed, 0, 0}});
        scene.run(20);
        drive(scene.world, wall, Velocity());
        scene.run(10);
        const double face = speed - 2.0;
        EXPECT_NEAR(position_of(scene.world, scene.ann).xyz.x, face + 0.3, 0.01) << speed;
        EXPECT_NEAR(position_of(scene.world, sheep).xyz.x, face + 0.3, 0.01) << speed;
        EXPECT_NEAR(position_of(scene.world, item).xyz.x, face + 0.125, 0.01) << speed;
        EXPECT_EQ(scene.corrections(), 0) << speed;
    }
}

TEST(Sensing, BlocksOfAGroupThatIsNotSolidAreNotFelt) {
    for (const bool collision : {true, false}) {
        const auto world = make_world("void");
        build_as(*world, CellBox::at({}), "ice", {std::string(physics_block_kind), false, {collision}});
        build_as(*world, CellBox::at({4, 0, 0}), "cactus", {std::string(physics_block_kind), false, {collision}});
        const auto felt = [&](double x) {
            const WorldBounds body = player_bounds({x, x < 4 ? 1.0 : 0.9, 0.5});
            return sense(volumes_near(*world, body.grown(1.0)), body);
        };
        EXPECT_EQ(felt(0.5).friction.has_value(), collision);
        EXPECT_EQ(felt(4.5).damage > 0, collision);
    }
}

}  // namespace unmoor::test

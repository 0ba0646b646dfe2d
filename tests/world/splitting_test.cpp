#include "model/codecs.hpp"
#include "store/world_file.hpp"
#include "support/worlds.hpp"
#include "systems/hulls/hulls.hpp"
#include "systems/menus/menus.hpp"
#include "systems/sleep/sleep.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/cut_off.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

Removal cut(World& world, const Group& group, Cell cell, Reason reason = Reason::mining) {
    return remove_cells(world, group.record.id, std::array{group.grid.id_at(cell).value_or(CellId())},
                        {.reason = reason});
}

/// A bar of 20 planks on the ground, less the one after the first `length`. Returns the short end.
VolumeId break_off(World& world, int z, int length, Reason reason) {
    const Removal removal = cut(world, build(world, {{0, 0, z}, {19, 0, z}}, "oak_planks"), {length, 0, 0}, reason);
    return removal.pieces.empty() ? VolumeId::world : removal.pieces[0];
}

int loose_items(const World& world) {
    int count = 0;
    for (const auto& [id, entity] : world.entities) count += entity.record.stack.count;
    return count;
}

/// Mass and centre, block by block.
void expect_mass_matches_its_slow_twin(const Group& group) {
    double mass = 0.0;
    Vec3 moment(0.0);
    group.grid.for_each_block([&](Cell cell, StateId state) {
        mass += content()[state].mass();
        moment += (corner_of(cell).xyz + Vec3(content()[state].geometry->centroid)) * content()[state].mass();
    });
    EXPECT_NEAR(group.mass.mass, mass, 0.01);
    EXPECT_TRUE(near(group.mass.center.xyz, moment / mass, 1e-5));
}

/// All that is known of each cell, in words.
std::string listing_of(const World& world) {
    std::string all;
    for (const auto& [id, group] : world.groups) {
        all += as_text(tagged_bytes(whole_record(group)));
        for (const Cell cell : group.grid.bounds()) {
            if (group.grid.is_cut(cell)) all += text("cut {} {} {};", cell.x, cell.y, cell.z);
        }
        group.grid.for_each_block([&](Cell cell, StateId state) {
            all += text("{} {} {} {};", raw(group.grid.id_at(cell).value_or(CellId())), content().describe(state),
                        raw(group.grid.kind(cell)), group.grid.ties_at(cell).size());
        });
    }
    return all;
}

}  // namespace

TEST(Splitting, APieceKeepsThePoseAndTheVelocityOfItsOwnPlace) {
    const auto world = make_world("void");
    Group& bar = build(*world, {{0, 0, 0}, {8, 0, 0}}, "oak_planks");
    set_velocity(*world, bar, {{1, 0, 0}, {0, 2, 0}});
    const Removal removal = cut(*world, bar, {3, 0, 0});
    ASSERT_EQ(removal.pieces.size(), 1U);
    const Group& piece = world->groups.at(removal.pieces[0]);
    EXPECT_EQ(piece.record.pose, bar.record.pose);
    EXPECT_EQ(piece.grid.bounds(), (CellBox{{0, 0, 0}, {2, 0, 0}}));
    EXPECT_EQ(bar.grid.bounds(), (CellBox{{4, 0, 0}, {8, 0, 0}}));
    // Their middles were 3 m west and 2 m east of the axis.
    EXPECT_TRUE(near(piece.record.velocity.linear, {1, 0, 6}, 1e-6));
    EXPECT_TRUE(near(bar.record.velocity.linear, {1, 0, -4}, 1e-6));
    EXPECT_TRUE(near(piece.record.velocity.spin, {0, 2, 0}, 1e-6));
}

TEST(Splitting, RidersBedsAndScreensFollowTheirBlocksAndBallastIsShared) {
    const auto world = make_world("ocean");
    Group& hull = build(*world, {{0, 0, 0}, {11, 5, 2}}, "stone");
    const VolumeId id = hull.record.id;
    trim(*world, hull);
    const double ballast = hull.record.trim.ballast_mass;
    Actor& away = *ok(enroll_player(*world, "away"));
    place_actor(*world, away, {id, GridPos(1.5, 6, 1.5)});
    away.get<Sleep>().bed = away.record.footing;
    Actor& here = *ok(enroll_player(*world, "here"));
    ok(connect_player(*world, here, 32));
    here.get<OpenMenu>() = {screen::storage, id, {0, 5, 0}};
    const Footing aft{id, GridPos(9.5, 6, 1.5)};
    const Actor& sheep = spawn_entity(*world, EntityKind{1}, aft);
    ok(fill_cells(*world, id, {{3, 0, 0}, {3, 5, 2}}, {}));

    const Group& piece = world->groups.rbegin()->second;
    EXPECT_EQ(away.record.footing.frame, piece.record.id);
    EXPECT_EQ(away.get<Sleep>().bed.value_or(Footing()).frame, piece.record.id);
    EXPECT_EQ(here.get<OpenMenu>().volume, piece.record.id);
    EXPECT_EQ(sheep.record.footing.frame, id);
    ASSERT_GT(ballast, 0.0);
    EXPECT_NEAR(piece.record.trim.ballast_mass, ballast * 3 / 12, 1e-6);
    EXPECT_NEAR(hull.record.trim.ballast_mass, ballast * 8 / 12, 1e-6);
    ok(fill_cells(*world, id, {{4, 0, 0}, {11, 4, 2}}, {}));
    EXPECT_EQ(hull.record.trim.ballast_mass, 0.0);
}

TEST(Splitting, ATieEndsWithItsBlockAndATorchGoesWithItsWall) {
    const auto world = make_world("void");
    fill(*world, CellBox::at({0, 3, 0}), "stone");
    fill(*world, {{0, 0, 0}, {9, 0, 0}}, "stone");
    const VolumeId id = ok(assemble(*world, {{0, 0, 0}, {9, 3, 0}}, {}));
    const auto put = [&](const CellBox& box, const char* name) { ok(fill_cells(*world, id, box, block(name))); };
    put(CellBox::at({0, 3, 0}), "air");
    put({{0, 1, 0}, {0, 3, 0}}, "stone");
    put(CellBox::at({1, 1, 0}), "stone");
    put(CellBox::at({1, 2, 0}), "wall_torch[facing=east]");
    put(CellBox::at({0, 1, 0}), "air");
    ASSERT_EQ(world->groups.size(), 2U);
    EXPECT_EQ(world->groups.rbegin()->second.grid.block_count(), 3);
}

TEST(Splitting, RemovingBlocksFarApartTouchesOnlyTheirBricks) {
    const auto world = make_world("void");
    const Group& cube = build(*world, {{0, 0, 0}, {31, 31, 31}}, "stone");
    // A save shares each brick, and writes those again that are no longer the ones that it shares.
    std::vector<std::shared_ptr<const Brick>> saved(cube.grid.brick_count());
    for (u32 slot = 0; slot < saved.size(); ++slot) saved[slot] = cube.grid.share_brick(slot);
    remove_cells(*world, cube.record.id, std::array{CellId{0}, cube.grid.id_at({31, 31, 31}).value_or(CellId())},
                 {.reason = Reason::fire});
    ASSERT_EQ(cube.grid.brick_count(), saved.size());
    int written = 0;
    for (u32 slot = 0; slot < saved.size(); ++slot) written += saved[slot].get() == &cube.grid.brick(slot) ? 0 : 1;
    EXPECT_EQ(written, 2);
    expect_mass_matches_its_slow_twin(cube);
}

TEST(Splitting, MassesAndSavesMatchTheirSlowTwinsThroughRandomCuts) {
    for (u64 seed = 0; seed < 4; ++seed) {
        const Scratch scratch;
        const auto open = [&] { return ok(open_world_folder(scratch / "w", shared_content(), {"void"}, {})); };
        auto world = open();
        Random random(seed);
        const CellBox box{{0, 0, 0}, {11, 3, 9}};
        const std::array names{"stone", "oak_slab", "oak_leaves", "iron_block", "cobweb", "oak_stairs[facing=east]"};
        for (int i = 0; i < 200; ++i) fill(*world, CellBox::at(random_cell(random, box)), names[i % names.size()]);
        ok(assemble(*world, box, {.kind = seed % 2 == 0 ? "build" : "tree"}));
        for (int edit = 0; edit < 300; ++edit) {
            const VolumeId id =
                std::next(world->groups.begin(),
                          random.chance(0.8) ? 0 : random.between(0, static_cast<int>(world->groups.size()) - 1))
                    ->first;
            ok(fill_cells(*world, id, CellBox::at(random_cell(random, box)),
                          edit % 5 == 0 ? block(names[edit % names.size()]) : CellValue()));
            if (edit % 30 != 29) continue;
            break_bodiless_groups(*world, world->record.last_group_id);
            for (const auto& [each, group] : world->groups) {
                expect_mass_matches_its_slow_twin(group);
                EXPECT_EQ(components(group.grid).size(), 1U);
                world->groups.at(each).grid.tighten();
            }
            ok(save_now(*world));
            const std::string before = listing_of(*world);
            world.reset();
            world = open();
            ASSERT_TRUE(listing_of(*world) == before) << "seed " << seed << ", edit " << edit;
        }
        EXPECT_GT(world->groups.size(), 3U);
    }
}

TEST(Debris, IsAPieceOfAtMostThreeThatViolenceBrokeOff) {
    const auto world = make_world("flat");
    const auto record = [&](int z, int length, Reason reason) {
        return world->groups.at(break_off(*world, z, length, reason)).record;
    };
    for (const Reason reason : {Reason::blast, Reason::collapse, Reason::impact}) {
        EXPECT_TRUE(record(4 * raw(reason), 3, reason).debris);
        EXPECT_FALSE(record(4 * raw(reason) + 2, 4, reason).debris);
    }
    EXPECT_FALSE(record(30, 3, Reason::mining).debris);
    EXPECT_FALSE(record(32, 3, Reason::fire).slippery);
    const Group& fresh = world->groups.at(break_off(*world, 34, 4, Reason::blast));
    step(*world, 40);
    EXPECT_TRUE(fresh.record.slippery);
    step(*world, 1);
    EXPECT_FALSE(fresh.record.slippery);
}

TEST(Debris, CrumblesAfter1200TicksAsleepUnlessItHoldsItems) {
    const auto world = make_world("flat");
    const VolumeId plain = break_off(*world, 0, 2, Reason::blast);
    const VolumeId laden = break_off(*world, 5, 2, Reason::blast);
    ok(fill_cells(*world, laden, CellBox::at({}), block("barrel")));
    world->groups.at(laden).grid.set_data({}, {.slots = {{ItemId{1}, 1}}});
    const VolumeId built_on = break_off(*world, 10, 2, Reason::blast);
    ok(fill_cells(*world, built_on, CellBox::at({0, 1, 0}), block("stone")));
    while (!world->groups.at(plain).record.asleep) step(*world, 1);
    step(*world, 1199);
    EXPECT_TRUE(world->groups.contains(plain));
    step(*world, 1);
    EXPECT_FALSE(world->groups.contains(plain));
    step(*world, 100);
    EXPECT_TRUE(world->groups.contains(laden));
    EXPECT_TRUE(world->groups.contains(built_on));
}

TEST(Debris, Past500AwakeItBecomesItems) {
    const auto world = make_world("flat");
    for (int z = 0; z < 500; ++z) ASSERT_NE(break_off(*world, 2 * z, 1, Reason::blast), VolumeId::world);
    EXPECT_EQ(loose_items(*world), 0);
    EXPECT_EQ(break_off(*world, -2, 2, Reason::blast), VolumeId::world);
    EXPECT_EQ(loose_items(*world), 2);
    step(*world, 100);
    EXPECT_NE(break_off(*world, -4, 2, Reason::blast), VolumeId::world);
}

TEST(Kinds, ATreesLeavesWeighAndDoNotCollideAndDropWithoutItsTrunk) {
    const auto world = make_world("flat");
    fill(*world, {{0, 0, 0}, {2, 0, 2}}, "oak_leaves[persistent=true]");
    fill(*world, {{0, 1, 0}, {2, 1, 2}}, "oak_log");
    const VolumeId id = ok(assemble(*world, {{0, 0, 0}, {2, 1, 2}}, {.kind = "tree"}));
    EXPECT_NEAR(world->groups.at(id).mass.mass, 9 * (200 + 700), 0.01);
    step(*world, 60);
    EXPECT_NEAR(world->groups.at(id).record.pose.origin.xyz.y, -1.0, 0.03);
    ok(fill_cells(*world, id, {{0, 1, 0}, {2, 1, 2}}, {}));
    EXPECT_NEAR(world->groups.at(id).mass.mass, 9 * 200, 0.01);
    step(*world, 1);
    EXPECT_TRUE(world->groups.empty());
}

TEST(Kinds, APieceWithoutSolidsBreaksBeforeASave) {
    const Scratch scratch;
    const auto open = [&] { return ok(open_world_folder(scratch / "world", shared_content(), {"flat"}, {})); };
    auto world = open();
    fill(*world, {{0, 0, 0}, {1, 0, 0}}, "oak_log");
    fill(*world, CellBox::at({2, 0, 0}), "oak_fence_gate[open=true]");
    const VolumeId id = ok(assemble(*world, {{0, 0, 0}, {2, 0, 0}}, {}));
    ok(fill_cells(*world, id, CellBox::at({1, 0, 0}), {}));
    EXPECT_EQ(world->groups.size(), 2U);
    ok(save_now(*world));
    world.reset();
    world = open();
    step(*world, 2);
    EXPECT_EQ(world->groups.size(), 1U);
    EXPECT_EQ(world->entities.size(), 1U);
}

TEST(Kinds, APhysicsBlockFloatsAndStopsEntitiesOnlyByItsFlags) {
    const auto world = make_world("ocean");
    const auto make = [&](int x, GroupFlags flags) -> const Group& {
        const CellBox box{{x, 0, 0}, {x + 3, 0, 3}};
        fill(*world, box, flags.floats ? "iron_block" : "oak_planks");
        return world->groups.at(ok(assemble(*world, box, {.kind = "physics_block", .flags = flags})));
    };
    const Group& iron = make(0, {.floats = true});
    const Group& wood = make(10, {.collision = true});
    step(*world, 400);
    EXPECT_NEAR(iron.record.pose.origin.xyz.y, -0.6 - 1.0 / 9, 0.02);
    EXPECT_NEAR(wood.record.pose.origin.xyz.y, -32.0, 0.03);
    EXPECT_FALSE(iron.grid.traits().solid_to_entities);
    EXPECT_TRUE(wood.grid.traits().solid_to_entities);
}

TEST(Kinds, TheDefaultHooksGiveTheFiguresOfTheRules) {
    const auto world = make_world("void");
    const GroupKind kind("plain");
    const Group& light = build(*world, CellBox::at({}), "white_wool");
    const Group& heavy = build(*world, CellBox::at({5, 0, 0}), "stone");
    EXPECT_NEAR(kind.push_impulse(light, 0.5), 75, 1e-3);
    EXPECT_NEAR(kind.push_impulse(heavy, 1.0), 1500, 1e-3);
    EXPECT_NEAR(kind.crush_damage(light, 8.0), 8 * 0.25, 1e-6);
    EXPECT_NEAR(kind.crush_damage(heavy, 8.0), 8 * 2, 1e-6);
    EXPECT_NEAR(kind.crush_damage(heavy, 10.0), 20, 1e-6);
    EXPECT_NEAR(kind.bond_strength(content()[block("stone").state]), 1.0, 1e-6);
    EXPECT_NEAR(kind.bond_strength(content()[block("obsidian").state]), 10 / 1.5, 1e-6);
    EXPECT_NEAR(kind.bond_strength(content()[block("torch").state]), 0.2 / 1.5, 1e-6);
    EXPECT_TRUE(kind.flammable(content()[block("oak_planks").state]));
    EXPECT_FALSE(kind.flammable(content()[block("stone").state]));
}

TEST(Kinds, KnockbackIsTwelveTimesTheMotionOfATickUpTo25) {
    const auto world = make_world("void");
    for (const auto& [per_tick, speed] : {std::pair(2.0, 24.0), std::pair(2.2, 25.0)}) {
        Group& group = build(*world, CellBox::at({}), "stone");
        knock_back(*world, group, {per_tick * 20, 0, 0});
        EXPECT_TRUE(near(group.record.velocity.linear, {speed, 0, 0}, 1e-6));
    }
}

TEST(Kinds, AHookHearsOfAGroupsWholeLifeAndMayEndIt) {
    using enum GroupEvent::What;
    std::vector<GroupEvent::What> heard;
    GroupKind crate("demo:crate");
    crate.new_piece = "build";
    crate.on_event = [&](World& world, const GroupEvent& event) {
        if (std::ranges::count(heard, event.what) == 0) heard.push_back(event.what);
        if (event.what == bonds_broken) remove_group(world, event.group);
    };
    const auto world = make_world("flat", {.kinds = {crate}});
    fill(*world, {{0, 0, 0}, {8, 0, 0}}, "stone");
    const VolumeId id = ok(assemble(*world, {{0, 0, 0}, {8, 0, 0}}, {.kind = "demo:crate"}));
    step(*world, 60);
    EXPECT_EQ(world->groups.at(cut(*world, world->groups.at(id), {2, 0, 0}).pieces.at(0)).record.kind, "build");
    step(*world, 1);
    EXPECT_EQ(
        crack_bonds(*world, id, std::array{Crack{{3, 0, 0}, {4, 0, 0}}}, {.reason = Reason::collapse}).pieces.size(),
        1U);
    step(*world, 2);
    EXPECT_EQ(heard, (std::vector{joined, pose, end_of_tick, settle, awake, cells_removed, piece_spawned, bonds_broken,
                                  left}));
    EXPECT_FALSE(world->groups.contains(id));
}

}  // namespace unmoor::test

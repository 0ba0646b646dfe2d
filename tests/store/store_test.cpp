#include "store/database.hpp"
#include "store/world_file.hpp"
#include "support/worlds.hpp"
#include "systems/claims/state.hpp"
#include "systems/hulls/hulls.hpp"
#include "systems/items/items.hpp"
#include "systems/structure/state.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/hash.hpp"
#include "world/islands.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"
#include "world/site.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

class Store : public testing::Test {
protected:
    Result<std::unique_ptr<World>> try_open(const std::shared_ptr<const Content>& with = shared_content(),
                                            const RunOptions& options = {}) const {
        return open_world_folder(folder, with, {"ocean", 7}, options);
    }
    std::unique_ptr<World> open() const { return ok(try_open()); }

    void make_saved_world() const {
        const auto world = open();
        fill(*world, {{0, 0, 0}, {3, 3, 3}}, "bricks");
        build(*world, {{10, 0, 0}, {12, 0, 2}}, "oak_planks");
        ok(save_now(*world));
    }
    void run_sql(const std::string& sql) const { ok(ok(Database::open(file, false)).run_script(sql)); }

    void expect_refused_and_untouched(std::string_view cause) const {
        const std::string before = contents_of(file);
        EXPECT_TRUE(fails_with(try_open(), cause));
        EXPECT_TRUE(contents_of(file) == before);
        EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
    }

    Scratch scratch;
    fs::path folder = scratch / "Bob's \"world\"; é";
    fs::path file = folder / "world.sqlite";
};

StateId block_at(World& world, Cell cell) {
    return ok(readable(world, VolumeId::world, CellBox::at(cell)))->block(cell);
}

}  // namespace

TEST_F(Store, AWorldComesBackWithTheSameHashInOneFile) {
    const CellBox all{{-64, -64, -64}, {63, 63, 63}};
    auto world = open();
    ok(load_terrain(*world, all));
    fill(*world, {{-5, -40, -5}, {5, -35, 5}}, "air");
    fill(*world, CellBox::at({0, -38, 0}), "lantern[hanging=true]");
    fill(*world, CellBox::at({1, 5, 1}), "oak_stairs[facing=west,waterlogged=true]");
    Group& ship = build(*world, {{10, 0, 0}, {20, 1, 4}}, "iron_block");
    trim(*world, ship);
    const VolumeId gone = build(*world, CellBox::at({-9, 0, 0}), "oak_log").record.id;
    Actor& player = *ok(enroll_player(*world, "'); DROP TABLE players; --"));
    place_actor(*world, player, {ship.record.id, GridPos(2, 2, 2)});
    player.record.inventory.add(content(), *content().find_item("glass"), 70);
    step(*world, 30);
    ok(fill_cells(*world, ship.record.id, CellBox::at({-1, 1, 0}), block("oak_fence")));
    remove_group(*world, gone);
    const u64 before = hash_world(*world);
    const double mass = ship.mass.mass;
    ok(save_now(*world));
    world.reset();
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);

    world = ok(open_world_folder(folder, shared_content(), {"flat", 99}, {}));
    ok(load_terrain(*world, all));
    EXPECT_EQ(hash_world(*world), before);
    EXPECT_NEAR(world->groups.begin()->second.mass.mass, mass, 1e-6);
    EXPECT_GT(build(*world, CellBox::at({0, 20, 0}), "stone").record.id, gone);
}

// The file is as format 1 wrote it, and is never made again: every later version must open it.
TEST_F(Store, AWorldOfFormatOneOpensWhole) {
    fs::copy(share_folder() / "tests" / "store" / "format-1", folder);
    const auto world = open();
    EXPECT_EQ(world->record.settings.seed, 12345U);
    EXPECT_EQ(world->record.settings.mode, GameMode::creative);
    EXPECT_EQ(world->record.tick, 420U);
    ok(load_terrain(*world, CellBox::at({-1, 5, -1})));
    EXPECT_EQ(world->terrain.value({-1, 5, -1}), block("oak_stairs[facing=west,half=top,waterlogged=true]"));
    EXPECT_EQ(world->terrain.fluid({-2, 5, -1}), Fluid(*content().find_fluid("lava"), 3));
    EXPECT_EQ(world->record.rules[rule::item_lifetime], 9000);
    EXPECT_EQ(world->record.day_tick, 12'000U);
    EXPECT_EQ(world->terrain.data({-5, 5, -5})->slots.at(1), (ItemStack{*content().find_item("diamond"), 1}));
    EXPECT_EQ(world->terrain.data({-5, 6, -5})->text, "Zoë's\nhoard");
    EXPECT_EQ(world->entities.at(ActorId{1}).record.stack, (ItemStack{*content().find_item("apple"), 7}));

    const Grid& tree = world->groups.at(VolumeId{2}).grid;
    EXPECT_EQ(tree.kind({0, 1, 0}), CellKind::soft);
    EXPECT_TRUE(tree.is_cut({0, 0, 1}));
    EXPECT_EQ(tree.ties_at({0, 0, 3}).size(), 1U);
    EXPECT_EQ(tree.data({3, 0, 0})->slots.at(0), (ItemStack{*content().find_item("coal"), 3}));

    // 12 x 2 x 5 blocks of iron with a lantern, trimmed to draw 1.2 m.
    const Group& ship = world->groups.at(VolumeId{1});
    EXPECT_EQ(ship.grid.block_count(), 121);
    EXPECT_EQ(ship.grid.block({2, 2, 1}), block("lantern").state);
    EXPECT_NEAR(ship.mass.mass, 12 * 5 * 1200, 1.0);
    EXPECT_NEAR(ship.record.pose.origin.xyz.y, -1.31, 0.01);
    const Group& tub = world->groups.at(VolumeId{3});
    EXPECT_TRUE(tub.record.asleep);
    EXPECT_EQ(tub.grid.pool_at({2, 1, 2})->volume, 1.0);
    EXPECT_FALSE(world->terrain.find({-1, 0, -1})->fluids.ticking.empty());

    const ActorRecord& player = world->players.at("Zoë").record;
    EXPECT_EQ(player.footing.frame, VolumeId{1});
    EXPECT_TRUE(near(player.footing.feet.xyz, {6.5, 2, 2.5}, 0.01));
    EXPECT_EQ(player.mode, GameMode::survival);
    EXPECT_EQ(player.inventory.count(*content().find_item("bricks")), 70);
    EXPECT_EQ(content()[player.inventory.held().item].name, "bricks");
}

// As the first, this file is never made again.
TEST_F(Store, AWorldOfFormatTwoOpensWhole) {
    fs::copy(share_folder() / "tests" / "store" / "format-2", folder);
    const auto world = open();
    EXPECT_EQ(weather_of(*world), Weather::storm);
    const Group& raft = world->groups.at(VolumeId{1});
    EXPECT_EQ(raft.get<LoadState>().proof, Proof::proven);
    EXPECT_TRUE(raft.grid.flames.contains({0, 1, 0}));
    EXPECT_NEAR(raft.grid.data({4, 0, 0})->wear, 0.28, 0.01);
    EXPECT_EQ(world->entities.at(ActorId{1}).record.flight, Flight::lodged);
    EXPECT_EQ(world->entities.at(ActorId{1}).record.footing.frame, VolumeId{1});
    EXPECT_EQ(world->entities.at(ActorId{2}).record.wait, 75);
    EXPECT_TRUE(world->terrain.flame({-10, 1, 0}));
}

// Nor is this one.
TEST_F(Store, AWorldOfFormatThreeOpensWhole) {
    fs::copy(share_folder() / "tests" / "store" / "format-3", folder);
    const auto world = open();
    ASSERT_EQ(world->get<Claims>().land.size(), 1U);
    EXPECT_EQ(world->get<Claims>().land[0].lines, (CellBox{{-4, 0, -4}, {4, 0, 4}}));
    EXPECT_EQ(world->get<Claims>().trusts, (std::vector<Trust>{{"Zoë", "bob"}}));
    const GroupRecord& airship = world->groups.at(VolumeId{1}).record;
    EXPECT_EQ(airship.ownership.owner, "Zoë");
    EXPECT_TRUE(airship.ownership.claimed);
    EXPECT_EQ(airship.data, "\5\1\4\4name\4\5Cloud");
    EXPECT_TRUE(mentions(world->record.data, "visits"));
    const auto& steering = world->groups.at(airship.id).get<Steering>();
    EXPECT_EQ(steering.controls.forward, 1.0F);
    EXPECT_NEAR(steering.height.value_or(0.0), 21.5, 1.0);
    EXPECT_EQ(world->players.at("Zoë").record.seat, (Cell{0, 1, -3}));
    const JointRecord& rope = world->joints.all.at(JointId{1}).record;
    EXPECT_EQ(rope.settings.kind, physics::JointKind::rope);
    EXPECT_EQ(rope.settings.length, 5.0);
    EXPECT_EQ(rope.ends[1].volume, airship.id);
    const JointRecord& motor = world->joints.all.at(JointId{2}).record;
    EXPECT_EQ(motor.settings.speed, 2.0);
    EXPECT_EQ(motor.ends[1].volume, VolumeId::world);
    EXPECT_EQ(world->joints.running.size(), 1U);
    for (const auto& [id, group] : world->groups) EXPECT_FALSE(group.record.stray);
}

// Nor is this one.
TEST_F(Store, AWorldOfFormatFourOpensWhole) {
    fs::copy(share_folder() / "tests" / "store" / "format-4", folder);
    const auto world = open();
    ASSERT_EQ(world->get<Claims>().moorings.size(), 1U);
    EXPECT_EQ(world->get<Claims>().moorings[0].owner, "Zoë");
    EXPECT_EQ(world->get<Claims>().moorings[0].box, (CellBox{{12, 0, 0}, {18, 1, 0}}));
    EXPECT_EQ(world->get<Claims>().fighters, std::vector<std::string>{"Zoë"});
    EXPECT_EQ(world->record.spawn, (Cell{5, 0, 9}));
    EXPECT_TRUE(world->groups.at(VolumeId{1}).record.ownership.claimed);
    EXPECT_FALSE(world->groups.at(VolumeId{1}).record.stray);
    EXPECT_TRUE(world->groups.at(VolumeId{2}).record.stray);
}

// Nor is this one.
TEST_F(Store, AWorldOfFormatFiveOpensWhole) {
    fs::copy(share_folder() / "tests" / "store" / "format-5", folder);
    const auto world = open();
    ASSERT_EQ(world->get<Claims>().moorings.size(), 1U);
    EXPECT_EQ(world->get<Claims>().moorings[0].box, (CellBox{{12, 0, 0}, {18, 1, 0}}));
    EXPECT_EQ(world->record.spawn, (Cell{5, 0, 9}));
    EXPECT_EQ(wind_of(*world), Vec3(3, 0, 4));
    EXPECT_TRUE(ok(load_group(*world, VolumeId{1}))->record.ownership.claimed);
    EXPECT_EQ(ok(load_group(*world, VolumeId{2}))->record.parent, VolumeId{1});
    EXPECT_EQ(ok(load_joint(*world, JointId{1}))->record.settings.strength, 5000.0);
    ok(load_terrain(*world, {{0, -1, 8}, {0, 0, 8}}));
    EXPECT_TRUE(world->terrain.is_built({0, 0, 8}));
    EXPECT_FALSE(world->terrain.is_built({0, -1, 8}));
}

TEST_F(Store, AGroupWithARightChecksumAndImpossibleValuesIsSetAside) {
    const std::array<void (*)(GroupRecord&), 3> wrongs{[](GroupRecord& group) { group.pose.rotation *= 1e200; },
                                                       [](GroupRecord& group) { group.velocity.spin.y = 1e30; },
                                                       [](GroupRecord& group) { group.trim.density_scale = 0.0; }};
    {
        const auto world = open();
        build(*world, CellBox::at({0, 9, 0}), "stone");
        for (int x = 0; const auto spoil : wrongs) spoil(build(*world, CellBox::at({x += 3, 5, 0}), "stone").record);
        ok(save_now(*world));
    }
    const auto world = open();
    EXPECT_EQ(world->groups.size(), 1U);
    EXPECT_EQ(world->storage->take_findings().size(), wrongs.size());
}

TEST_F(Store, RecordsOfManyMegabytesAreReadBack) {
    const std::string table(size_t{32} << 20U, 'x');
    {
        const auto world = open();
        world->record.data = table;
        build(*world, CellBox::at({0, 5, 0}), "stone").record.data = table;
        ok(save_now(*world));
    }
    const auto world = open();
    EXPECT_TRUE(world->record.data == table);
    EXPECT_TRUE(world->groups.at(VolumeId{1}).record.data == table);
}

TEST_F(Store, BlocksAreSavedByNameSoIdsMayChange) {
    const auto extra = [](const char* first, const char* second) {
        return ok(load_base_content(
            {{"x", text(R"({{"blocks": [{{"name": "{}", "like": "stone"}}, {{"name": "{}", "like": "stone"}}]}})",
                        first, second)}}));
    };
    const auto before = extra("m:a", "m:b");
    const auto after = extra("m:b", "m:a");
    {
        const auto world = ok(try_open(before));
        ok(fill_cells(*world, VolumeId::world, CellBox::at({}), ok(before->parse("m:a"))));
        ok(save_now(*world));
    }

    EXPECT_EQ(after->describe(block_at(*ok(try_open(after)), {})), "m:a");
}

TEST_F(Store, BlocksAndItemsOfAMissingModAreKeptThroughSavesAndMoves) {
    const auto modded = ok(load_base_content({{"x", R"({"blocks": [{"name": "m:crate", "like": "chest"}]})"}}));
    const ItemId crate = *modded->find_item("m:crate");
    {
        const auto world = ok(try_open(modded));
        ok(fill_cells(*world, VolumeId::world, {{0, 5, 0}, {1, 5, 0}}, ok(modded->parse("m:crate[facing=west]"))));
        Site site(*world, VolumeId::world, {0, 5, 0});
        BlockData data = site.data();
        data.slots[2] = {crate, 9};
        site.store(data);
        ok(assemble(*world, CellBox::at({1, 5, 0}), {}));
        ok(enroll_player(*world, "ann"))->record.inventory.add(*modded, crate, 3);
        ok(save_now(*world));
    }
    {
        const auto world = open();
        EXPECT_TRUE(mentions(world->content->describe(block_at(*world, {0, 5, 0})), "missing:"));
        ok(fill_cells(*world, VolumeId::world, CellBox::at({0, 6, 0}), ok(world->content->parse("stone"))));
        ok(fill_cells(*world, VolumeId{1}, CellBox::at({0, 1, 0}), ok(world->content->parse("stone"))));
        set_mode(world->players.at("ann"), GameMode::creative);
        ok(save_now(*world));
    }
    const auto world = ok(try_open(modded));
    EXPECT_EQ(block_at(*world, {0, 5, 0}), ok(modded->parse("m:crate[facing=west]")).state);
    EXPECT_EQ(world->terrain.data({0, 5, 0})->slots.at(2), (ItemStack{crate, 9}));
    EXPECT_EQ(world->groups.at(VolumeId{1}).grid.block({}), world->terrain.block({0, 5, 0}));
    EXPECT_EQ(world->players.at("ann").record.inventory.count(crate), 3);
}

TEST_F(Store, ItSavesByItselfWithinTwentyTicks) {
    auto world = open();
    fill(*world, CellBox::at({1, 2, 3}), "bricks");
    step(*world, 20);
    while (!world->commit->ready()) std::this_thread::yield();
    fill(*world, CellBox::at({1, 2, 3}), "glass");
    world.reset();
    EXPECT_EQ(block_at(*open(), {1, 2, 3}), block("bricks").state);
}

TEST_F(Store, AFailedSaveKeepsTheOldWorldAndALaterOneLosesNothing) {
    make_saved_world();
    auto world = open();
    const VolumeId id = ok(assemble(*world, {{0, 0, 0}, {3, 3, 3}}, {}));
    fill(*world, CellBox::at({50, 0, 0}), "pink_wool");

    const Result<> refused = (FullDisk(), save_now(*world));
    EXPECT_TRUE(fails_with(refused, "could not be saved"));

    fs::copy(folder, scratch / "copy");
    const auto old = ok(open_world_folder(scratch / "copy", shared_content(), {}, {}));
    EXPECT_EQ(block_at(*old, {0, 0, 0}), block("bricks").state);
    EXPECT_FALSE(old->find_group(id));

    ok(save_now(*world));
    world.reset();
    world = open();
    EXPECT_EQ(block_at(*world, {0, 0, 0}), StateId::air);
    EXPECT_EQ(block_at(*world, {50, 0, 0}), block("pink_wool").state);
    EXPECT_EQ(world->groups.at(id).grid.block_count(), 64);
}

TEST_F(Store, UnloadingDropsOnlyWhatIsSaved) {
    const auto world = ok(try_open(shared_content(), {.unload = true}));
    fill(*world, CellBox::at({500, 9, 9}), "bricks");
    evict_terrain(*world);
    EXPECT_EQ(world->terrain.section_count(), 1U);
    step(*world, 100);
    EXPECT_EQ(world->terrain.section_count(), 0U);
    EXPECT_EQ(block_at(*world, {500, 9, 9}), block("bricks").state);
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {500, 8, 9})).sky(), 14);
}

TEST_F(Store, AGroupSavedFarOutsideTheWorldComesBack) {
    auto world = open();
    drive(*world, build(*world, CellBox::at({0, 700, 0}), "stone"), Velocity{{0, 100, 0}});
    drive(*world, build(*world, CellBox::at({29'999'990, 50, 0}), "stone"), Velocity{{100, 0, 0}});
    step(*world, 400);
    ok(save_now(*world));
    world.reset();
    EXPECT_EQ(open()->groups.size(), 2U);
}

TEST_F(Store, ASleeperWhoseGroundIsNotLoadedStillHoldsThingsUpUntilItGoes) {
    auto world = open();
    const VolumeId slab = build(*world, {{0, -32, 0}, {99, -30, 9}}, "stone").record.id;
    const VolumeId sleeper = build(*world, CellBox::at({90, -29, 5}), "stone").record.id;
    step(*world, 100);
    ASSERT_TRUE(world->groups.at(sleeper).record.asleep);
    const VolumeId faller = build(*world, CellBox::at({5, -25, 5}), "stone").record.id;
    ok(save_now(*world));

    world.reset();
    world = ok(try_open(shared_content(), {.lockstep = false, .unload = true}));
    while (!world->groups.at(faller).record.asleep) step(*world, 1);
    EXPECT_NEAR(world->groups.at(faller).center().xyz.y, -28.5, 0.06);

    world.reset();
    world = ok(try_open(shared_content(), {.unload = true}));
    ASSERT_TRUE(ok(load_group(*world, slab)));
    remove_group(*world, slab);
    step(*world, 100);
    EXPECT_NEAR(ok(load_group(*world, sleeper))->center().xyz.y, -31.5, 0.06);
}

TEST_F(Store, ACutOffFileIsRefused) {
    make_saved_world();
    for (const size_t size : {fs::file_size(file) - 1, size_t{5000}, size_t{50}, size_t{0}}) {
        fs::resize_file(file, size);
        expect_refused_and_untouched("cut off");
    }
}

TEST_F(Store, AForeignOrNewerFileIsRefused) {
    make_saved_world();
    run_sql("PRAGMA user_version = 99");
    expect_refused_and_untouched("format version 99");
    run_sql("PRAGMA application_id = 0");
    expect_refused_and_untouched("another program's SQLite file");
    scratch.write(file, "Dear diary");
    expect_refused_and_untouched("not an SQLite file");
}

TEST_F(Store, OnlyAMissingOrEmptyFolderBecomesAWorld) {
    scratch.write(folder / "notes.txt", "mine");
    expect_refused_and_untouched("world.sqlite is missing");
    EXPECT_TRUE(fails_with(open_world_folder(folder / "notes.txt", shared_content(), {}, {}), "is a file"));
    EXPECT_TRUE(fails_with(open_world_folder(scratch / "new", shared_content(), {"moon"}, {}), "no generator"));
    EXPECT_FALSE(fs::exists(scratch / "new"));
}

TEST_F(Store, AWorldIsOpenOnlyOnce) {
    const auto world = open();
    EXPECT_TRUE(fails_with(try_open(), "already open"));
}

}  // namespace unmoor::test

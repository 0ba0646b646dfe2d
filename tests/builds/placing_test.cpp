#include "builds/export.hpp"
#include "builds/gzip.hpp"
#include "builds/nbt.hpp"
#include "game/systems.hpp"
#include "support/nbt_writer.hpp"
#include "support/party.hpp"
#include "support/served.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/capture.hpp"
#include "systems/blueprints/paste.hpp"
#include "systems/blueprints/placement.hpp"
#include "systems/vehicles/craft.hpp"
#include "world/joints.hpp"
#include "world/streaming.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

Bytes file_bytes(const std::string& written) {
    return {written.begin(), written.end()};
}

i64 count_of(const Volume& volume, const CellBox& box, std::string_view name) {
    return std::ranges::count(volume.copy(box, CellBlock::Layers::blocks).states, block(name).state);
}

/// Of 100³ cells of planks and glass, and not packed, so that it is about a megabyte.
Bytes large_file() {
    std::string cells(1'000'000, '\0');
    cells.back() = '\1';
    return file_bytes(nbt::file(nbt::sponge(
        100, 100, 100, {{"minecraft:oak_planks", nbt::int32(0)}, {"minecraft:glass", nbt::int32(1)}}, cells)));
}

/// Ann is an operator. She looks 45° down to the north.
class Placing : public testing::Test {
protected:
    void open(std::unique_ptr<World> world, WorldPos feet = {0.5, 0.0, 0.5}) {
        party.emplace(std::move(world));
        ann = &party->join_at("ann", feet);
        ok(party->console("op ann"));
        ann->client.set_look({0.0, -0.7853981633974483});
        party->run(2);
    }
    BuildPlacer& placer() { return ann->client.placer(); }
    void run_until(const std::function<bool()>& done) {
        ASSERT_TRUE(eventually([&] {
            for (int tick = 0; tick < 5 && !done(); ++tick) party->run(1);
            return done() || !ann->fault.empty();
        }));
        ASSERT_EQ(ann->fault, "");
    }
    void take_up(Bytes file) {
        placer().offer("boat", std::move(file));
        run_until([&] { return !placer().box().empty() || !placer().is_active(); });
    }
    /// Returns what she is told.
    std::string click(bool as_group) {
        ann->controls = {.attack = as_group, .use = !as_group};
        party->run(1);
        run_until([&] { return !placer().is_active() || placer().is_aiming(); });
        party->run(8);
        ann->controls = {};
        party->run(2);
        return Party::heard(*ann);
    }

    std::optional<Party> party;
    Party::Guest* ann = nullptr;
};

}  // namespace

TEST_F(Placing, AGhostIsTurnedPlacedAsBlocksAndTakenBack) {
    open(make_world("flat"));
    World& world = party->world;
    fill(world, CellBox::at({2, 3, -9}), "chest");
    world.terrain.set_data({2, 3, -9}, {.slots = {{*content().find_item("stick"), 5}}});
    const CellBox around{{-20, -2, -20}, {20, 10, 20}};
    const std::vector<StateId> before = world.terrain.copy(around, CellBlock::Layers::blocks).states;

    // Her line of sight meets the ground at z = -1.12, and the boat of 11 x 6 x 5 reaches away from there.
    take_up(file_bytes(nbt::boat()));
    EXPECT_EQ(placer().box(), (CellBox{{-5, 0, -6}, {5, 5, -2}}));
    EXPECT_EQ(std::ranges::count(placer().ghost()->cells.states, block("oak_planks").state), 110 + 56 + 4);
    placer().turn();
    placer().mirror({0.0, 0.0, -1.0});
    placer().raise(1);
    party->run(1);
    const CellBox box = placer().box();
    EXPECT_EQ(box, (CellBox{{-2, 1, -12}, {2, 6, -2}}));
    EXPECT_TRUE(mentions(click(false), "Placed boat"));
    EXPECT_EQ(count_of(world.terrain, around, "oak_planks"), 170);
    // The mast, at x = 3 and z = 1, is turned to 3, 3 and mirrored to 1, 3.
    EXPECT_EQ(world.terrain.block(box.min + Int3(1, 5, 3)), block("oak_planks").state);
    EXPECT_EQ(world.terrain.data({2, 3, -9}), nullptr);
    EXPECT_FALSE(placer().ghost());
    expect_replica_matches(ann->client, world);

    party->say(*ann, "/undo");
    party->run(3);
    EXPECT_TRUE(world.terrain.copy(around, CellBlock::Layers::blocks).states == before);
    ASSERT_TRUE(world.terrain.data({2, 3, -9}));
    EXPECT_EQ(world.terrain.data({2, 3, -9})->slots[0].count, 5);
    expect_replica_matches(ann->client, world);
    EXPECT_TRUE(mentions(party->say(*ann, "/undo"), "nothing has been assembled"));
}

TEST_F(Placing, AGroupOnWaterIsTrimmedAndHasAHelm) {
    auto sea = make_world("ocean");
    fill(*sea, CellBox::at({0, 2, 0}), "stone");
    open(std::move(sea), {0.5, 3.0, 0.5});
    take_up(file_bytes(nbt::boat()));
    EXPECT_EQ(placer().box().min.y, 0);
    EXPECT_TRUE(mentions(click(true), "171 blocks"));
    ASSERT_EQ(party->world.groups.size(), 1U);
    const Group& boat = party->world.groups.begin()->second;
    const double height = boat.center().xyz.y;
    party->run(100);
    EXPECT_NEAR(boat.center().xyz.y, height, 0.15);
    EXPECT_LT(boat.grid.world_bounds().min.xyz.y, -1.0);
    EXPECT_LT(tilt(boat), 2.0);
    EXPECT_TRUE(boat.find<Craft>() && boat.find<Craft>()->has(PartKind("helm")));
    EXPECT_EQ(boat.record.ownership.owner, "ann");
    party->say(*ann, "/undo");
    EXPECT_TRUE(party->world.groups.empty());
}

TEST_F(Placing, AGroupOnLandIsAsBuiltAndIsRefusedWhereThereIsNoRoom) {
    open(make_world("flat"));
    take_up(file_bytes(nbt::boat()));
    placer().raise(-30);
    EXPECT_TRUE(mentions(click(true), "no room"));
    EXPECT_TRUE(party->world.groups.empty());
    ASSERT_TRUE(placer().is_aiming());
    placer().raise(28);
    EXPECT_TRUE(mentions(click(true), "170 blocks, 102.0 t"));
    EXPECT_NEAR(party->world.groups.begin()->second.grid.world_bounds().min.xyz.y, 0.0, 0.05);
}

TEST_F(Placing, OnlyOperatorsPlaceAndExport) {
    open(make_world("flat"));
    take_up(file_bytes(nbt::boat()));
    ok(party->console("deop ann"));
    EXPECT_TRUE(mentions(click(false), "for the world's owner and operators"));
    take_up(file_bytes(nbt::boat()));
    EXPECT_FALSE(placer().is_active());
    EXPECT_TRUE(mentions(Party::heard(*ann), "Cannot open boat: build files are for the world's owner and operators"));
    placer().ask_for_export({CellBox::at({0, -1, 0})}, "floor");
    party->run(4);
    EXPECT_TRUE(placer().take_exports().empty());
    EXPECT_TRUE(mentions(Party::heard(*ann), "Cannot save it: build files are for"));
    EXPECT_EQ(count_of(party->world.terrain, {{-20, -2, -20}, {20, 10, 20}}, "oak_planks"), 0);
}

TEST_F(Placing, BadFilesAreNamedAndTooMuchOrTooFastIsRefused) {
    open(make_world("flat"));
    take_up(file_bytes(nbt::boat().substr(0, 50)));
    EXPECT_TRUE(mentions(Party::heard(*ann), "Cannot open boat: its gzip data is cut off"));
    ann->client.send(protocol::OfferBuild{7, "huge", (u64{64} << 20U) + 1});
    party->run(3);
    EXPECT_TRUE(mentions(Party::heard(*ann), "at most 64 MB"));

    ann->client.send(protocol::OfferBuild{8, "fast", 1'000'000});
    for (int piece = 0; piece < 9; ++piece) ann->client.send(protocol::BuildPiece{8, Bytes(32768)});
    party->run(3);
    EXPECT_TRUE(mentions(ann->fault, "too fast"));
}

TEST_F(Placing, OnALiveServerTheTicksGoOnAndItArrivesWhole) {
    open(make_world("flat", {.threads = 2, .lockstep = false}));
    take_up(large_file());
    const CellBox box = placer().box();
    ann->controls.use = true;
    std::set<std::string> stages;
    run_until([&] {
        stages.insert(placer().progress().doing);
        const bool has_first = party->world.terrain.block(box.min) == block("oak_planks").state;
        EXPECT_EQ(party->world.terrain.block(box.max) == block("glass").state, has_first);
        return !placer().is_active();
    });
    EXPECT_TRUE(stages.contains("Loading the ground"));
    EXPECT_EQ(count_of(party->world.terrain, box, "oak_planks"), 999'999);
}

TEST(Overlay, WhatChangesWhileItIsPreparedIsKept) {
    const auto world = make_world("flat");
    const Blueprint boat = ok(make_blueprint(ok(read_build(file_bytes(nbt::boat()))), content(), base_registry()));
    Placement placement = ok(plan_placement(boat, {{28.0, 0.0, 4.0}}, content()));
    const CellBox box = placement.overlay->box();
    ok(load_terrain(*world, box.grown(1)));
    std::atomic<float> progress = 0.0F;
    prepare_overlay(*placement.overlay, share_terrain(*world, box), progress);
    EXPECT_EQ(progress, 1.0F);
    EXPECT_EQ(count_of(world->terrain, box, "oak_planks"), 0);
    fill(*world, CellBox::at({20, 0, 20}), "glass");
    ok(carry_out(*world, std::move(placement)));
    EXPECT_EQ(count_of(world->terrain, box, "oak_planks"), 170);
    EXPECT_EQ(world->terrain.block({20, 0, 20}), block("glass").state);
}

TEST(Exports, OtherProgramsGetTheirOwnNamesInVersionThreesLayout) {
    const auto world = make_world("void");
    int x = 0;
    for (const char* ours : {"oak_sign[facing=east]", "grass_block[shade=dry]", "colour_block[red=11,green=3,blue=2]",
                             "wheel", "oak_slab[type=top,waterlogged=true]"}) {
        fill(*world, CellBox::at({x++, 0, 0}), ours);
    }
    Bytes plain = ok(gunzip(ok(export_capture(ok(capture_box(*world, {{0, 0, 0}, {4, 0, 0}})), content())), 9999));
    const Nbt schematic = ok(Nbt::parse(plain, 64))["Schematic"];
    EXPECT_EQ(schematic["Version"].integer(), 3);
    EXPECT_EQ(schematic["Width"].integer(), 5);
    x = 0;
    for (const char* theirs : {"oak_sign[rotation=12]", "grass_block", "red_concrete", "coal_block",
                               "oak_slab[type=top,waterlogged=true]"}) {
        EXPECT_EQ(schematic["Blocks"]["Palette"][text("minecraft:{}", theirs)].integer(),
                  schematic["Blocks"]["Data"].bytes()[x++])
            << theirs;
    }

    // Once another program has changed the cells, the exact ones are out of date.
    const auto first_cell = [&] {
        const Build read = ok(read_build(plain));
        return read.palette[read.cells[0]];
    };
    EXPECT_EQ(first_cell(), "minecraft:oak_sign[facing=east]");
    const ByteSpan cells = schematic["Blocks"]["Data"].bytes();
    plain[cells.data() - plain.data()] = cells[3];
    EXPECT_EQ(first_cell(), "minecraft:coal_block");
}

TEST(Exports, DamagedExtrasAreNamedAndLeaveNoGroupBehind) {
    const auto world = make_world("flat");
    const VolumeId first = build(*world, CellBox::at({0, 0, 0}), "stone").record.id;
    const VolumeId second = build(*world, CellBox::at({1, 0, 0}), "stone").record.id;
    const WorldPos between(1.0, 0.5, 0.5);
    ok(add_joint(*world, {.ends = {joint_end(*world, first, between), joint_end(*world, second, between)}}));
    const Build sound = ok(read_build(ok(export_capture(ok(capture_machine(*world, first)), content()))));
    const auto paste_with = [&](const std::function<void(Build&)>& damage) -> Result<Pasted> {
        Build damaged = sound;
        damage(damaged);
        UNMOOR_LET(again, read_build(ok(write_sponge(damaged, content()))));
        UNMOOR_LET(placement, plan_placement(ok(make_blueprint(again, content(), base_registry())),
                                             {{9.0, 0.0, 0.0}, {}, true}, content()));
        return carry_out(*world, std::move(placement));
    };
    EXPECT_TRUE(fails_with(paste_with([](Build& b) { b.parts[1].traits.kind = "mod:gone"; }), "mod:gone"));
    EXPECT_TRUE(
        fails_with(paste_with([](Build& b) { b.parts[0].traits.density_scale = NAN; }), "part 0: its DensityScale"));
    EXPECT_TRUE(fails_with(paste_with([](Build& b) { b.joints[0].ends[1].part = 2; }), "part 2, which the file lacks"));
    EXPECT_TRUE(fails_with(paste_with([](Build& b) { b.joints[0].ends[0].axis = Vec3(0.0); }), "joint 0: its Axis"));
    EXPECT_TRUE(fails_with(paste_with([](Build& b) { b.joints[0].ends[1].part = 0; }), "two different builds"));
    EXPECT_EQ(world->groups.size(), 2U);
    EXPECT_EQ(ok(paste_with([](Build& /*sound*/) {})).groups.size(), 2U);
    EXPECT_EQ(world->joints.all.size(), 2U);
}

TEST(RemoteBuilds, AFileGoesToARealServerAndAnExportComesBack) {
    const Scratch folder;
    Served server(folder / "world");
    Visitor ann(server, folder / "ann", "ann");
    server.ask("op ann");
    BuildPlacer& placer = ann.client.placer();
    const auto play_until = [&](const Controls& controls, const std::function<bool()>& done) {
        for (int tick = 0; tick < 2000 && !done(); ++tick) ok(ann.tick(controls));
        ASSERT_TRUE(done());
    };
    ann.client.set_look({0.0, 1.2});
    placer.offer("cube", large_file());
    play_until({}, [&] { return !placer.box().empty(); });
    const Cell corner = placer.box().min + Int3(50, 0, 99);
    play_until({.use = true}, [&] { return !placer.is_active(); });
    std::vector<BuildPlacer::Export> exports;
    placer.ask_for_export({{corner, corner + one_up}}, "edge");
    play_until({}, [&] { return !exports.empty() || !(exports = placer.take_exports()).empty(); });
    const Build edge = ok(read_build(exports.at(0).file));
    EXPECT_EQ(edge.size, Int3(1, 2, 1));
    EXPECT_EQ(edge.palette.at(edge.cells[1]), "minecraft:oak_planks");
}

}  // namespace unmoor::test

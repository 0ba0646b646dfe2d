#include "systems/hulls/hull.hpp"
#include "store/world_file.hpp"
#include "support/hulls.hpp"
#include "systems/helm/helm.hpp"
#include "systems/helm/preview.hpp"
#include "systems/hulls/hull_survey.hpp"
#include "systems/hulls/pouring.hpp"
#include "systems/menus/menus.hpp"
#include "world/cut_off.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/hash.hpp"
#include "world/moments.hpp"
#include "world/moor.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

constexpr Vec3 up(0, 1, 0);

double volume_at(const Group& group, Cell cell) {
    return group.grid.pool_at(cell)->volume;
}

/// The empty cells that water standing `level` high outside cannot reach, by a plain flood fill.
std::set<Cell> out_of_reach(const Grid& grid, int level) {
    CellBox box = grid.bounds().grown(1);
    box.max.y = level - 1;
    std::set<Cell> dry;
    for (const Cell cell : box) {
        if (grid.block(cell) == StateId::air) dry.insert(cell);
    }
    for (std::vector open{box.min}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        if (dry.erase(cell) == 0) continue;
        for (const Face face : all_faces) open.push_back(cell + offset_of(face));
    }
    return dry;
}

/// A stone barge, 30 long, that draws over half its height.
Group& barge(World& world, bool bulkheads) {
    constexpr CellBox box{{0, 0, 0}, {39, 9, 19}};
    fill_tub(world, box, "stone");
    for (const int x : {10, 20, 30}) fill(world, {{x, 1, 1}, {x, 9, 18}}, bulkheads ? "oak_planks" : "air");
    return set_loose(world, box);
}

}  // namespace

TEST(Hulls, EveryCellThatTheSeaCannotReachIsInsideAndNoCompartmentFloodsLate) {
    for (u64 seed = 0; seed < 40; ++seed) {
        Random random(seed);
        Grid grid(content());
        constexpr CellBox room{{-6, -4, -5}, {7, 5, 6}};
        for (int boxes = 0; boxes < 5; ++boxes) {
            const CellBox box = CellBox::between(random_cell(random, room), random_cell(random, room));
            grid.fill(box, block("stone"));
            if (const CellBox hollow{box.min + Int3(1), box.max - Int3(1, random.between(0, 1), 1)}; !hollow.empty()) {
                grid.fill(hollow, {});
            }
        }
        for (int holes = 0; holes < 12; ++holes) grid.set(random_cell(random, room), {});
        const Hull hull = survey_hull(grid);
        const std::vector<double> spills = spill_heights(hull, grid, up);
        for (int level = room.min.y + 1; level <= room.max.y + 1; ++level) {
            const std::set<Cell> dry = out_of_reach(grid, level);
            for (const Cell cell : dry) ASSERT_TRUE(hull.shape && hull.shape->compartment_at(cell)) << seed;
            for (const Cell cell : CellBox{room.min, {room.max.x, level - 1, room.max.z}}) {
                const auto index = hull.shape ? hull.shape->compartment_at(cell) : std::nullopt;
                if (index && !dry.contains(cell)) {
                    ASSERT_LT(spills[*index], level) << seed;
                }
            }
        }
    }
}

TEST(Hulls, TheVolumeUnderATiltedLevelMatchesACountOfPoints) {
    Grid grid(content());
    grid.fill({{0, 0, 0}, {11, 9, 6}}, block("stone"));
    grid.fill({{1, 1, 1}, {10, 8, 5}}, {});
    const Hull hull = survey_hull(grid);
    ASSERT_EQ(hull.compartments.size(), 1U);
    EXPECT_DOUBLE_EQ(hull.compartments[0].capacity, 400.0);
    Random random(1);
    for (int round = 0; round < 12; ++round) {
        const Vec3 tilted = round == 0 ? up : glm::normalize(Vec3{random.unit(), random.unit(), random.unit()} - 0.5);
        const double volume = 20.0 + 360.0 * random.unit();
        const double level = level_of(hull.compartments[0], tilted, volume, 0.0);
        Moments under;
        for (const Cell part : CellBox{{8, 8, 8}, {87, 71, 47}}) {
            if (const Vec3 point = center_of(part).xyz / 8.0; glm::dot(point, tilted) < level) {
                under.add_point(1.0 / 512, point);
            }
        }
        EXPECT_NEAR(under.total, volume, round == 0 ? 3.2 : 1.5);
        EXPECT_TRUE(near(wetted(hull.compartments[0], tilted, level).volume.center(), under.center(), 0.15));
    }
}

TEST(Hulls, StairsSlabsPanesAndShutDoorsSealAndFencesDoNot) {
    const std::map<std::string, bool> seals{{"oak_stairs", true},
                                            {"oak_slab", true},
                                            {"glass_pane", true},
                                            {"oak_door", true},
                                            {"oak_trapdoor", true},
                                            {"oak_door[open=true]", false},
                                            {"oak_trapdoor[open=true]", false},
                                            {"oak_fence", false},
                                            {"ladder", false}};
    for (const auto& [name, sealed] : seals) {
        Grid grid(content());
        grid.fill({{0, 0, 0}, {6, 4, 6}}, block("stone"));
        grid.fill({{1, 1, 1}, {5, 4, 5}}, {});
        grid.set({0, 2, 3}, block(name));
        const Hull hull = survey_hull(grid);
        EXPECT_EQ(spill_heights(hull, grid, up).at(hull.shape->compartment_at({3, 1, 3}).value()), sealed ? 5.0 : 2.0)
            << name;
    }
}

TEST(Hulls, FloatOnTheirAirAndSleep) {
    // 100 blocks of floor and 36 in each of three rings. The larger one is summed by bricks.
    for (const auto& [side, height, blocks] : {std::tuple(10, 7, 100 + 36 * 6), {20, 8, 400 + 76 * 7}}) {
        const auto world = make_world("ocean");
        const Group& boat = tub(*world, {{0, 0, 0}, {side - 1, height - 1, side - 1}}, "dirt");
        step(*world, 900);
        EXPECT_NEAR(draught(boat), blocks * 1.5 / (side * side), 0.03) << side;
        EXPECT_EQ(flooded(boat), 0.0);
        EXPECT_TRUE(boat.record.asleep);
    }
}

TEST(Hulls, AnOpeningLetsInWhatItsAreaAndHeadSay) {
    const auto world = make_world("ocean");
    fill_tub(*world, {{0, -8, 0}, {19, 3, 19}}, "stone");
    Group& dock = set_loose(*world, {{0, -8, 0}, {19, 3, 19}});
    drive(*world, dock, Velocity());
    step(*world, 5);
    EXPECT_EQ(flooded(dock), 0.0);
    // Two cells of the side, with their middles 3.5 under y = 0.
    refit(*world, dock, {{0, 4, 5}, {0, 4, 6}}, "air");
    step(*world, 200);
    EXPECT_NEAR(flooded(dock), 10 * 0.6 * 2 * std::sqrt(2 * 9.81 * (3.5 + sea_surface)), 0.05);
    step(*world, 7000);
    EXPECT_NEAR(flooded(dock), 18 * 18 * (7 + sea_surface) + 2, 1.0) << "it stops at the level of the sea";
    EXPECT_TRUE(dock.grid.pool_at({5, 1, 5})->awash);
}

TEST(Hulls, BulkheadsSaveAShipFromTheHoleThatSinksItWithout) {
    for (const bool bulkheads : {false, true}) {
        const auto world = make_world("ocean");
        const Group& ship = barge(*world, bulkheads);
        step(*world, 500);
        ASSERT_LT(tilt(ship), 1.0);
        refit(*world, ship, {{14, 0, 8}, {16, 0, 10}}, "air");
        step(*world, 2000);
        if (!bulkheads) {
            EXPECT_NEAR(draught(ship), 31.9, 0.2);
            continue;
        }
        EXPECT_LT(draught(ship), 9.0);
        EXPECT_GT(tilt(ship), 1.0) << "it lists toward the flooded hold";
        EXPECT_GT(volume_at(ship, {15, 1, 5}), 900.0);
        EXPECT_NEAR(volume_at(ship, {15, 1, 5}), flooded(ship), 1e-9);
    }
}

TEST(Hulls, AShutDoorHoldsWaterBackAndAnOpenOneLevelsIt) {
    const auto world = make_world("flat");
    fill_tub(*world, {{0, 0, 0}, {12, 4, 6}}, "stone", true);
    fill(*world, {{6, 1, 1}, {6, 3, 5}}, "stone");
    const auto hang_door = [&](VolumeId id, const char* open) {
        ok(write_edits(*world, id,
                       {{{6, 1, 3}, block(text("oak_door[facing=east,half=lower,open={}]", open))},
                        {{6, 2, 3}, block(text("oak_door[facing=east,half=upper,open={}]", open))}},
                       {}));
    };
    hang_door(VolumeId::world, "false");
    const Group& tank = set_loose(*world, {{0, 0, 0}, {12, 4, 6}});
    ok(set_fluid(*world, tank.record.id, {{1, 1, 1}, {5, 2, 5}}, water().fluid));
    step(*world, 100);
    EXPECT_NEAR(volume_at(tank, {1, 1, 1}), 50.0, 1e-9);
    EXPECT_EQ(volume_at(tank, {11, 1, 1}), 0.0);

    hang_door(tank.record.id, "true");
    step(*world, 20);
    EXPECT_GT(volume_at(tank, {11, 1, 1}), 3.0);
    EXPECT_LT(volume_at(tank, {11, 1, 1}), 6.0) << "a doorway passes about 5 m³ a second";
    step(*world, 600);
    EXPECT_NEAR(volume_at(tank, {11, 1, 1}), 25.0, 1.0);
    EXPECT_NEAR(flooded(tank), 50.0, 1e-6);
    EXPECT_TRUE(tank.record.asleep);
}

TEST(Hulls, WaterRisesThroughAFullHoldIntoTheDeckAbove) {
    const auto world = make_world("ocean");
    constexpr CellBox box{{0, -9, 0}, {7, 2, 7}};
    fill_tub(*world, box, "stone");
    fill(*world, {{1, -6, 1}, {6, -6, 6}}, "stone");
    fill(*world, CellBox::at({3, -6, 3}), "air");
    Group& dock = set_loose(*world, box);
    drive(*world, dock, Velocity());
    refit(*world, dock, CellBox::at({5, 0, 5}), "air");
    step(*world, 100);
    EXPECT_GT(volume_at(dock, {1, 1, 1}), 30.0);
    EXPECT_EQ(volume_at(dock, {1, 5, 1}), 0.0) << "one compartment at a time";
    step(*world, 2000);
    EXPECT_NEAR(volume_at(dock, {1, 5, 1}), 36 * (5 + sea_surface), 0.5);
}

TEST(Hulls, OneThatIsOverloadedFloodsOverTheSideAndASealedOneDivesDry) {
    for (const bool lid : {false, true}) {
        const auto world = make_world("ocean");
        const Group& hull = tub(*world, {{0, 0, 0}, {7, 3, 7}}, "stone", lid);
        step(*world, 900);
        EXPECT_NEAR(draught(hull), 31.9, 0.1);
        EXPECT_NEAR(flooded(hull), lid ? 0.0 : 108.0, 0.01);
        EXPECT_TRUE(hull.record.asleep);
    }
}

TEST(Hulls, FluidAboardWeighsStaysAndFallsNoFasterThanItsTub) {
    const auto world = make_world("ocean");
    Group& boat = tub(*world, {{0, 0, 0}, {9, 3, 9}}, "oak_planks");
    step(*world, 400);
    const double empty = draught(boat);
    for (int bucket = 0; bucket < 30; ++bucket) ok(pour_fluid({*world, boat.record.id, {4, 1, 4}}, water().fluid.id()));
    EXPECT_TRUE(fails_with(pour_fluid({*world, boat.record.id, {4, 1, 4}}, content().full_fluid("lava_source").id()),
                           "water_source in there already"));
    EXPECT_TRUE(fails_with(pour_fluid({*world, boat.record.id, {0, 4, 0}}, water().fluid.id()), "run off"));
    step(*world, 400);
    EXPECT_NEAR(draught(boat) - empty, 0.3, 0.02);
    set_velocity(*world, boat, {{6, 0, 0}, {0, 1, 0}});
    step(*world, 400);
    EXPECT_NEAR(flooded(boat), 30.0, 1e-9);

    Group& light = tub(*world, {{40, 200, 0}, {44, 203, 4}}, "white_wool");
    ok(set_fluid(*world, light.record.id, {{1, 1, 1}, {3, 2, 3}}, water().fluid));
    step(*world, 20);
    EXPECT_NEAR(light.record.velocity.linear.y, -9.81, 0.35);
    drive(*world, light, Velocity{{}, {1.5, 0, 0}});
    step(*world, 50);
    EXPECT_LT(flooded(light), 0.1) << "turned over, it is emptied";
}

TEST(Hulls, FluidFollowsEditsAndPieces) {
    const auto world = make_world("flat");
    const Group& tank = tub(*world, {{0, 0, 0}, {14, 4, 6}}, "stone");
    ok(set_fluid(*world, tank.record.id, {{1, 1, 1}, {13, 1, 5}}, water().fluid));
    refit(*world, tank, {{4, 1, 1}, {6, 4, 5}}, "stone");
    EXPECT_NEAR(volume_at(tank, {1, 1, 1}), 65 * 0.3, 1e-6);
    EXPECT_NEAR(volume_at(tank, {13, 1, 1}), 65 * 0.7, 1e-6);
    refit(*world, tank, {{5, 0, 0}, {5, 4, 6}}, "air");
    ASSERT_EQ(world->groups.size(), 2U);
    EXPECT_NEAR(flooded(world->groups.rbegin()->second), 65 * 0.3, 1e-6);
    EXPECT_NEAR(flooded(tank), 65 * 0.7, 1e-6);
}

TEST(Hulls, ALargeOneIsSurveyedOffTheTickAndTheSameForAnyThreads) {
    std::set<u64> hashes;
    for (const int threads : {1, 2}) {
        const auto world = make_world("ocean", {.threads = threads});
        fill_tub(*world, {{0, 0, 0}, {79, 7, 39}}, "stone");
        fill(*world, {{40, 1, 20}, {40, 70, 20}}, "oak_log");
        const Group& ship = set_loose(*world, {{0, 0, 0}, {79, 70, 39}});
        step(*world, 60);
        refit(*world, ship, CellBox::at({20, 0, 20}), "air");
        step(*world, 2);
        EXPECT_EQ(flooded(ship), 0.0);
        step(*world, 20);
        EXPECT_GT(flooded(ship), 1.0);
        hashes.insert(hash_world(*world));
    }
    EXPECT_EQ(hashes.size(), 1U);
}

TEST(Hulls, AFloodIsSavedAndGoesOn) {
    const Scratch folder;
    const auto open = [&] { return ok(open_world_folder(folder / "w", shared_content(), {"ocean", 1}, {})); };
    const auto steady = make_world("ocean");
    auto saved = open();
    for (World* world : {steady.get(), saved.get()}) {
        const Group& ship = barge(*world, true);
        step(*world, 200);
        refit(*world, ship, CellBox::at({15, 0, 9}), "air");
        step(*world, 100);
    }
    const double before = flooded(saved->groups.begin()->second);
    ok(save_now(*saved));
    saved.reset();
    saved = open();
    const Group& ship = saved->groups.begin()->second;
    EXPECT_GT(before, 20.0);
    EXPECT_EQ(volume_at(ship, {15, 1, 5}), before);
    step(*steady, 100);
    step(*saved, 100);
    EXPECT_NEAR(flooded(ship), flooded(steady->groups.begin()->second), 0.01);
}

TEST(Hulls, AssemblingLeavesTheSeaAndTakesAPondAndMooringPutsBothBack) {
    const auto world = make_world("ocean");
    constexpr CellBox box{{0, -2, 0}, {11, 2, 9}};
    fill(*world, box, "oak_planks");
    ok(fill_cells(*world, VolumeId::world, {{1, -1, 1}, {5, -1, 8}}, water()));
    fill(*world, {{1, 0, 1}, {5, 2, 8}}, "air");
    ok(fill_cells(*world, VolumeId::world, {{7, 2, 2}, {9, 2, 4}}, water()));
    const Group& ship = set_loose(*world, box);
    EXPECT_NEAR(flooded(ship), 9.0, 1e-9);
    EXPECT_EQ(world->terrain.value({8, -1, 3}), water()) << "the sea has closed";
    EXPECT_FALSE(world->terrain.fluid({8, 2, 3}));

    ok(moor(*world, ship.record.id));
    step(*world, 60);
    EXPECT_FALSE(world->terrain.fluid({3, -1, 3}));
    EXPECT_EQ(world->terrain.value({8, 2, 3}), water());
}

TEST(Helm, ShowsMassDraughtStabilityAndFlooding) {
    const auto world = make_world("ocean");
    const Group& boat = tub(*world, {{0, 0, 0}, {9, 3, 9}}, "oak_planks");
    step(*world, 400);
    Actor& player = *ok(enroll_player(*world, "ann"));
    player.get<OpenMenu>().volume = boat.record.id;
    const auto readings = [&] {
        HelmView view;
        describe_helm(*world, player, view);
        return view.text;
    };
    // 208 blocks of 600 kg on 100 m². The metacentre is 0.62 + 6.68 m over the keel, and the centre of mass 1.54 m.
    const std::string dry = readings();
    constexpr std::string_view start = "208 blocks, 124.8 t\nDraught 1.2 m\nStability ";
    ASSERT_TRUE(dry.starts_with(start) && dry.ends_with(" m: steady")) << dry;
    EXPECT_NEAR(std::stod(dry.substr(start.size())), 5.76, 0.1);
    ok(set_fluid(*world, boat.record.id, {{1, 1, 1}, {8, 1, 8}}, water().fluid));
    step(*world, 400);
    EXPECT_TRUE(readings().ends_with(text("\nFlooded {:.0f} m³", flooded(boat)))) << readings();
    EXPECT_GT(flooded(boat), 56.0);
}

TEST(Helm, PreviewsTheWaterlineOrWhyItWillSink) {
    const auto world = make_world("flat");
    Actor& player = *ok(enroll_player(*world, "ann"));
    ok(connect_player(*world, player, 32));
    const auto summary_of_box = [&](const CellBox& box) {
        std::vector<Cell> cells;
        for (const Cell cell : box) {
            if (world->terrain.block(cell) != StateId::air) cells.push_back(cell);
        }
        preview_build(*world, player, cells);
        step(*world, 12);
        return player.get<HelmWork>().preview->summary;
    };
    constexpr CellBox boat{{10, 0, 10}, {19, 3, 19}};
    fill_tub(*world, boat, "stone");
    EXPECT_EQ(summary_of_box(boat),
              "208 blocks, 499.2 t\nIt will sink:\nit weighs 499.2 t.\nIts hull can float 400.0 t.\n"
              "Enclose over 100 m³ more air.\nOr use lighter blocks");

    // So many blocks go to a worker. They are 1,600 of floor, and 156 in each of five rings.
    constexpr CellBox barge{{30, 0, 0}, {69, 5, 39}};
    fill_tub(*world, barge, "stone");
    EXPECT_TRUE(
        summary_of_box(barge).starts_with("2380 blocks, 5712.0 t\nIt will draw 3.6 m\nDeck 2.4 m over the water"));
    i64 marks = 0;
    for (const CellBox& box : player.get<HelmWork>().preview->boxes) marks += box.count();
    EXPECT_EQ(marks, 2380 + 1600 + 3 * 156) << "the four layers under water are marked twice";
    fill(*world, CellBox::at({30, 2, 20}), "air");
    EXPECT_TRUE(summary_of_box(barge).ends_with("water gets in 2 m over the keel.\nClose that opening"));

    player.record.mode = GameMode::creative;
    EXPECT_TRUE(
        summary_of_box(boat).ends_with("It will draw 2.4 m\nDeck 1.6 m over the water\nBlocks lightened to 48%"));
}

TEST(Trimming, CountsTheAirSoThatAFloodedShipSinks) {
    const auto world = make_world("ocean");
    constexpr CellBox box{{0, 0, 0}, {19, 5, 9}};
    fill_tub(*world, box, "oak_planks");
    const Group& ship = set_loose(*world, box, true);
    step(*world, 800);
    EXPECT_NEAR(draught(ship), 0.6 * 6, 0.03);
    EXPECT_NEAR(ship.mass.mass, 200 * 3.6 * 1000, 100.0);
    EXPECT_LT(tilt(ship), 0.1);
    refit(*world, ship, {{9, 0, 4}, {10, 0, 5}}, "air");
    step(*world, 1500);
    EXPECT_GT(draught(ship), 25.0);
}

TEST(Trimming, KeepsPortsOutOfTheWater) {
    const auto world = make_world("ocean");
    constexpr CellBox box{{0, 0, 0}, {19, 7, 9}};
    fill_tub(*world, box, "oak_planks", true);
    fill(*world, CellBox::at({5, 4, 0}), "air");
    const Group& ship = set_loose(*world, box, true);
    step(*world, 800);
    EXPECT_NEAR(draught(ship), 3.5, 0.03);
    EXPECT_EQ(flooded(ship), 0.0);
}

}  // namespace unmoor::test

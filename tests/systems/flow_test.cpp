#include "store/world_file.hpp"
#include "support/worlds.hpp"
#include "systems/fluids/state.hpp"
#include "systems/hulls/pouring.hpp"
#include "voxel/currents.hpp"
#include "world/edit.hpp"
#include "world/saving.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

Fluid fluid(std::string_view name, int level = 8) {
    return {content().find_fluid(name).value(), level};
}

void pour(World& world, Cell cell, Fluid what) {
    ok(set_fluid(world, VolumeId::world, CellBox::at(cell), what));
}

std::string name_at(const World& world, Cell cell) {
    return content()[world.terrain.block(cell)].type->name;
}

/// The rules of water and lava among full blocks, applied to every cell of a walled box in every step.
class SlowFlow {
public:
    struct Spot {
        std::string block = "air";
        bool lava = false;
        bool source = false;
        int level = 0;

        bool operator==(const Spot&) const = default;
    };

    explicit SlowFlow(const CellBox& box) {
        for (const Cell cell : box) spots[cell] = {};
    }

    void step(u64 tick) {
        if (tick % 5 != 0) return;
        std::map<Cell, Spot> next = spots;
        for (auto& [cell, spot] : next) {
            const auto [after, by_lava] = become(cell);
            if (!by_lava || tick % 30 == 0) spot = after;
        }
        spots = std::move(next);
    }

    std::map<Cell, Spot> spots;

private:
    Spot at(Cell cell) const { return spots.contains(cell) ? spots.at(cell) : Spot{"stone"}; }

    std::pair<Spot, bool> become(Cell cell) const {
        const Spot own = at(cell);
        const Spot above = at(cell + Int3(0, 1, 0));
        if (own.block != "air") return {own, false};
        bool meets_water = above.level > 0 && !above.lava;
        for (const Face side : horizontal_faces) {
            meets_water |= at(cell + offset_of(side)).level > 0 && !at(cell + offset_of(side)).lava;
        }
        if (own.level > 0 && own.lava && meets_water) return {{own.source ? "obsidian" : "cobblestone"}, false};
        if (own.level > 0 && !own.lava && above.level > 0 && above.lava) return {{"stone"}, true};
        if (own.source) return {own, false};

        Spot fed;
        int sources = 0;
        const auto is_kin = [&](const Spot& other) {
            return other.level > 0 && (own.level == 0 || other.lava == own.lava);
        };
        for (const Face side : horizontal_faces) {
            const Spot next = at(cell + offset_of(side));
            if (!is_kin(next) || (!next.source && at(cell + offset_of(side) - Int3(0, 1, 0)).block == "air")) continue;
            sources += next.source ? 1 : 0;
            if (const int level = next.level - (next.lava ? 2 : 1); level > fed.level) {
                fed = {"air", next.lava, false, level};
            }
        }
        if (is_kin(above)) fed = {"air", above.lava, false, 8};
        const Spot below = at(cell - Int3(0, 1, 0));
        if (own.level > 0 && !own.lava && sources >= 2 && (below.block != "air" || (below.source && !below.lava))) {
            fed = {"air", false, true, 8};
        }
        return {fed, own.level > 0 ? own.lava : fed.lava};
    }
};

CellValue value_of(const SlowFlow::Spot& spot) {
    return {block(spot.block).state,
            fluid(text("{}{}", spot.lava ? "lava" : "water", spot.source ? "_source" : ""), spot.level)};
}

}  // namespace

TEST(Flow, MatchesASlowTwinUnderRandomEdits) {
    for (u64 seed = 0; seed < 12; ++seed) {
        // It straddles a corner of eight sections, or lies well within one.
        const Int3 shift(seed % 2 == 0 ? 0 : 16);
        const CellBox box{Cell{-5, -3, -4} + shift, Cell{4, 2, 4} + shift};
        Random random(seed);
        const auto world = make_world("void");
        fill(*world, box.grown(1), "stone");
        fill(*world, box, "air");
        SlowFlow twin(box);
        for (int tick = 0; tick < 300; ++tick) {
            for (int edits = tick == 0 ? 30 * static_cast<int>(2 + seed % 3) : random.between(-2, 1); edits > 0;
                 --edits) {
                const int roll = random.between(tick == 0 ? 0 : 20, 39);
                const Cell cell = random_cell(random, box);
                SlowFlow::Spot& spot = twin.spots[cell];
                spot = roll < 24   ? SlowFlow::Spot{"stone"}
                       : roll < 34 ? SlowFlow::Spot{}
                                   : SlowFlow::Spot{"air", roll >= 38, true, 8};
                ok(fill_cells(*world, VolumeId::world, CellBox::at(cell), value_of(spot)));
            }
            step(*world, 1);
            twin.step(world->record.tick);
            if (tick % 5 != 4) continue;
            for (const auto& [cell, spot] : twin.spots) {
                ASSERT_EQ(world->terrain.value(cell), value_of(spot))
                    << text("seed {}, tick {}, at {} {} {}", seed, tick, cell.x, cell.y, cell.z);
            }
        }
    }
}

TEST(Flow, WaterStepsEveryQuarterSecondAndLavaEveryOneAndAHalf) {
    const auto world = make_world("flat");
    pour(*world, {0, 0, 0}, fluid("water_source"));
    pour(*world, {40, 0, 0}, fluid("lava_source"));
    step(*world, 4);
    EXPECT_FALSE(world->terrain.fluid({1, 0, 0}));
    step(*world, 1);
    EXPECT_EQ(world->terrain.fluid({1, 0, 0}), fluid("water", 7));
    step(*world, 24);
    EXPECT_FALSE(world->terrain.fluid({41, 0, 0}));
    step(*world, 1);
    EXPECT_EQ(world->terrain.fluid({41, 0, 0}), fluid("lava", 6));
    step(*world, 200);
    EXPECT_EQ(world->terrain.fluid({43, 0, 0}), fluid("lava", 2));
    EXPECT_FALSE(world->terrain.fluid({44, 0, 0}));
}

TEST(Flow, IsStoppedByABlocksRealBoxes) {
    // In a channel that runs east, two cells from the source, where the water would stand 6/9 high.
    const std::map<std::string, bool> passes{{"oak_fence[north=true,south=true]", true},
                                             {"glass_pane[north=true,south=true]", false},
                                             {"oak_slab[type=top]", true},
                                             {"oak_slab[type=bottom]", true},
                                             {"oak_stairs[facing=east]", false},
                                             {"oak_stairs[facing=west]", false},
                                             {"oak_trapdoor[facing=east,open=true]", false},
                                             {"oak_trapdoor[facing=north,open=true]", true},
                                             {"torch", true},
                                             {"glass", false}};
    for (const auto& [name, gets_by] : passes) {
        const auto world = make_world("flat");
        fill(*world, {{-1, 0, -1}, {9, 0, 1}}, "stone");
        fill(*world, {{0, 0, 0}, {8, 0, 0}}, "air");
        fill(*world, CellBox::at({2, 0, 0}), name);
        pour(*world, {0, 0, 0}, fluid("water_source"));
        step(*world, 60);
        EXPECT_EQ(static_cast<bool>(world->terrain.fluid({3, 0, 0})), gets_by) << name;
    }
}

TEST(Flow, ASlabIsADamForWaterThatWouldLieUnderItsTop) {
    const auto world = make_world("flat");
    fill(*world, {{3, 0, -9}, {3, 0, 9}}, "stone_slab");
    pour(*world, {0, 0, 0}, fluid("water_source"));
    step(*world, 100);
    EXPECT_EQ(world->terrain.fluid({3, 0, 0}), fluid("water", 5));
    EXPECT_FALSE(world->terrain.fluid({3, 0, 1})) << "4/9 is under a half";
}

TEST(Flow, LightFollowsIt) {
    const auto world = make_world("flat");
    pour(*world, {0, 0, 0}, fluid("lava_source"));
    pour(*world, {40, 0, 0}, fluid("water_source"));
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {6, 0, 0})).block(), 9);
    step(*world, 100);
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {6, 0, 0})).block(), 12);
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {43, 0, 0})).sky(), 14);
    pour(*world, {0, 0, 0}, {});
    pour(*world, {40, 0, 0}, {});
    step(*world, 200);
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {6, 0, 0})).block(), 0);
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {43, 0, 0})).sky(), 15);
}

TEST(Flow, StillFluidIsNotTickedAndADrySectionKeepsNothing) {
    const auto world = make_world("ocean");
    fill(*world, {{-3, -6, -3}, {3, -1, 3}}, "air");
    fill(*world, {{-9, 10, -9}, {9, 10, 9}}, "stone");
    pour(*world, {0, 11, 0}, fluid("water_source"));
    step(*world, 200);
    EXPECT_EQ(world->terrain.fluid({0, -1, 0}), fluid("water_source")) << "the sea has closed";
    EXPECT_TRUE(world->get<FlowLists>().ticking.empty());
    pour(*world, {0, 11, 0}, {});
    step(*world, 100);
    EXPECT_TRUE(world->get<FlowLists>().ticking.empty());
    const FluidLayer& layer = world->terrain.find({0, 0, 0})->fluids;
    EXPECT_TRUE(layer.dry() && layer.uniform() && layer.ticking.empty());
}

TEST(Flow, RunsDownItsSlopeAndDownAFall) {
    const auto world = make_world("flat");
    pour(*world, {0, 0, 0}, fluid("water_source"));
    pour(*world, {40, 5, 0}, fluid("water_source"));
    step(*world, 100);
    EXPECT_TRUE(near(flow_at(world->terrain, {-3, 0, 0}), {-1, 0, 0}, 1e-9));
    EXPECT_TRUE(near(flow_at(world->terrain, {2, 0, 2}), {0.7071, 0, 0.7071}, 1e-4));
    EXPECT_TRUE(near(flow_at(world->terrain, {41, 3, 0}), {0, -1, 0}, 1e-9));
    EXPECT_EQ(flow_at(world->terrain, {0, 0, 0}), Vec3(0.0));
}

TEST(Flow, ALilyPadGoesWithItsWater) {
    const auto world = make_world("flat");
    pour(*world, {0, 0, 0}, fluid("water_source"));
    step(*world, 50);
    fill(*world, CellBox::at({2, 1, 0}), "lily_pad");
    step(*world, 50);
    EXPECT_EQ(name_at(*world, {2, 1, 0}), "lily_pad");
    pour(*world, {0, 0, 0}, {});
    step(*world, 100);
    EXPECT_EQ(name_at(*world, {2, 1, 0}), "air");
}

TEST(Faults, AFlowWaitsForTerrainAndEndsAsIfItHadBeenThere) {
    constexpr CellBox around{{15, 0, 5}, {45, 8, 27}};
    const auto whole = make_world("flat");
    const auto streamed = make_world("flat", {.unload = true});
    for (World* world : {whole.get(), streamed.get()}) {
        pour(*world, {28, 6, 16}, fluid("water_source"));
        step(*world, 95);
    }
    EXPECT_TRUE(whole->terrain.fluid({33, 0, 16}));
    EXPECT_FALSE(streamed->terrain.loaded(CellBox::at({33, 0, 16})));
    EXPECT_TRUE(streamed->get<FlowLists>().ticking.empty()) << "waiting costs nothing";
    step(*streamed, 6);
    ok(load_terrain(*streamed, around.grown(1)));
    step(*streamed, 90);
    for (const Cell cell : around) ASSERT_EQ(streamed->terrain.fluid(cell), whole->terrain.fluid(cell));
}

TEST(Flow, ResumesAfterAReloadAtTheSameTick) {
    const Scratch folder;
    const auto open = [&] { return ok(open_world_folder(folder / "w", shared_content(), {"flat", 1}, {})); };
    const auto steady = make_world("flat");
    auto saved = open();
    for (World* world : {steady.get(), saved.get()}) {
        pour(*world, {0, 4, 0}, fluid("water_source"));
        pour(*world, {5, 0, 0}, fluid("lava_source"));
    }
    for (int round = 0; round < 6; ++round) {
        step(*steady, 17);
        step(*saved, 17);
        for (const Cell cell : CellBox{{-10, 0, -10}, {10, 5, 10}}) {
            ASSERT_EQ(saved->terrain.value(cell).fluid, steady->terrain.value(cell).fluid) << round;
        }
        ok(save_now(*saved));
        saved.reset();
        saved = open();
        ok(load_terrain(*saved, {{-10, 0, -10}, {10, 5, 10}}));
    }
    EXPECT_EQ(name_at(*saved, {5, 0, 0}), name_at(*steady, {5, 0, 0}));
    EXPECT_TRUE(saved->terrain.fluid({-8, 0, 0}));
}

}  // namespace unmoor::test

#include "support/worlds.hpp"
#include "world/edit.hpp"
#include "world/streaming.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

/// Whether slabs and stairs close the side between two cells. It tries a point in each quarter of that side.
bool is_closed(StateId from, Face face, StateId to) {
    const auto fills = [](StateId state, glm::vec3 point) {
        const std::string& name = content()[state].type->name;
        return (name.ends_with("_slab") || name.ends_with("_stairs")) &&
               std::ranges::any_of(content()[state].geometry->collision,
                                   [&](const BlockBox& box) { return glm::clamp(point, box.min, box.max) == point; });
    };
    if (from == StateId::air && to == StateId::air) return false;
    const int axis = axis_of(face);
    for (int quarter = 0; quarter < 4; ++quarter) {
        glm::vec3 point(is_positive(face) ? 1.0F : 0.0F);
        point[(axis + 1) % 3] = quarter % 2 == 0 ? 0.25F : 0.75F;
        point[(axis + 2) % 3] = quarter / 2 == 0 ? 0.25F : 0.75F;
        if (!fills(from, point) && !fills(to, point - glm::vec3(offset_of(face)))) return false;
    }
    return true;
}

/// The slow twin: raises every cell from its neighbours until nothing changes, one channel at a time.
std::vector<Light> relaxed_light(const CellBlock& cells, const std::function<bool(Cell)>& sees_sky) {
    std::vector<Light> lights(cells.states.size());
    std::vector<Optics> optics;
    for (const Cell cell : cells.box) {
        const int index = cells.index(cell);
        optics.push_back(content().optics(CellValue{cells.states[index], cells.fluids[index]}));
        lights[index] = optics.back().emission.with_sky(sees_sky(cell) ? 15 : 0);
    }
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Cell cell : cells.box) {
            const int index = cells.index(cell);
            const int loss = std::max<int>(1, optics[index].opacity);
            if (loss == 15) continue;
            Light best = lights[index];
            for (const Face face : all_faces) {
                if (!cells.box.contains(cell + offset_of(face))) continue;
                const Light from = lights[cells.index(cell + offset_of(face))];
                const Light raised =
                    Light::of(std::max(best.sky(), from.sky() - loss), std::max(best.red(), from.red() - loss),
                              std::max(best.green(), from.green() - loss), std::max(best.blue(), from.blue() - loss));
                const StateId beyond = cells.states[cells.index(cell + offset_of(face))];
                if (raised != best && !is_closed(cells.states[index], face, beyond)) best = raised;
            }
            changed |= std::exchange(lights[index], best) != best;
        }
    }
    return lights;
}

bool dims(const Volume& volume, Cell cell) {
    return content().optics(volume.value(cell)).opacity > 0;
}

testing::AssertionResult same_light(const CellBlock& cells, const std::vector<Light>& expected) {
    for (const Cell cell : cells.box) {
        const Light found = cells.lights[cells.index(cell)];
        if (found == expected[cells.index(cell)]) continue;
        return testing::AssertionFailure() << text("at {}, {}, {}: {:04x}, expected {:04x}", cell.x, cell.y, cell.z,
                                                   found.bits, expected[cells.index(cell)].bits);
    }
    return testing::AssertionSuccess();
}

/// `box` is all that is loaded, and there is nothing over it.
testing::AssertionResult is_lit_right(World& world, const CellBox& box) {
    world.light.settle();
    const CellBlock cells = world.terrain.copy(box, CellBlock::Layers::all);
    std::map<std::pair<int, int>, int> highest;
    for (const Cell cell : box) {
        if (dims(world.terrain, cell)) highest[{cell.x, cell.z}] = cell.y;
    }
    return same_light(cells, relaxed_light(cells, [&](Cell cell) {
                          const auto top = highest.find({cell.x, cell.z});
                          return top == highest.end() || cell.y > top->second;
                      }));
}

CellValue random_value(Random& random) {
    constexpr std::array kinds{"air", "air", "air", "stone", "stone", "oak_leaves", "glass", "torch", "glowstone"};
    return random.chance(0.1) ? water() : block(kinds[random.between(0, 8)]);
}

/// As `random_value`, but half are slabs and stairs.
CellValue random_screened_value(Random& random) {
    constexpr std::array kinds{"oak_slab",
                               "oak_slab[type=top]",
                               "oak_slab[waterlogged=true]",
                               "oak_stairs[facing=east]",
                               "oak_stairs[facing=north,half=top]",
                               "oak_stairs[facing=south,shape=inner_left]"};
    return random.chance(0.5) ? block(kinds[random.between(0, 5)]) : random_value(random);
}

}  // namespace

TEST(Light, SlabsAndStairsStopLightOnlyWhereTheyCloseASide) {
    const auto world = make_world("flat");
    const auto light = [&](Cell cell) { return ok(light_at(*world, VolumeId::world, cell)); };
    fill(*world, {{0, -5, 0}, {0, -1, 0}}, "air");
    for (const char* lid : {"oak_slab", "oak_slab[type=top]", "oak_stairs", "oak_stairs[half=top]"}) {
        fill(*world, CellBox::at({0, -1, 0}), lid);
        EXPECT_EQ(light({0, -2, 0}).sky(), 0) << lid;
        fill(*world, CellBox::at({0, -1, 0}), "air");
        EXPECT_EQ(light({0, -2, 0}).sky(), 15) << lid;
    }
    // In a tunnel, a torch of level 14 shines over a slab, but not past a low one and a high one together.
    fill(*world, {{0, -20, 0}, {6, -20, 0}}, "air");
    fill(*world, CellBox::at({0, -20, 0}), "torch");
    fill(*world, {{2, -20, 0}, {3, -20, 0}}, "oak_slab");
    EXPECT_EQ(light({5, -20, 0}).block(), 9);
    fill(*world, CellBox::at({3, -20, 0}), "oak_slab[type=top]");
    EXPECT_EQ(light({5, -20, 0}).block(), 0);
    fill(*world, CellBox::at({3, -20, 0}), "oak_stairs[facing=north]");
    EXPECT_EQ(light({5, -20, 0}).block(), 9);
    fill(*world, CellBox::at({3, -20, 0}), "oak_stairs[facing=east]");
    EXPECT_EQ(light({5, -20, 0}).block(), 0);
}

TEST(Light, EditsWithSlabsAndStairsMatchTheSlowTwin) {
    const CellBox box{{-32, -32, -32}, {31, 31, 31}};
    const auto world = make_world("flat");
    ok(load_terrain(*world, box));
    Random random(7);
    for (int round = 0; round < 8; ++round) {
        // Large edits relight whole sections, and single cells are followed one by one.
        for (int edit = 0; edit < (round % 2 == 0 ? 30 : 400); ++edit) {
            const Cell corner =
                random_cell(random, round % 2 == 0 ? CellBox{{-12, -12, -12}, {4, 4, 4}} : CellBox::at({}).grown(3));
            const int reach = round % 2 != 0 ? 0 : round % 4 == 0 && edit % 9 == 2 ? 25 : edit % 7;
            const Cell far =
                corner + Int3{random.between(0, reach), random.between(0, reach), random.between(0, reach)};
            ok(fill_cells(*world, VolumeId::world, {corner, far}, random_screened_value(random)));
            if (random.chance(0.7)) world->light.settle();
        }
        ASSERT_TRUE(is_lit_right(*world, box)) << "round " << round;
    }
}

TEST(Light, ALampFadesByOneACellInEachColour) {
    const auto world = make_world("flat");
    fill(*world, {{-20, -20, -20}, {20, -10, 20}}, "air");
    fill(*world, CellBox::at({0, -15, 0}), "torch");
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {-3, -14, -1})), Light::of(0, 9, 7, 4));
    fill(*world, CellBox::at({0, -15, 0}), "air");
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {-3, -14, -1})), Light());
}

TEST(Light, TheSkyFadesByOneACellUnderWater) {
    const auto world = make_world("ocean");
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {5, 0, 5})).sky(), 15);
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {5, -4, 5})).sky(), 11);
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {5, -20, 5})).sky(), 0);
}

TEST(Light, EditsOfEverySizeMatchTheSlowTwin) {
    const CellBox box{{-32, -32, -32}, {31, 31, 31}};
    const auto world = make_world("flat");
    ok(load_terrain(*world, box));
    Random random(4);
    for (int round = 0; round < 8; ++round) {
        for (int edit = 0; edit < 30; ++edit) {
            const Cell corner = random_cell(random, {{-12, -12, -12}, {4, 4, 4}});
            const int reach = round % 4 == 0 && edit < 4 ? 25 : edit % 5;
            const Cell far =
                corner + Int3{random.between(0, reach), random.between(0, reach), random.between(0, reach)};
            ok(fill_cells(*world, VolumeId::world, {corner, far}, random_value(random)));
            if (random.chance(0.5)) world->light.settle();
        }
        ASSERT_TRUE(is_lit_right(*world, box)) << "round " << round;
    }
}

TEST(Light, WorkThatIsDoneALittleAtATimeBetweenEditsMatchesTheSlowTwin) {
    const CellBox box{{-32, -32, -32}, {31, 31, 31}};
    const auto world = make_world("flat");
    ok(load_terrain(*world, box));
    Random random(6);
    int unfinished = 0;
    for (int round = 0; round < 8; ++round) {
        for (int edit = 0; edit < 30; ++edit) {
            const Cell corner = random_cell(random, {{-12, -12, -12}, {4, 4, 4}});
            const int reach = round % 2 == 0 && edit % 10 == 0 ? 25 : 3 * (edit % 6);
            const Cell far =
                corner + Int3{random.between(0, reach), random.between(0, reach), random.between(0, reach)};
            ok(fill_cells(*world, VolumeId::world, {corner, far}, random_value(random)));
            unfinished += world->light.settle(1) ? 0 : 1;
        }
        while (!world->light.settle(1)) ++unfinished;
        ASSERT_TRUE(is_lit_right(*world, box)) << "round " << round;
    }
    EXPECT_GT(unfinished, 30);
}

TEST(Light, ARoofOverWholeSectionsMatchesTheSlowTwinAsItComesAndGoes) {
    const CellBox box{{-64, -32, -32}, {31, 31, 31}};
    const auto world = make_world("void");
    ok(load_terrain(*world, box));
    fill(*world, CellBox::at({-17, -3, 0}), "glowstone");
    fill(*world, CellBox::at({-33, -20, 5}), "torch");
    for (const char* name : {"stone", "oak_leaves", "oak_stairs", "air"}) {
        // Its underside is lit from the sections to the west, some of which are out of the edit's reach.
        world->terrain.fill({{-3, 3, -32}, {31, 20, 31}}, block(name));
        cells_changed(*world, VolumeId::world, CellBox{{-3, 3, -32}, {31, 20, 31}});
        ASSERT_TRUE(is_lit_right(*world, box)) << name;
    }
}

TEST(Light, SingleCellsAmongLampsAtTheCornerOfEightSectionsMatchTheSlowTwin) {
    const CellBox box{{-32, -64, -32}, {31, -1, 31}};
    const auto world = make_world("flat");
    ok(load_terrain(*world, box));
    fill(*world, {{-18, -50, -18}, {18, -14, 18}}, "air");
    Random random(5);
    for (int round = 0; round < 6; ++round) {
        for (int edit = 0; edit < 150; ++edit) {
            const Cell cell = random_cell(random, CellBox::at({0, -32, 0}).grown(edit % 3 == 0 ? 2 + round * 3 : 1));
            world->light.settle();
            ok(fill_cells(*world, VolumeId::world, CellBox::at(cell), random_value(random)));
        }
        world->light.settle();
        ASSERT_TRUE(is_lit_right(*world, box)) << "round " << round;
    }
}

TEST(Light, GeneratedTerrainIsTheSameInAnyOrderOfLoading) {
    const CellBox box{{32, -64, -64}, {95, 95, -1}};
    const auto world = make_world("terrain");
    std::vector<SectionPos> order;
    for (const SectionPos pos : sections_touching(box)) order.push_back(pos);
    std::ranges::sort(order, {}, [](SectionPos pos) { return keyed(5, cells_of(pos).min); });
    for (const SectionPos pos : order) {
        ok(load_terrain(*world, cells_of(pos)));
        world->light.settle();
    }
    EXPECT_TRUE(is_lit_right(*world, box));
}

TEST(Light, AHighRoofShadesGroundThatLoadsLaterAndStopsWhenItGoes) {
    const auto world = make_world("flat");
    const CellBox roof{{-20, 300, -20}, {20, 300, 20}};
    fill(*world, roof, "stone");
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {0, 0, 0})).sky(), 0);
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {18, 0, 0})).sky(), 12);
    fill(*world, roof, "air");
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {0, 0, 0})).sky(), 15);
    EXPECT_FALSE(world->terrain.find({0, 4, 0})) << "the sections between need not load";
}

TEST(Light, AGridMatchesTheSlowTwinInAnyBoxOfIt) {
    Random random(6);
    Grid grid(content());
    const CellBox area{{-5, 0, 0}, {40, 11, 11}};
    grid.fill(area, block("stone"));
    for (int edit = 0; edit < 120; ++edit) {
        const Cell corner = random_cell(random, area);
        grid.fill(CellBox{corner, corner + Int3(edit % 6, 1, edit % 3)}.clipped(area),
                  {random_screened_value(random).state});
    }
    const CellBlock whole = grid.copy(area.grown(1), CellBlock::Layers::all);
    const auto sees_out = [&](Cell from) {
        return std::ranges::any_of(all_faces, [&](Face face) {
            for (Cell cell = from; whole.box.contains(cell); cell = cell + offset_of(face)) {
                if (dims(grid, cell)) return false;
            }
            return true;
        });
    };
    EXPECT_TRUE(same_light(whole, relaxed_light(whole, sees_out)));
    for (int probe = 0; probe < 200; ++probe) {
        const Cell cell = random_cell(random, area);
        ASSERT_EQ(grid.light(cell), whole.lights[whole.index(cell)]);
    }
}

TEST(Light, AGroupInACaveIsAsDarkAsTheCave) {
    const auto world = make_world("flat");
    fill(*world, {{-5, -30, -5}, {5, -20, 5}}, "air");
    const VolumeId buried = build(*world, CellBox::at({0, -30, 0}), "stone").record.id;
    const VolumeId outside = build(*world, CellBox::at({0, 0, 0}), "glowstone").record.id;
    EXPECT_EQ(ok(light_at(*world, buried, {0, 1, 0})), Light());
    EXPECT_EQ(ok(light_at(*world, outside, {0, 2, 0})), Light::of(15, 13, 12, 9));
}

TEST(Columns, TheSummaryFollowsEdits) {
    const auto world = make_world("flat");
    const Cell spot{3, 40, -3};
    const auto line = [&] {
        const Column& column = *world->columns.find({0, 0, -1});
        return std::pair<int, u16>(column.height[Column::line_of(spot)], column.colour[Column::line_of(spot)]);
    };
    fill(*world, CellBox::at(spot), "red_wool");
    EXPECT_EQ(line(), std::pair(41, content().colour(block("red_wool"))));
    fill(*world, {{3, -5, -3}, spot}, "glass");
    EXPECT_EQ(line(), std::pair(-5, content().colour(block("stone"))));
}

}  // namespace unmoor::test

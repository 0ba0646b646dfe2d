// Each cell of the world knows whether it was built.
#include "base/user_files.hpp"
#include "store/world_file.hpp"
#include "support/worlds.hpp"
#include "systems/blueprints/placement.hpp"
#include "world/assemble.hpp"
#include "world/build_search.hpp"
#include "world/edit.hpp"
#include "world/moor.hpp"
#include "world/saving.hpp"
#include "world/site.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {

TEST(BuiltCells, ABlockSetIntoTheGroundIsBuiltThoughItIsWhatWasThereAndStaysSo) {
    const Scratch folder;
    const auto open = [&] {
        return ok(open_world_folder(folder / "world", shared_content(), {.generator = "flat"}, {}));
    };
    auto world = open();
    const CellBox cellar{{0, -2, 0}, {2, -1, 0}};
    ok(load_terrain(*world, cellar));
    const CellValue ground = world->terrain.value({0, -1, 0});
    ok(fill_cells(*world, VolumeId::world, cellar, ground));
    EXPECT_TRUE(fails_with(connected_build(*world, {0, -1, 0}), "natural"));
    ok(fill_cells(*world, VolumeId::world, cellar, {}));
    ok(fill_cells(*world, VolumeId::world, cellar, ground));
    ok(apply_edits(*world, VolumeId::world, {{{0, 0, 0}, ground}}, {}));
    ok(apply_edits(*world, VolumeId::world, {{{1, 0, 0}, block("ice")}}, {Agent::nature()}));
    ok(save_now(*world));
    world.reset();
    world = open();
    EXPECT_EQ(ok(connected_build(*world, {0, 0, 0})).size(), 7U);
}

TEST(BuiltCells, WhatIsMooredOrPastedIsBuiltAndUndoingAPasteGivesTheGroundBack) {
    const auto world = make_world("flat");
    ok(moor(*world, ok(assemble(*world, CellBox{{0, -1, 0}, {1, -1, 0}}, {}))));
    EXPECT_EQ(ok(connected_build(*world, {0, -1, 0})).size(), 2U);

    Layer layer({3, 1, 1});
    for (size_t at = 0; at < 3; ++at) layer.set(at, block("bricks"));
    const Blueprint wall{std::make_shared<const Layer>(layer)};
    const Pasted pasted = ok(carry_out(*world, ok(plan_placement(wall, {{10, -1, 0}}, content()))));
    EXPECT_EQ(ok(connected_build(*world, {10, -1, 0})).size(), 3U);
    apply_overlay(*world, plan_restoring(pasted));
    EXPECT_TRUE(fails_with(connected_build(*world, {10, -1, 0}), "natural"));
}

TEST(BuiltCells, InAWorldOfAnOlderFormatTheyAreThoseThatDifferFromItsGenerator) {
    for (const char* format : {"format-1", "format-2", "format-3", "format-4"}) {
        const Scratch copy;
        fs::copy(share_folder() / "tests" / "store" / format, copy.path());
        // The second time, the bits are read and not worked out.
        for (int run = 0; run < 2; ++run) {
            const auto world = ok(open_world_folder(copy.path(), shared_content(), {}, {}));
            const CellBox near{{-32, -32, -32}, {31, 31, 31}};
            ok(load_terrain(*world, near));
            int built = 0;
            for (const SectionPos pos : sections_touching(near)) {
                const Section generated = world->generator->plan(column_of(pos))->generate(pos.y);
                for (const Cell cell : cells_of(pos)) {
                    const StateId state = world->terrain.block(cell);
                    const StateId natural = generated.block(index_in<Sections>(cell));
                    const bool is_new = state != StateId::air && natural == StateId::air &&
                                        content()[state].geometry->collision_is_cube;
                    ASSERT_TRUE(world->terrain.is_built(cell) ? state != natural : !is_new) << format;
                    built += world->terrain.is_built(cell) ? 1 : 0;
                }
            }
            EXPECT_GT(built, 0) << format;
            ok(save_now(*world));
        }
    }
}

TEST(BuiltCells, SandThatFallsStaysNaturalOrBuiltAsItWas) {
    const auto world = make_world("flat");
    ok(apply_edits(*world, VolumeId::world, {{{0, 0, 0}, block("stone")}, {{0, 1, 0}, block("sand")}},
                   {Agent::nature()}));
    ok(apply_edits(*world, VolumeId::world, {{{0, 2, 0}, block("sand")}}, {}));
    ok(apply_edits(*world, VolumeId::world, {{{0, 0, 0}, {}}}, {}));
    step(*world, 60);
    ASSERT_EQ(world->terrain.block({0, 0, 0}), block("sand").state);
    EXPECT_FALSE(world->terrain.is_built({0, 0, 0}));
    EXPECT_TRUE(world->terrain.is_built({0, 1, 0}));
}

}  // namespace unmoor::test

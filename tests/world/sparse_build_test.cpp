#include "server/event_queue.hpp"
#include "store/world_file.hpp"
#include "support/hulls.hpp"
#include "systems/hulls/basins.hpp"
#include "systems/hulls/hull.hpp"
#include "systems/hulls/hull_survey.hpp"
#include "world/assemble.hpp"
#include "world/build_search.hpp"
#include "world/cell_boxes.hpp"
#include "world/moor.hpp"
#include "world/saving.hpp"
#include "world/world.hpp"

// Work on a build follows its blocks and the air inside it, and gives what a look at every cell of its bounds would.
namespace unmoor::test {
namespace {

/// By the rule that `Basins` states, with six walks from the cell.
bool is_inside_by_walking(const Grid& grid, Cell cell) {
    const auto seals = [&](Cell at) { return content()[grid.block(at)].geometry->seal != Seal::none; };
    Int3 blocked(0);
    for (const Face face : all_faces) {
        Cell at = cell;
        while (grid.bounds().contains(at) && !seals(at)) at = at + offset_of(face);
        blocked[axis_of(face)] += seals(at) ? 1 : 0;
    }
    return !seals(cell) && (blocked.x == 2 || blocked.z == 2) && blocked.x + blocked.y + blocked.z >= 4;
}

Grid random_rooms(Random& random) {
    constexpr CellBox room{{-11, -9, -13}, {12, 8, 10}};
    Grid grid(content());
    for (int boxes = 0; boxes < 6; ++boxes) {
        const CellBox box = CellBox::between(random_cell(random, room), random_cell(random, room));
        grid.fill(box, block("stone"));
        const CellBox hollow{box.min + Int3(1), box.max - Int3(1, random.between(0, 1), 1)};
        if (!hollow.empty()) grid.fill(hollow, {});
    }
    constexpr std::array fittings{"air", "air", "oak_fence", "oak_slab"};
    for (int i = 0; i < 300; ++i) grid.set(random_cell(random, room), block(fittings[i % 4]));
    return grid;
}

/// Three arms of planks from the origin, of which two lie in the sea.
std::vector<Cell> build_arms(World& world, int length) {
    std::vector<Cell> cells{{0, -1, 0}};
    for (int step = 1; step < length; ++step) {
        cells.insert(cells.end(), {{step, -1, 0}, {0, step - 1, 0}, {0, -1, step}});
    }
    for (const Cell cell : cells) fill(world, CellBox::at(cell), "oak_planks");
    return cells;
}

}  // namespace

TEST(SparseBuilds, InsideCellsAndOpeningsAreThoseThatAWalkFromEachCellFinds) {
    for (u64 seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const Grid grid = random_rooms(random);
        const Basins basins(grid, max_enclosed_cells);
        size_t faces = 0;
        for (const Cell cell : grid.bounds().grown(1)) {
            const u32 label = basins[cell];
            ASSERT_EQ(label >= Basins::first_basin, is_inside_by_walking(grid, cell)) << seed;
            for (const Face face : label >= Basins::first_basin ? std::span(all_faces) : std::span<const Face>()) {
                const u32 beyond = basins[cell + offset_of(face)];
                faces += beyond == Basins::outside || beyond > label ? 1 : 0;
                // Cells that are joined within a layer are of one basin.
                ASSERT_TRUE(axis_of(face) == 1 || beyond < Basins::first_basin || beyond == label) << seed;
            }
        }
        size_t openings = 0;
        for (const Link& link : survey_hull(grid).links) {
            for (const Link::Patch& patch : link.patches) openings += patch.openings.size();
        }
        EXPECT_EQ(openings, faces) << seed;
    }
}

TEST(SparseBuilds, AHullWithVastBoundsHasItsCompartments) {
    Grid grid(content());
    grid.fill({{0, 0, 0}, {9, 4, 9}}, block("stone"));
    grid.fill({{1, 1, 1}, {8, 4, 8}}, {});
    for (const Cell tip : {Cell{-1000, 0, 0}, Cell{0, -1000, 0}, Cell{0, 0, -1000}}) {
        grid.fill(CellBox::between({}, tip), block("stone"));
    }
    const Hull hull = survey_hull(grid);
    ASSERT_EQ(hull.compartments.size(), 1U);
    EXPECT_DOUBLE_EQ(hull.compartments[0].capacity, 8 * 8 * 4);
    EXPECT_EQ(Basins(grid, 8 * 8 * 4 - 1).count(), 0U);
}

TEST(SparseBuilds, AssemblingAndMooringChangeOnlyTheCellsByTheBlocks) {
    const auto world = make_world("ocean");
    const std::vector<Cell> cells = build_arms(*world, 150);
    const auto cells_told = [&] {
        i64 count = 0;
        for (const Event& event : take_events(*world)) {
            if (const auto* change = std::get_if<CellsChanged>(&event)) count += change->box.count();
        }
        return count;
    };
    queue_events(*world);
    const VolumeId id = ok(assemble(*world, ok(connected_build(*world, cells[0])), {}));
    EXPECT_EQ(world->groups.at(id).grid.block_count(), 448);
    EXPECT_LT(cells_told(), 448 * 10);
    for (const Cell cell : cells) ASSERT_EQ(world->terrain.value(cell), cell.y < 0 ? water() : CellValue());
    ok(moor(*world, id));
    EXPECT_LT(cells_told(), 448 * 10);
    for (const Cell cell : cells) ASSERT_EQ(world->terrain.value(cell), block("oak_planks"));
}

TEST(SparseBuilds, ASearchOverManyTicksFindsTheBuildAsItIsAtTheEnd) {
    const Scratch folder;
    const auto open = [&] {
        return ok(open_world_folder(folder / "w", shared_content(), {"ocean", 1}, {.unload = true}));
    };
    auto world = open();
    build_arms(*world, 150);
    // Only the sections that a search has to load count toward its budget.
    ok(save_now(*world));
    world.reset();
    world = open();
    BuildSearch search({0, -1, 0});
    ASSERT_FALSE(ok(search.advance(*world, 4)));
    fill(*world, CellBox::at({1, -1, 0}), "air");
    int calls = 1;
    while (!ok(search.advance(*world, 4))) ++calls;
    EXPECT_GT(calls, 1);
    EXPECT_EQ(search.cells().size(), 299U);
}

TEST(SparseBuilds, ASearchJoinsAcrossEveryCornerOfABrickAndStopsAtWhatNoGroupCanHold) {
    const auto world = make_world("void");
    fill(*world, CellBox::at({}), "stone");
    for (const Cell way : CellBox::at({}).grown(1)) {
        for (int step = 1; step <= 20; ++step) fill(*world, CellBox::at(Cell{} + (way - Cell{}) * step), "stone");
    }
    EXPECT_EQ(ok(connected_build(*world, {20, 20, -20})).size(), 26U * 20 + 1);
    fill(*world, {{0, 0, 0}, {1100, 0, 0}}, "stone");
    EXPECT_TRUE(fails_with(connected_build(*world, {}), "at most 1024 blocks long"));
}

TEST(SparseBuilds, BoxesAroundCellsHoldJustThoseOrElseAreFewEnough) {
    Random random(3);
    std::set<Cell> cells;
    for (int i = 0; i < 40; ++i) {
        const Cell corner = random_cell(random, CellBox::at({}).grown(20));
        for (const Cell cell : CellBox{corner, corner + Int3(i % 11, i % 5, i % 13)}) cells.insert(cell);
    }
    for (const size_t limit : {5000, 30}) {
        const std::vector<CellBox> boxes = boxes_around(std::vector(cells.begin(), cells.end()), limit);
        std::multiset<Cell> held;
        for (const CellBox& box : boxes) {
            for (const Cell cell : box) held.insert(cell);
        }
        EXPECT_LE(boxes.size(), limit);
        EXPECT_TRUE(std::ranges::includes(held, cells));
        EXPECT_EQ(held.size() == cells.size(), limit == 5000);
    }
    std::vector<Cell> slab;
    for (const Cell cell : CellBox{{-5, 3, -20}, {30, 12, 9}}) slab.push_back(cell);
    EXPECT_EQ(boxes_around(slab, 100), (std::vector{CellBox{{-5, 3, -20}, {30, 12, 9}}}));
}

}  // namespace unmoor::test

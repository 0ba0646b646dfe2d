#include "voxel/connectivity.hpp"

#include "support/basics.hpp"
#include "voxel/tying.hpp"

namespace unmoor::test {
namespace {

using Cells = std::set<Cell>;

bool is_solid(const Grid& grid, Cell cell) {
    return grid.block(cell) != StateId::air && grid.kind(cell) == CellKind::solid;
}

/// The solid parts, straight from the rule. `cuts` is kept by the test, and not read from the grid.
std::set<Cells> slow_parts(const Grid& grid, const Cells& cuts, const std::set<Crack>& cracks = {}) {
    Cells left;
    grid.for_each_block([&](Cell cell, StateId /*state*/) {
        if (is_solid(grid, cell)) left.insert(cell);
    });
    std::set<Cells> parts;
    while (!left.empty()) {
        std::vector<Cell> part{left.extract(left.begin()).value()};
        for (size_t next = 0; next < part.size(); ++next) {
            const Cell from = part[next];
            for (const Cell to : CellBox::at(from).grown(1)) {
                bool cut = cracks.contains({from, to}) || cracks.contains({to, from});
                for (const Cell between : CellBox::between(from, to)) cut |= cuts.contains(between);
                if (!cut && left.erase(to) > 0) part.push_back(to);
            }
            for (const Tie& tie : grid.ties_at(from)) {
                if (left.erase(tie.to) > 0) part.push_back(tie.to);
            }
        }
        parts.emplace(part.begin(), part.end());
    }
    return parts;
}

/// The fewest steps through blocks that are not solid from a cell to each solid block that it can reach.
std::map<Cell, int> slow_holds(const Grid& grid, Cell start) {
    std::map<Cell, int> steps{{start, 0}};
    std::map<Cell, int> holds;
    std::vector<Cell> open{start};
    for (size_t next = 0; next < open.size(); ++next) {
        const Cell from = open[next];
        std::vector<Cell> links;
        std::ranges::transform(all_faces, std::back_inserter(links), [&](Face face) { return from + offset_of(face); });
        std::ranges::transform(grid.ties_at(from), std::back_inserter(links), &Tie::to);
        for (const Cell to : links) {
            if (is_solid(grid, to)) holds.try_emplace(to, steps[from]);
            if (grid.block(to) != StateId::air && !is_solid(grid, to) &&
                steps.try_emplace(to, steps[from] + 1).second) {
                open.push_back(to);
            }
        }
    }
    return holds;
}

/// `parts` have left, and the rest stays.
void expect_split_is_right(const Grid& grid, const Cells& cuts, const std::vector<Part>& parts) {
    std::set<Cells> expected = slow_parts(grid, cuts);
    std::map<Cell, int> owners;
    for (int part = 0; part < std::ssize(parts); ++part) {
        for (const Cell cell : parts[part].cells) ASSERT_TRUE(owners.emplace(cell, part + 1).second);
        if (parts[part].solids == 0) continue;
        ASSERT_EQ(expected.erase({parts[part].cells.begin(), parts[part].cells.begin() + parts[part].solids}), 1U);
    }
    ASSERT_EQ(expected.size(), 1U);
    for (const Part& part : parts) ASSERT_LE(part.solids, std::ssize(*expected.begin()));
    grid.for_each_block([&](Cell cell, StateId /*state*/) {
        if (is_solid(grid, cell)) return;
        int nearest = 999;
        int nearest_own = 999;
        for (const auto& [hold, steps] : slow_holds(grid, cell)) {
            nearest = std::min(nearest, steps);
            if (owners[hold] == owners[cell]) nearest_own = std::min(nearest_own, steps);
        }
        EXPECT_EQ(nearest_own, nearest);
        EXPECT_EQ(nearest == 999, owners[cell] > 0 && parts[owners[cell] - 1].solids == 0);
    });
}

Grid grid_of(std::initializer_list<Cell> cells) {
    Grid grid(content());
    for (const Cell cell : cells) grid.set(cell, block("stone"));
    return grid;
}

}  // namespace

TEST(Connectivity, TheLocalCheckAgreesWithItsSlowTwinThroughRandomEdits) {
    const CellBox box{{-5, 5, -4}, {4, 10, 3}};
    int splits = 0;
    for (u64 seed = 0; seed < 25; ++seed) {
        Random random(seed);
        Grid grid = grid_of({box.min});
        Cells cuts;
        for (int left = random.between(30, 300); left > 0; --left) {
            grid.set(random_cell(random, box), block(left % 4 == 0 ? "vine" : "stone"));
        }
        tie_parts(grid);
        ASSERT_EQ(components(grid).size(), 1U);
        for (int edit = 0; edit < 150 && grid.solid_count() > 8; ++edit) {
            std::vector<Cell> cells{random_cell(random, box), random_cell(random, box), random_cell(random, box)};
            const bool adds = random.chance(0.15);
            std::erase_if(cells, [&](Cell cell) { return (grid.block(cell) == StateId::air) != adds; });
            for (const Cell cell : cells) {
                if (is_solid(grid, cell)) cuts.insert(cell);
                if (adds) cuts.erase(cell);
                grid.set(cell, adds ? block(random.chance(0.3) ? "vine" : "stone") : CellValue());
            }
            if (adds) tie_added(grid, cells);
            const std::vector<Part> parts = adds ? std::vector<Part>() : loosened(grid, cells);
            ASSERT_NO_FATAL_FAILURE(expect_split_is_right(grid, cuts, parts)) << "seed " << seed << ", edit " << edit;
            ASSERT_EQ(components(grid).size(), parts.size() + 1);
            for (const Part& part : parts) {
                ++splits;
                ASSERT_EQ(components(grid.subset(part.cells)).size(), 1U);
                for (const Cell cell : part.cells) {
                    if (is_solid(grid, cell)) cuts.insert(cell);
                    grid.set(cell, {});
                }
            }
        }
    }
    EXPECT_GT(splits, 100);
}

TEST(Connectivity, CutsAndCracksAcrossManyBricksAgreeWithTheSlowTwin) {
    const CellBox box{{-9, -2, -3}, {8, 8, 8}};
    size_t most_parts = 0;
    for (u64 seed = 0; seed < 12; ++seed) {
        Random random(seed);
        Grid grid(content());
        for (const Cell cell : box) {
            if (random.chance(0.15 + 0.07 * static_cast<double>(seed))) grid.set(cell, block("stone"));
        }
        Cells cuts;
        std::set<Crack> cracks;
        // A whole plane cracks, on the border of two bricks or within them, but for a bond or two.
        const int plane = random.between(-2, 0);
        for (const Cell cell : box) {
            if (is_solid(grid, cell) && random.chance(0.3)) cuts.insert(cell);
            for (const Cell other : CellBox::at(cell).grown(1)) {
                if (cell.x == plane && other.x > plane && random.chance(0.999)) cracks.emplace(cell, other);
            }
        }
        for (const Cell cell : cuts) grid.set(cell, {});
        std::set<Cells> found;
        for (const Part& part : components(grid, std::vector(cracks.begin(), cracks.end()))) {
            found.emplace(part.cells.begin(), part.cells.end());
        }
        ASSERT_TRUE(found == slow_parts(grid, cuts, cracks)) << "seed " << seed;
        most_parts = std::max(most_parts, found.size());
    }
    EXPECT_GT(most_parts, 20U);
}

TEST(Connectivity, ADiagonalHoldsAsBuiltAndStaysCutInAPieceUntilItIsMended) {
    EXPECT_EQ(components(grid_of({{7, 7, 7}, {8, 8, 8}})).size(), 1U);
    EXPECT_EQ(components(grid_of({{7, 7, 7}, {9, 8, 8}})).size(), 2U);
    Grid grid = grid_of({{7, 7, 7}, {8, 8, 8}, {8, 7, 7}});
    grid.set({8, 7, 7}, {});
    Grid piece = grid.subset(std::array{Cell{7, 7, 7}, Cell{8, 8, 8}});
    EXPECT_EQ(components(piece).size(), 2U);
    piece.set({8, 7, 7}, block("torch"));
    EXPECT_EQ(components(piece).size(), 1U);
    piece.set({8, 7, 7}, {});
    EXPECT_EQ(components(piece).size(), 1U) << "only a solid block leaves a cut";
}

TEST(Connectivity, ACrackPartsABarWithoutTakingABlock) {
    const Grid bar = grid_of({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}});
    const std::array cracks{Crack{{1, 0, 0}, {0, 0, 0}}};
    EXPECT_EQ(components(bar, cracks).size(), 2U);
    EXPECT_EQ(loosened(bar, {}, cracks).at(0).cells, (std::vector{Cell{0, 0, 0}}));
}

TEST(Connectivity, APartThatTouchesNothingIsTiedToTheNearestBlock) {
    Grid grid = grid_of({{20, 9, 0}, {20, 10, 0}});
    grid.fill({{0, 0, 0}, {40, 0, 0}}, block("stone"));
    EXPECT_EQ(tie_parts(grid), (std::vector{Cell{20, 9, 0}, Cell{20, 0, 0}}));
    grid.set({20, 0, 0}, {});
    EXPECT_EQ(loosened(grid, std::array{Cell{20, 0, 0}}).size(), 2U);
}

TEST(GridIds, AreKeptThroughRemovalAndRestoreBringsAllBack) {
    Grid grid = grid_of({{100, 0, 0}});
    grid.put({3, 2, 1}, block("oak_leaves").state, CellKind::soft);
    const CellId id = grid.id_at({3, 2, 1}).value_or(CellId());
    EXPECT_EQ(raw(id), 512U + 3 + 1 * 8 + 2 * 64);
    grid.remove(id);
    EXPECT_FALSE(grid.is_live(id));
    EXPECT_EQ(grid.block_count(), 1);
    EXPECT_EQ(grid.cell_of(id), (Cell{3, 2, 1}));
    grid.restore(id);
    EXPECT_EQ(grid.block({3, 2, 1}), block("oak_leaves").state);
    EXPECT_EQ(grid.kind({3, 2, 1}), CellKind::soft);
    grid.remove(id);
    grid.set({3, 2, 1}, block("glass"));
    EXPECT_EQ(grid.id_at({3, 2, 1}), id);
    EXPECT_EQ(grid.id_at({4, 2, 1}), std::nullopt);
}

TEST(GridIds, ABrickOfOneMaterialTakesUnder400Bytes) {
    Grid grid(content());
    grid.fill(cells_of(BrickPos{}), block("stone"));
    grid.set({1, 2, 3}, {});
    const Brick& brick = grid.brick(0);
    EXPECT_TRUE(brick.states.uniform() && brick.data.empty() && !brick.ties);
    EXPECT_LT(sizeof(brick) + brick.states.palette().size_bytes(), 400U);
}

}  // namespace unmoor::test

#include <set>

#include "mesh/tile.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

constexpr CellBox padded_section{{-1, -1, -1}, {32, 32, 32}};

Grid grid_of(const CellBox& box, std::string_view description, const Pose& pose = {}) {
    Grid grid(content());
    grid.fill(box, block(description));
    grid.place(pose);
    return grid;
}

Quat random_turn(Random& random) {
    return glm::normalize(Quat(random.within(-1, 1), random.within(-1, 1), random.within(-1, 1), random.within(-1, 1)));
}

CellBlock shaded_by(const Grid& grid, std::vector<u8>* filled = nullptr) {
    CellBlock cells(padded_section, CellBlock::Layers::all);
    const std::vector<u8> found = cast_shade(std::array{std::make_shared<const Shade>(Shade::of(grid))}, cells);
    if (filled) *filled = found;
    return cells;
}

/// The grid as an emitter, for a receiver that lies at the origin.
Emitter emitter_of(const Grid& grid) {
    Emitter emitter{std::make_shared<Grid>(grid), grid.pose()};
    for (const Lamp& lamp : find_lamps(content(), grid.copy(grid.bounds().grown(1), CellBlock::Layers::all))) {
        emitter.lamps.push_back({cell_of(grid.pose().to_world(center_of(lamp.cell))), lamp.emission});
    }
    return emitter;
}

CellBlock lit_by(const Grid& receiver, const Grid& emitter) {
    CellBlock cells = receiver.copy(padded_section, CellBlock::Layers::all);
    add_foreign_light(receiver, std::array{emitter_of(emitter)}, cells);
    return cells;
}

int lamplight(const CellBlock& cells, Cell cell) {
    return cells.lights[cells.index(cell)].block();
}

}  // namespace

TEST(Pockets, AreWhatAPlainFloodFinds) {
    for (u64 seed = 0; seed < 6; ++seed) {
        Random random(seed);
        CellBlock cells(padded_section, CellBlock::Layers::blocks);
        std::ranges::fill(cells.states, block("stone").state);
        for (int cave = 0; cave < 14; ++cave) {
            const Cell corner = random_cell(random, padded_section);
            const CellBox box{corner,
                              corner + Int3(random.between(0, 20), random.between(0, 6), random.between(0, 12))};
            for (const Cell cell : box.clipped(padded_section)) {
                cells.states[cells.index(cell)] = block(cave % 2 == 0 ? "air" : "glass").state;
            }
        }
        const PocketFinder finder(content(), cells);
        const Pockets pockets = finder.pockets();

        std::set<Cell> seen;
        std::set<int> numbers;
        for (const Cell start : padded_section) {
            const auto is_open = [&](Cell cell) {
                return padded_section.contains(cell) && !content().optics(cells.states[cells.index(cell)]).hides_all;
            };
            const int pocket = finder.pocket_at(start - Cell{});
            ASSERT_EQ(pocket != PocketFinder::none, is_open(start));
            if (!is_open(start) || !seen.insert(start).second) continue;
            ASSERT_TRUE(numbers.insert(pocket).second) << "two caves share a pocket";
            std::array<bool, 6> opens{};
            for (std::vector<Cell> left{start}; !left.empty();) {
                const Cell cell = left.back();
                left.pop_back();
                ASSERT_EQ(finder.pocket_at(cell - Cell{}), pocket);
                for (const Face face : all_faces) {
                    opens[raw(face)] |= is_positive(face) ? cell[axis_of(face)] >= 31 : cell[axis_of(face)] <= 0;
                    if (const Cell next = cell + offset_of(face); is_open(next) && seen.insert(next).second) {
                        left.push_back(next);
                    }
                }
            }
            for (const Face face : all_faces) EXPECT_EQ(pockets.openings[pocket][raw(face)] != 0, opens[raw(face)]);
        }
        EXPECT_EQ(pockets.openings.size(), numbers.size());
    }
}

TEST(Shade, IsFourteenAtTheEdgeAndOneLessForEachLineFurtherIn) {
    const CellBlock cells = shaded_by(grid_of({{0, 0, 0}, {8, 0, 8}}, "stone", {{4.1, 200.0, 3.8}}));
    std::vector<int> across;
    for (int x = 3; x <= 13; ++x) across.push_back(cells.lights[cells.index({x, 2, 8})].sky());
    EXPECT_EQ(across, (std::vector{15, 14, 13, 12, 11, 10, 11, 12, 13, 14, 15}));
    EXPECT_EQ(cells.lights[cells.index({8, 2, 4})].sky(), 14);

    const CellBlock low = shaded_by(grid_of({{0, 0, 0}, {8, 0, 8}}, "stone", {{4.0, 10.0, 4.0}}));
    EXPECT_EQ(low.lights[low.index({8, 9, 8})].sky(), 10);
    EXPECT_EQ(low.lights[low.index({8, 11, 8})].sky(), 15);
    const CellBlock glazed = shaded_by(grid_of({{0, 0, 0}, {8, 0, 8}}, "glass", {{4.0, 10.0, 4.0}}));
    EXPECT_EQ(glazed.lights[glazed.index({8, 9, 8})].sky(), 15);
}

TEST(Shade, OfATiltedPlateHasNoHoles) {
    Random random(3);
    for (int trial = 0; trial < 20; ++trial) {
        const Grid plate = grid_of({{-8, 0, -8}, {7, 0, 7}}, "stone", {{16.3, 20.2, 16.7}, random_turn(random)});
        const CellBlock cells = shaded_by(plate);
        const Vec3 normal = plate.pose().rotation * Vec3(0, 1, 0);
        for (const Cell line : std::abs(normal.y) > 0.3 ? CellBox{{0, 0, 0}, {31, 0, 31}} : CellBox()) {
            const WorldPos foot = in_world(center_of(line));
            const GridPos met =
                plate.pose().to_grid(foot + Vec3(0, glm::dot(plate.pose().origin - foot, normal) / normal.y, 0));
            if (std::max(std::abs(met.xyz.x), std::abs(met.xyz.z)) < 4.5) {
                EXPECT_LT(cells.lights[cells.index(line)].sky(), 15);
            }
        }
    }
}

TEST(Shade, DarkensTheGroundAtTheFootOfAGroupAsARealBlockWould) {
    const auto ground_corners = [](bool real) {
        std::vector<u8> filled;
        CellBlock cells =
            shaded_by(real ? Grid(content()) : grid_of(CellBox::at({}), "stone", {{8.2, 1.0, 7.9}}), &filled);
        for (const Cell cell : CellBox{{-1, 0, -1}, {32, 0, 32}}) {
            cells.states[cells.index(cell)] = block("stone").state;
        }
        if (real) cells.states[cells.index({8, 1, 8})] = block("stone").state;
        const Mesh mesh = mesh_cells(content(), cells, {}, filled);
        std::set<std::array<int, 3>> dark;
        for (const Vertex& vertex : mesh[Pass::opaque]) {
            if (vertex.normal == raw(Face::up) && vertex.openness < 255) {
                dark.insert({vertex.position[0] / 256, vertex.position[2] / 256, vertex.openness});
            }
        }
        return dark;
    };
    EXPECT_EQ(ground_corners(false),
              (std::set<std::array<int, 3>>{{8, 8, 170}, {8, 9, 170}, {9, 8, 170}, {9, 9, 170}}));
    EXPECT_EQ(ground_corners(false), ground_corners(true));
}

TEST(Shade, GroundThatShowsBesideAGroupOffTheGridIsAsDarkAsThatAroundIt) {
    std::vector<u8> filled;
    CellBlock cells = shaded_by(grid_of({{0, 0, 0}, {1, 0, 1}}, "stone", {{7.6, 1.0, 7.6}}), &filled);
    for (const Cell cell : CellBox{{-1, 0, -1}, {32, 0, 32}}) cells.states[cells.index(cell)] = block("stone").state;
    const Mesh mesh = mesh_cells(content(), cells, {}, filled);
    std::map<std::pair<int, int>, std::set<int>> corners;
    for (const Vertex& vertex : mesh[Pass::opaque]) {
        if (vertex.normal != raw(Face::up)) continue;
        corners[{vertex.position[0] / 256, vertex.position[2] / 256}].insert(vertex.openness);
    }
    // Cells 8 and 9 are filled both ways, so one, two and four of them meet at these corners.
    EXPECT_EQ((corners[{8, 8}]), std::set{170});
    EXPECT_EQ((corners[{9, 8}]), std::set{85});
    EXPECT_EQ((corners[{9, 9}]), std::set{0});
}

TEST(ForeignLight, ATiltedBoxKeepsItsLampInUntilItsFloorIsOpened) {
    const Grid ground = grid_of({{-1, 0, -1}, {32, 0, 32}}, "stone");
    Random random(14);
    for (int trial = 0; trial < 12; ++trial) {
        const Quat tilt = glm::slerp(Quat(1, 0, 0, 0), random_turn(random), 0.3);
        Grid box = grid_of({{-2, -2, -2}, {2, 2, 2}}, "oak_planks", {{16.0 + random.unit(), 6.0, 16.0}, tilt});
        box.fill({{-1, -1, -1}, {1, 1, 1}}, {});
        box.set({0, 1, 0}, block("glowstone"));
        const CellBlock shut = lit_by(ground, box);
        for (const Cell cell : padded_section) {
            if (!bounds_of(box.bounds()).contains(box.pose().to_grid(in_world(center_of(cell))))) {
                ASSERT_EQ(lamplight(shut, cell), 0);
            }
        }
        box.set({0, -2, 0}, {});
        const CellBlock open = lit_by(ground, box);
        EXPECT_GE(lamplight(open, {16, 1, 16}), 3);
        EXPECT_EQ(lamplight(open, {16, 14, 16}), 0) << "over its roof";
    }
}

TEST(ForeignLight, FallsByOneForEachStepAndStopsAtTheReceiversDeck) {
    const Grid lamp = grid_of(CellBox::at({}), "glowstone", {{16.0, 13.0, 16.0}});
    Grid deck = grid_of({{-1, 10, -1}, {32, 10, 32}}, "oak_planks");
    const CellBlock whole = lit_by(deck, lamp);
    EXPECT_EQ(lamplight(whole, {16, 11, 16}), 13);
    EXPECT_EQ(lamplight(whole, {20, 11, 18}), 7);
    EXPECT_EQ(lamplight(whole, {16, 9, 16}), 0);
    deck.set({18, 10, 16}, {});
    // Two across and four down to get under the hatch, and two back.
    EXPECT_EQ(lamplight(lit_by(deck, lamp), {16, 9, 16}), 7);
}

TEST(Tile, KeepsEveryQuadInAClusterThatBoundsItInOrderOfItsPlane) {
    Random random(5);
    Grid grid(content());
    for (int count = 0; count < 900; ++count) {
        grid.set(random_cell(random, {{0, 0, 0}, {31, 9, 31}}),
                 block(std::array{"stone", "oak_stairs", "poppy", "oak_leaves", "red_stained_glass"}[count % 5]));
    }
    const CellBox box = grid.bounds().grown(1);
    const Mesh plain = mesh_cells(content(), grid.copy(box, CellBlock::Layers::all));
    const TileMesh tile = mesh_tile({std::make_shared<Grid>(grid), box, GroupTraits{.cull_soft_faces = true}});
    std::array<size_t, pass_count> counts{};
    for (const QuadCluster& cluster : tile.clusters) {
        counts[raw(cluster.pass)] += 4 * static_cast<size_t>(cluster.firsts.back() - cluster.firsts.front());
        for (size_t way = 0; way < quad_normals.size(); ++way) {
            for (int quad = cluster.firsts[way]; quad < cluster.firsts[way + 1]; ++quad) {
                const QuadShape& shape = tile.shapes[quad];
                const Vec3 normal = glm::cross(Vec3(shape.across), Vec3(shape.up));
                ASSERT_TRUE(near(glm::normalize(normal), glm::normalize(Vec3(quad_normals[way])), 1e-9));
                ASSERT_EQ(shape.plane, glm::dot(Vec3(shape.corner), Vec3(quad_normals[way])));
                ASSERT_TRUE(quad == cluster.firsts[way] || shape.plane <= tile.shapes[quad - 1].plane);
                const glm::vec3 corner = glm::vec3(shape.corner) / 256.0F;
                ASSERT_EQ(corner, glm::clamp(corner, cluster.low, cluster.high));
            }
        }
    }
    for (int pass = 0; pass < pass_count; ++pass) EXPECT_EQ(counts[pass], plain.passes[pass].size());
}

}  // namespace unmoor::test

#include <glm/gtc/matrix_transform.hpp>

#include "render/occlusion.hpp"
#include "render/tile_pockets.hpp"
#include "render/visible_sections.hpp"
#include "support/worlds.hpp"
#include "world/edit.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

glm::mat4 view_along(Vec3 ahead) {
    return glm::perspective(1.2F, 16.0F / 9.0F, 0.1F, 500.0F) *
           glm::lookAt(glm::vec3(0.0F), glm::vec3(ahead), glm::vec3(0, 1, 0));
}

/// The pockets of a box of sections.
class Charted {
public:
    Charted(World& world, const CellBox& box) {
        ok(readable(world, VolumeId::world, box.grown(1)));
        for (const SectionPos pos : containing<Sections>(box)) {
            const PocketFinder& finder =
                finders_
                    .try_emplace(pos, content(), world.terrain.copy(cells_of(pos).grown(1), CellBlock::Layers::blocks))
                    .first->second;
            pockets_[pos] = finder.pockets();
        }
    }

    void look(WorldPos eye, Vec3 ahead) {
        const auto find = [&](SectionPos pos) { return pockets_.contains(pos) ? &pockets_.at(pos) : nullptr; };
        seen_.clear();
        for (const VisibleSection& each : find_visible_sections(find, eye, false, view_along(ahead))) {
            seen_[each.pos] = each.pockets;
        }
    }

    /// The cell is open.
    bool sees(Cell cell) {
        const SectionPos pos = containing<Sections>(cell);
        return (seen_[pos] >> finders_.at(pos).pocket_at(cell - cells_of(pos).min) & 1U) != 0;
    }

private:
    std::map<SectionPos, PocketFinder> finders_;
    std::map<SectionPos, Pockets> pockets_;
    std::map<SectionPos, Pockets::Set> seen_;
};

/// It faces south, toward an eye at the origin. Sizes are in blocks.
QuadShape wall_at(Int3 corner, int width, int height, QuadShape::Cover cover = QuadShape::Cover::whole) {
    return {0, corner, {width, 0, 0}, {0, height, 0}, cover};
}

}  // namespace

TEST(Sight, ACaveIsLeftOutUntilTheEyeCanLookIntoIt) {
    const auto world = make_world("flat");
    const CellBox all{{-64, -64, -96}, {63, 31, 31}};
    fill(*world, {{-4, -20, -90}, {4, -16, -10}}, "air");
    const WorldPos eye(0.5, 20.0, 0.5);
    Charted sealed(*world, all);
    sealed.look(eye, {0, -0.6, -1});
    EXPECT_TRUE(sealed.sees({0, 0, -80}));
    EXPECT_FALSE(sealed.sees({0, -18, -20}));
    EXPECT_FALSE(sealed.sees({0, 5, 30}) && sealed.sees({60, 5, 30})) << "behind the eye";

    fill(*world, {{-4, -16, -24}, {4, -1, -10}}, "air");
    Charted opened(*world, all);
    opened.look(eye, {0, -0.6, -1});
    EXPECT_TRUE(opened.sees({0, -18, -20}));
    EXPECT_FALSE(opened.sees({0, -18, -80})) << "no straight line leads down the shaft and along the cave";
}

TEST(Sight, NothingThatARayReachesIsLeftOut) {
    const auto world = make_world("terrain");
    const CellBox all{{-64, -96, -64}, {63, 63, 63}};
    Charted land(*world, all);
    const auto is_open = [&](Cell cell) {
        return all.contains(cell) && !content().optics(world->terrain.block(cell)).hides_all;
    };
    Random random(7);
    int crossings = 0;
    for (int eyes = 0; eyes < 60;) {
        const Cell home = random_cell(random, eyes % 3 == 0 ? all : CellBox{all.min, {63, -40, 63}});
        if (!is_open(home)) continue;
        ++eyes;
        const WorldPos eye = in_world(corner_of(home)) + Vec3(random.unit(), random.unit(), random.unit());
        const Vec3 ahead = Look{random.within(0, 6.28F), random.within(-1, 1)}.direction();
        land.look(eye, ahead);
        for (int ray = 0; ray < 150; ++ray) {
            const Vec3 way =
                glm::normalize(ahead + 0.3 * Vec3(random.within(-1, 1), random.within(-1, 1), random.within(-1, 1)));
            Cell last = home;
            for (double along = 0.0;; along += 0.05) {
                const Cell cell = cell_of(eye + way * along);
                const Int3 step = glm::abs(cell - last);
                // A step across an edge may have passed through a block.
                if (step.x + step.y + step.z > 1 || !is_open(cell)) break;
                if (cell == last) continue;
                crossings += containing<Sections>(cell) != containing<Sections>(std::exchange(last, cell)) ? 1 : 0;
                ASSERT_TRUE(land.sees(cell));
            }
        }
    }
    EXPECT_GT(crossings, 1000);
}

TEST(Occlusion, AWallHidesJustWhatIsWhollyBehindIt) {
    const glm::mat4 north = view_along({0, 0, -1});
    Occlusion occlusion;
    occlusion.clear();
    // Two halves that meet, and one that leaves a gap of a block.
    for (const int x : {-4, 0, 5}) EXPECT_TRUE(occlusion.shows(north, wall_at({x, -3, -10}, 4, 6)));
    EXPECT_TRUE(occlusion.hides(north, {-7, -5, -30}, {7, 5, -20}));
    EXPECT_FALSE(occlusion.hides(north, {-7, -5, -30}, {7, 7, -20}));
    EXPECT_FALSE(occlusion.hides(north, {-1, -1, -30}, {1, 1, -9}));
    EXPECT_FALSE(occlusion.shows(north, wall_at({-1, -1, -20}, 2, 2)));
    EXPECT_TRUE(occlusion.shows(north, wall_at({7, -1, -20}, 4, 2)));
    EXPECT_FALSE(occlusion.shows(north, wall_at({200, -1, -20}, 4, 2))) << "beside the view";
}

TEST(Occlusion, LeavesHideOnlyFromAfarAndAFloorAlsoWhereItRunsBehindTheEye) {
    const glm::mat4 north = view_along({0, 0, -1});
    for (const auto& [z, cover, hides] : {std::tuple(-10, QuadShape::Cover::dense, false),
                                          {-20, QuadShape::Cover::dense, true},
                                          {-20, QuadShape::Cover::none, false}}) {
        Occlusion occlusion;
        occlusion.clear();
        occlusion.shows(north, wall_at({-4, -4, z}, 8, 8, cover));
        EXPECT_EQ(occlusion.hides(north, {-1, -1, -50}, {1, 1, -40}), hides);
    }
    Occlusion occlusion;
    occlusion.clear();
    occlusion.shows(north, {0, {-16, -2, -16}, {0, 0, 32}, {32, 0, 0}, QuadShape::Cover::whole});
    EXPECT_TRUE(occlusion.hides(north, {-2, -14, -30}, {2, -10, -26}));
    EXPECT_FALSE(occlusion.hides(north, {-2, 10, -30}, {2, 14, -26}));
}

TEST(FarTiles, WithoutTheirPlantsAreAsIfNoneGrew) {
    const auto tile_of = [](bool has_plants) {
        Grid grid(content());
        for (int x = 0; x < 30; x += 3) {
            grid.set({x, 0, x}, block(x % 2 == 0 ? "stone" : "oak_leaves"));
            grid.set({x, 4, 0}, block("red_stained_glass"));
            if (has_plants) grid.set({x, 2, 5}, block("poppy"));
        }
        return mesh_tile({std::make_shared<Grid>(grid), grid.bounds().grown(1), GroupTraits()});
    };
    TileMesh bare = tile_of(false);
    // The five blocks of leaves each lose their underside.
    const size_t whole = bare.vertices.size();
    drop_far_detail(bare, 0);
    EXPECT_EQ(bare.vertices.size(), whole - 5 * 4);
    TileMesh mown = tile_of(true);
    EXPECT_GT(mown.vertices.size(), bare.vertices.size());
    drop_far_detail(mown, 0);
    ASSERT_EQ(mown.vertices.size(), bare.vertices.size());
    EXPECT_EQ(4 * mown.clusters.back().firsts.back(), std::ssize(mown.vertices));
    for (size_t at = 0; at < bare.vertices.size(); ++at) {
        EXPECT_EQ(mown.vertices[at].position, bare.vertices[at].position);
    }
}

TEST(FarTiles, KeepTheSeaBedOnlyInTheShallows) {
    Grid grid(content());
    for (const int y : {3, 28}) grid.set({4, y, 4}, block("sand"));
    for (const u8 flags : {u8{0}, Vertex::submerged}) {
        TileMesh mesh = mesh_tile({std::make_shared<Grid>(grid), cells_of(SectionPos{}).grown(1), GroupTraits()});
        for (Vertex& vertex : mesh.vertices) vertex.flags |= flags;
        // The blocks lie at depths of 28 and 3.
        drop_far_detail(mesh, -32);
        EXPECT_EQ(mesh.vertices.size(), flags == 0 ? 48U : 24U);
    }
}

}  // namespace unmoor::test

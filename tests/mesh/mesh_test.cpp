#include "mesh/mesh.hpp"

#include "support/basics.hpp"
#include "voxel/grid.hpp"

namespace unmoor::test {
namespace {

struct Scene {
    void fill(const CellBox& box, CellValue value) {
        for (const Cell cell : box) {
            cells.states[cells.index(cell)] = value.state;
            cells.fluids[cells.index(cell)] = value.fluid;
        }
    }
    Mesh mesh() const { return mesh_cells(content(), cells); }

    CellBlock cells{cells_of(SectionPos{}).grown(1), CellBlock::Layers::all};
};

Vec3 position(const Vertex& vertex) {
    return Vec3(vertex.position[0], vertex.position[1], vertex.position[2]) / 256.0;
}

/// The area that faces each way, by the winding of the quads.
std::array<double, 6> areas(const std::vector<Vertex>& vertices) {
    std::array<double, 6> by_face{};
    for (size_t first = 0; first < vertices.size(); first += 4) {
        const Vec3 corner = position(vertices[first]);
        const Vec3 normal = glm::cross(position(vertices[first + 1]) - corner, position(vertices[first + 3]) - corner);
        EXPECT_EQ(raw(nearest_face(normal)), vertices[first].normal);
        by_face[raw(nearest_face(normal))] += glm::length(normal);
    }
    return by_face;
}

}  // namespace

TEST(Mesh, ABoxIsSixQuads) {
    Scene scene;
    scene.fill({{0, 3, 4}, {31, 9, 5}}, block("stone"));
    const Mesh mesh = scene.mesh();
    EXPECT_EQ(mesh[Pass::opaque].size(), 24U);
    EXPECT_EQ(areas(mesh[Pass::opaque]), (std::array<double, 6>{14, 14, 64, 64, 224, 224}));
}

TEST(Mesh, RandomBlocksShowExactlyTheirOpenFaces) {
    Scene scene;
    Random random(12);
    for (const Cell cell : scene.cells.box) {
        if (random.chance(0.6)) scene.fill(CellBox::at(cell), block(random.chance(0.8) ? "stone" : "dirt"));
    }
    std::array<double, 6> open{};
    const auto is_air = [&](Cell cell) { return scene.cells.states[scene.cells.index(cell)] == StateId::air; };
    for (const Cell cell : cells_of(SectionPos{})) {
        for (const Face face : all_faces) open[raw(face)] += !is_air(cell) && is_air(cell + offset_of(face)) ? 1 : 0;
    }
    EXPECT_EQ(areas(scene.mesh()[Pass::opaque]), open);
}

TEST(Mesh, TheFloorDarkensTowardAWallAndMostInACorner) {
    Scene scene;
    scene.fill({{-1, -1, -1}, {32, 0, 32}}, block("stone"));
    scene.fill({{-1, 1, -1}, {-1, 5, 32}}, block("stone"));
    scene.fill({{-1, 1, -1}, {32, 5, -1}}, block("stone"));
    const Mesh mesh = scene.mesh();
    EXPECT_EQ(mesh[Pass::opaque].size(), 4U * 4) << "the corner, two edges and the middle";
    for (const Vertex& vertex : mesh[Pass::opaque]) {
        const int walls = int{vertex.position[0] == 0} + int{vertex.position[2] == 0};
        EXPECT_EQ(vertex.openness, (std::array{255, 85, 0}[walls]));
        EXPECT_EQ(vertex.light[3], 255);
    }
}

TEST(Mesh, ACornerTakesTheMeanLightOfItsFourCells) {
    Scene scene;
    scene.fill(CellBox::at({0, 0, 0}), block("stone"));
    scene.cells.lights[scene.cells.index({1, 1, 1})] = Light::of(3, 12, 8, 0);
    const Mesh mesh = scene.mesh();
    const auto corner = std::ranges::find_if(
        mesh[Pass::opaque], [](const Vertex& v) { return v.normal == raw(Face::up) && position(v) == Vec3(1); });
    ASSERT_NE(corner, mesh[Pass::opaque].end());
    EXPECT_EQ(corner->light, (std::array<u8, 4>{0, 2 * 17, 3 * 17, 12 * 17}));
}

TEST(Mesh, AFaceIsHiddenOnlyByAnOpaqueNeighbourThatCoversIt) {
    const auto east_area = [](const char* west, const char* east_block) {
        Scene scene;
        scene.fill(CellBox::at({31, 0, 0}), block(west));
        scene.fill(CellBox::at({32, 0, 0}), block(east_block));
        double area = 0.0;
        for (const auto& pass : scene.mesh().passes) area += areas(pass)[raw(Face::east)];
        return area;
    };
    EXPECT_EQ(east_area("oak_slab", "stone_slab"), 0.0);
    EXPECT_EQ(east_area("oak_slab", "stone_slab[type=top]"), 0.5);
    EXPECT_EQ(east_area("stone", "stone_slab"), 1.0);
    EXPECT_EQ(east_area("stone", "oak_stairs[facing=west]"), 0.0);
    EXPECT_EQ(east_area("stone", "glass"), 1.0);
    EXPECT_EQ(east_area("glass", "glass"), 0.0);
    EXPECT_EQ(east_area("oak_fence", "stone"), 0.25) << "a post does not touch the face";
}

TEST(Mesh, TheSeaIsOneQuadAtEightNinths) {
    Scene scene;
    scene.fill({{-1, -1, -1}, {32, 9, 32}}, water());
    const Mesh mesh = scene.mesh();
    ASSERT_EQ(mesh[Pass::fluid].size(), 4U);
    EXPECT_NEAR(position(mesh[Pass::fluid][0]).y, 9 + 8.0 / 9.0, 1.0 / 256);
    EXPECT_EQ(areas(mesh[Pass::fluid])[raw(Face::up)], 1024);
}

TEST(Mesh, FlowingWaterSlopesDownWithoutAGap) {
    Scene scene;
    scene.fill({{0, 0, -1}, {0, 0, 32}}, block("stone"));
    for (int x = 1; x <= 6; ++x) {
        scene.fill({{x, 0, -1}, {x, 0, 32}}, {StateId::air, {*content().find_fluid("water"), 8 - x}});
    }
    const Mesh mesh = scene.mesh();
    int checked = 0;
    for (const Vertex& vertex : mesh[Pass::fluid]) {
        const Vec3 at = position(vertex);
        if (vertex.normal != raw(Face::up) || at.x < 2 || at.x > 6) continue;
        // Midway between the cells on either side.
        EXPECT_NEAR(at.y, (8.5 - at.x) / 9, 2.0 / 256) << at.x;
        EXPECT_EQ(vertex.openness, 0) << "it runs toward +x";
        ++checked;
    }
    EXPECT_EQ(checked, 5 * 32 * 4);
}

TEST(Mesh, FacesBetweenSoftBlocksAreDrawnUnlessTheKindCullsThem) {
    const auto east_area = [](CellKind kind, bool cull) {
        Grid grid(content());
        for (int x = 0; x < 3; ++x) grid.put({x, 0, 0}, block("oak_leaves").state, kind);
        const CellBlock cells = grid.copy(grid.bounds().grown(1), CellBlock::Layers::all);
        return areas(mesh_cells(content(), cells,
                                soft_cells(grid, cells, {.cull_soft_faces = cull}))[Pass::cutout])[raw(Face::east)];
    };
    EXPECT_EQ(east_area(CellKind::soft, false), 3.0);
    EXPECT_EQ(east_area(CellKind::soft, true), 1.0);
    EXPECT_EQ(east_area(CellKind::solid, false), 1.0);
}

}  // namespace unmoor::test

#include "world/groups.hpp"
#include "support/worlds.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/hash.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

/// The slow twin: point masses on a lattice of half blocks, which is exact for cubes, slabs and stairs.
physics::MassProperties sampled_mass(const Grid& grid) {
    std::vector<std::pair<Vec3, double>> points;
    physics::MassProperties whole;
    for (const Cell cell : grid.bounds()) {
        for (const Cell part : CellBox{{0, 0, 0}, {1, 1, 1}}) {
            const GridPos at = corner_of(cell) + center_of(part).xyz / 2.0;
            if (is_solid_at(grid, at)) points.emplace_back(at.xyz, content()[grid.block(cell)].type->density / 8.0);
        }
    }
    for (const auto& [at, mass] : points) whole.mass += mass;
    for (const auto& [at, mass] : points) whole.center.xyz += at * mass / whole.mass;
    for (const auto& [at, mass] : points) {
        const Vec3 arm = at - whole.center.xyz;
        whole.inertia += (Mat3(glm::dot(arm, arm) + 0.25 / 6.0) - glm::outerProduct(arm, arm)) * mass;
    }
    return whole;
}

}  // namespace

TEST(Groups, ABoxHasTheTextbookInertia) {
    const auto world = make_world("void");
    const Group& box = build(*world, {{10, 20, 30}, {13, 21, 30}}, "stone");
    EXPECT_DOUBLE_EQ(box.mass.mass, 8 * 2400);
    EXPECT_TRUE(near(box.center().xyz, {12, 21, 30.5}, 1e-9));
    const Mat3 inertia = box.mass.inertia / (8 * 2400 / 12.0);
    EXPECT_TRUE(near({inertia[0][0], inertia[1][1], inertia[2][2]}, {4 + 1, 16 + 1, 16 + 4}, 1e-9));
}

TEST(Groups, MassFollowsEditsAsTheSlowTwinDoes) {
    const auto world = make_world("void");
    Group& group = build(*world, {{0, 0, 0}, {9, 3, 9}}, "oak_planks");
    Random random(9);
    constexpr std::array kinds{"air", "air", "iron_block", "oak_slab[type=top]", "stone_stairs[facing=west]", "torch"};
    for (int edit = 0; edit < 300; ++edit) {
        ok(fill_cells(*world, group.record.id, CellBox::at(random_cell(random, {{-3, 0, -3}, {12, 5, 12}})),
                      block(kinds[edit % 6])));
    }
    const physics::MassProperties expected = sampled_mass(group.grid);
    EXPECT_NEAR(group.mass.mass, expected.mass, 1e-3);
    EXPECT_TRUE(near(group.mass.center.xyz, expected.center.xyz, 1e-9));
    for (int axis = 0; axis < 3; ++axis) EXPECT_TRUE(near(group.mass.inertia[axis], expected.inertia[axis], 1e-2));
}

TEST(Groups, AnImpulseAtTheEndOfABarSpinsIt) {
    const auto world = make_world("void");
    Group& bar = build(*world, {{0, 0, 0}, {4, 0, 0}}, "oak_planks");
    apply_impulse(*world, bar, {0, 0, 3000}, WorldPos(5, 0.5, 0.5));
    step(*world, 1);
    // m = 3,000 kg and I = m (25 + 1) / 12, with an arm of 2.5 m.
    EXPECT_NEAR(bar.record.velocity.linear.z, 1.0, 0.01);
    EXPECT_NEAR(bar.record.velocity.spin.y, -7500.0 / 6500.0, 0.01);
}

TEST(Groups, AnEditReshapesTheBodyWhereItIs) {
    const auto world = make_world("flat");
    Group& table = build(*world, {{0, 0, 0}, {11, 1, 11}}, "stone");
    const Group& cup = build(*world, CellBox::at({9, 2, 9}), "oak_planks");
    step(*world, 80);
    ASSERT_TRUE(cup.record.asleep);
    const Pose before = table.record.pose;
    ok(fill_cells(*world, table.record.id, {{8, 1, 8}, {10, 1, 10}}, block("air")));
    step(*world, 40);
    EXPECT_NEAR(cup.center().xyz.y, 1.5, 0.06);
    EXPECT_TRUE(near(table.record.pose.origin.xyz, before.origin.xyz, 0.02));

    const VolumeId id = table.record.id;
    ok(fill_cells(*world, id, table.grid.bounds(), block("air")));
    EXPECT_FALSE(world->find_group(id));
}

TEST(Assembling, TakesTheBlocksAndLeavesBedrock) {
    const auto world = make_world("flat");
    fill(*world, {{30, 0, 30}, {33, 0, 33}}, "oak_planks");
    fill(*world, CellBox::at({31, 1, 32}), "torch");
    fill(*world, CellBox::at({33, 1, 33}), "bedrock");
    const Group& raft = world->groups.at(ok(assemble(*world, {{29, 0, 29}, {34, 5, 34}}, {})));
    EXPECT_EQ(raft.grid.block_count(), 17);
    EXPECT_EQ(raft.grid.block({2, 1, 3}), block("torch").state);
    EXPECT_EQ(raft.record.pose.origin, WorldPos(29, 0, 29));
    EXPECT_EQ(world->terrain.value({31, 0, 32}), CellValue());
    EXPECT_EQ(world->terrain.value({33, 1, 33}), block("bedrock"));
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {31, 1, 32})), open_sky);
}

TEST(Assembling, ARefusalChangesNothing) {
    const auto world = make_world("flat");
    fill(*world, CellBox::at({0, 0, 0}), "torch");
    ok(load_terrain(*world, {{-1, -161, -1}, {160, 6, 160}}));
    const u64 before = hash_world(*world);
    EXPECT_TRUE(fails_with(assemble(*world, {{0, 0, 0}, {3, 3, 3}}, {}), "no solid block"));
    EXPECT_TRUE(fails_with(assemble(*world, {{0, -1, 0}, {3, 3, 3}}, {.kind = "cloud"}), "no group kind \"cloud\""));
    EXPECT_TRUE(fails_with(assemble(*world, {{0, -1, 0}, {1024, 0, 0}}, {}), "at most 1024 blocks long"));
    EXPECT_TRUE(fails_with(assemble(*world, {{0, 760, 0}, {0, 770, 0}}, {}), "outside the world"));
    EXPECT_TRUE(fails_with(assemble(*world, {{0, -160, 0}, {159, -1, 159}}, {}), "at most 4000000 blocks"));
    EXPECT_EQ(hash_world(*world), before);
}

TEST(Assembling, TheSeaClosesBehindAHull) {
    const auto world = make_world("ocean");
    const CellBox hull{{0, -3, 0}, {4, 1, 4}};
    fill(*world, hull, "oak_planks");
    fill(*world, {{1, -2, 1}, {3, 1, 3}}, "air");
    ok(fill_cells(*world, VolumeId::world, {{0, -3, 0}, {4, -3, 4}}, water()));
    fill(*world, CellBox::at({2, -3, 2}), "oak_slab[waterlogged=true]");
    ok(assemble(*world, hull, {}));
    for (const Cell cell : hull) ASSERT_EQ(world->terrain.value(cell), cell.y < 0 ? water() : CellValue());
}

TEST(Assembling, WaterAboardOrBesideFloodsNothingOnLand) {
    const auto world = make_world("flat");
    fill(*world, {{0, -1, 0}, {9, 0, 9}}, "oak_planks");
    fill(*world, {{4, 1, 4}, {4, 9, 4}}, "oak_stairs[waterlogged=true]");
    for (const Cell source : {Cell{2, 1, 2}, Cell{10, 0, 5}, Cell{10, 6, 5}}) {
        ok(fill_cells(*world, VolumeId::world, CellBox::at(source), water()));
    }
    ok(assemble(*world, {{0, -1, 0}, {9, 9, 9}}, {}));
    const CellBlock around = world->terrain.copy({{-2, -2, -2}, {12, 12, 12}}, CellBlock::Layers::blocks_and_fluids);
    EXPECT_EQ(std::ranges::count(around.fluids, water().fluid), 3);
}

TEST(Groups, OneThatFallsOutOfTheWorldIsGoneAndItsIdIsNotReused) {
    const auto world = make_world("void");
    const VolumeId first = build(*world, CellBox::at({0, -250, 0}), "stone").record.id;
    step(*world, 400);
    EXPECT_TRUE(world->groups.empty());
    EXPECT_GT(build(*world, CellBox::at({0, 0, 0}), "stone").record.id, first);
}

}  // namespace unmoor::test

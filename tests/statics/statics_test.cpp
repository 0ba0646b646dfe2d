#include <gtest/gtest.h>
#include <set>

#include "base/random.hpp"
#include "statics/structure.hpp"

namespace unmoor::test {
namespace {

using statics::Structure;

void add(Structure& structure, const CellBox& box, float mass = 2400.0F, float strength = 1.0F) {
    for (const Cell cell : box) structure.cubes.push_back({cell, mass, strength, 1.0F, cell.y == 0});
}

/// One support, and a beam that sticks out from it.
Structure beam(int length, float mass = 2400.0F, float strength = 1.0F) {
    Structure structure;
    add(structure, {{0, 0, 0}, {length, 0, 0}}, mass, strength);
    for (statics::Cube& cube : structure.cubes) cube.supported = cube.cell.x == 0;
    return structure;
}

bool stands(const Structure& structure) {
    const statics::Failure failure = statics::failure_of(structure);
    return failure.pieces.empty() && failure.crushed.empty();
}

}  // namespace

TEST(Statics, TheStrainOfABeamIsItsBendingMoment) {
    // A cantilever's moment is w L² / 2, of 120,000 kg·m.
    const std::vector<float> strains = statics::strains_in(beam(8));
    EXPECT_EQ(strains[0], 0.0F);
    for (int cube = 1; cube <= 7; ++cube) {
        EXPECT_NEAR(strains[cube], 2400.0 * (9 - cube) * (9 - cube) / 2.0 / 120'000.0, 1e-5);
    }
}

TEST(Statics, StoneHoldsAt6AndPlanksAt12AndStoneOf40BreaksAtItsRoot) {
    EXPECT_TRUE(stands(beam(6)));
    EXPECT_TRUE(stands(beam(12, 600.0F, 2.0F / 1.5F)));
    const statics::Failure failure = statics::failure_of(beam(40));
    ASSERT_EQ(failure.pieces.size(), 1U);
    EXPECT_EQ(failure.pieces[0].size(), 40U);
    EXPECT_TRUE(failure.crushed.empty());
}

TEST(Statics, BondsBearMostWhenPressedAndLeastWhenHanging) {
    const auto strain_under = [](Vec3 gravity) {
        Structure pair = beam(1);
        pair.gravity = gravity;
        return statics::strains_in(pair)[1];
    };
    EXPECT_FLOAT_EQ(strain_under({-1, 0, 0}), 2400.0F / 600'000.0F);
    EXPECT_FLOAT_EQ(strain_under({0, -1, 0}), 2400.0F / 120'000.0F);
    EXPECT_FLOAT_EQ(strain_under({1, 0, 0}), 2400.0F / 60'000.0F);
}

TEST(Statics, AColumnOf100StandsAndOneOf300IsCrushedAtItsFoot) {
    Structure column;
    add(column, {{0, 0, 0}, {0, 99, 0}});
    EXPECT_TRUE(stands(column));
    add(column, {{0, 100, 0}, {0, 299, 0}});
    const statics::Failure failure = statics::failure_of(column);
    EXPECT_EQ(failure.crushed, std::vector<u32>{1});
    ASSERT_EQ(failure.pieces.size(), 1U);
    EXPECT_EQ(failure.pieces[0].size(), 298U);
}

TEST(Statics, ADeepBeamReachesFurtherAndBalancedArmsSpareTheirPost) {
    Structure deep;
    add(deep, {{-7, 0, 0}, {0, 8, 0}});
    add(deep, {{1, 5, 0}, {16, 8, 0}});
    EXPECT_TRUE(stands(deep));
    EXPECT_FALSE(stands(beam(16)));

    const auto strain_in_post = [](int left) {
        Structure cross;
        add(cross, {{0, 0, 0}, {0, 1, 0}});
        add(cross, {{-left, 2, 0}, {9, 2, 0}});
        return statics::strains_in(cross)[1];
    };
    EXPECT_FLOAT_EQ(strain_in_post(9), 20 * 2400.0F / 600'000.0F);
    EXPECT_GT(strain_in_post(0), 0.3F);
}

TEST(Statics, AWideSlabBreaksOffWholeAndNothingFailsWithoutASupport) {
    Structure balcony;
    add(balcony, {{-3, 0, 0}, {0, 3, 29}});
    add(balcony, {{1, 3, 0}, {25, 3, 29}});
    const statics::Failure failure = statics::failure_of(balcony);
    ASSERT_EQ(failure.pieces.size(), 1U);
    EXPECT_EQ(failure.pieces[0].size(), 25U * 30);
    for (statics::Cube& cube : balcony.cubes) cube.supported = false;
    EXPECT_TRUE(stands(balcony));
}

TEST(Statics, ASpanThatFallsSnapsAtItsMiddle) {
    // Each half reaches 20 blocks, which is twice what stone can.
    Structure span;
    for (int x = 0; x <= 41; ++x) {
        span.cubes.push_back({.cell = {x, 0, 0}, .mass = 2400.0F, .supported = x == 0 || x == 41});
    }
    const statics::Failure failure = statics::failure_of(span);
    ASSERT_EQ(failure.pieces.size(), 2U);
    ASSERT_EQ(failure.crushed.size(), 1U);
    EXPECT_NEAR(span.cubes[failure.crushed[0]].cell.x, 20.5, 0.5);
    EXPECT_EQ(failure.pieces[0].size() + failure.pieces[1].size(), 39U);
    // Each half hangs on by the lower edge of its root.
    ASSERT_EQ(failure.hinges.size(), 2U);
    EXPECT_EQ(failure.hinges[0].point, Vec3(1.0, 0.0, 0.5));
    EXPECT_EQ(failure.hinges[1].point, Vec3(41.0, 0.0, 0.5));
    EXPECT_EQ(glm::abs(failure.hinges[0].axis), Vec3(0, 0, 1));
}

TEST(Statics, WeightCrossesCornersAndTiesButNoCut) {
    Structure steps;
    for (const Cell cell : {Cell{0, 0, 0}, Cell{1, 1, 0}, Cell{9, 1, 0}}) add(steps, CellBox::at(cell));
    EXPECT_GT(statics::strains_in(steps)[1], 0.0F);
    EXPECT_EQ(statics::strains_in(steps)[2], 0.0F);
    steps.ties = {{{9, 1, 0}, {1, 1, 0}}};
    EXPECT_GT(statics::strains_in(steps)[2], 0.0F);
    steps.cuts = {{1, 0, 0}};
    EXPECT_EQ(statics::strains_in(steps)[1], 0.0F);
}

TEST(Statics, AnyTangleFailsUnlessBracedToItsStrainsAndLiesTheSameAnyWayUp) {
    for (int seed = 0; seed < 300; ++seed) {
        Random random(seed);
        std::set<Cell> cells{{0, 0, 0}};
        for (Cell at{0, 1, 0}; cells.size() < 400; at.y = std::max(at.y, 1)) {
            cells.insert(at);
            at[random.between(0, 2)] += random.chance(0.6) ? 1 : -1;
        }
        Structure tangle;
        for (const Cell cell : cells) {
            add(tangle, CellBox::at(cell), random.within(500, 8000), random.within(0.2F, 3.0F));
        }
        const std::vector<float> strains = statics::strains_in(tangle);
        EXPECT_FALSE(stands(tangle));

        Structure turned = tangle;
        turned.gravity = {0, 0, 1};
        for (statics::Cube& cube : turned.cubes) cube.cell = {cube.cell.x, cube.cell.z, -cube.cell.y};
        const std::vector<float> turned_strains = statics::strains_in(turned);
        for (size_t cube = 0; cube < strains.size(); ++cube) {
            ASSERT_NEAR(turned_strains[cube], strains[cube], 1e-3 * (1.0 + strains[cube]));
            tangle.cubes[cube].brace = std::max(1.0F, 1.01F * strains[cube]);
        }
        EXPECT_TRUE(stands(tangle));
    }
}

}  // namespace unmoor::test

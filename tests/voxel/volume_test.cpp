#include "support/basics.hpp"
#include "voxel/grid.hpp"
#include "voxel/merged_boxes.hpp"
#include "voxel/raycast.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor::test {
namespace {

constexpr CellBox area{{-20, -20, -20}, {19, 19, 19}};

/// Each test here runs on the world and on a group.
class AnyVolume : public testing::TestWithParam<std::string> {
protected:
    AnyVolume() {
        for (const SectionPos pos : sections_touching(area)) world_.insert(pos, std::make_shared<Section>());
    }
    Volume& volume() { return GetParam() == "World" ? static_cast<Volume&>(world_) : grid_; }

private:
    WorldVolume world_{content()};
    Grid grid_{content()};
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(, AnyVolume, testing::Values("World", "Group"), [](const auto& each) { return each.param; });

TEST(Paletted, MatchesAPlainArrayThroughEveryWidth) {
    Random random(1);
    PalettedArray packed(512, 7);
    std::vector<u16> plain(512, 7);
    for (const int variety : {1, 2, 4, 16, 200, 60000, 3}) {
        for (int edit = 0; edit < 3000; ++edit) {
            const int index = random.between(0, 511);
            plain[index] = static_cast<u16>(random.between(1, variety));
            packed.set(index, plain[index]);
        }
        ASSERT_EQ(packed.unpacked(), plain) << variety;

        ByteWriter out;
        packed.write(out, [](u16 value) { return value; });
        const Bytes bytes = out.take();
        ByteReader in(bytes);
        PalettedArray copy(512);
        copy.read(in, [](u16 value) { return int{value}; });
        ASSERT_TRUE(in.finished());
        ASSERT_EQ(copy.unpacked(), plain);
    }
}

TEST(Paletted, TakesAndGivesRunsOfAnyLengthAtEveryWidth) {
    Random random(3);
    for (const int variety : {1, 2, 4, 16, 200, 60000}) {
        std::vector<u16> plain;
        while (plain.size() < 8192) {
            plain.insert(plain.end(), random.chance(0.9) ? 1 : random.between(2, 150), random.between(1, variety));
        }
        plain.resize(8192);
        PalettedArray packed(8192);
        packed.assign(plain);
        for (int index = 0; index < 8192; ++index) ASSERT_EQ(packed.get(index), plain[index]) << variety;
        for (int trial = 0; trial < 200; ++trial) {
            const int first = random.between(0, 8000);
            std::vector<u16> run(random.between(0, 190));
            packed.visit_run(first, static_cast<int>(run.size()), [&](int at, u16 value) { run[at] = value; });
            ASSERT_TRUE(std::equal(run.begin(), run.end(), plain.begin() + first)) << variety;
        }
        for (int index = 0; index < 8191; ++index) packed.set(index, 1);
        EXPECT_EQ(packed.holds_only(1), plain.back() == 1);
        packed.set(8191, 1);
        EXPECT_TRUE(packed.holds_only(1));
        EXPECT_FALSE(packed.holds_only(2));
    }
}

TEST(Paletted, WidensOnlyWhenEverySlotIsInUse) {
    PalettedArray packed(512);
    std::vector<u16> plain(512);
    for (int index = 1; index < 512; ++index) {
        packed.set(index, plain[index] = static_cast<u16>(index));
        ASSERT_EQ(packed.unpacked(), plain) << index;
    }
    PalettedArray churned(512);
    for (u16 value = 1; value < 300; ++value) churned.set(9, value);
    EXPECT_LE(churned.palette().size(), 4U);
    EXPECT_EQ(churned.get(9), 299);
}

TEST(Paletted, AnIndexPastThePaletteIsRefused) {
    ByteWriter out;
    out.put_varint(3);
    for (const u16 value : {1, 2, 3}) out.put(value);
    for (int word = 0; word < 2; ++word) out.put(~u64{0});
    const Bytes bytes = out.take();
    ByteReader in(bytes);
    PalettedArray array(64);
    array.read(in, [](u16 value) { return int{value}; });
    EXPECT_FALSE(in.ok());
    EXPECT_EQ(array.get(5), 0);
}

TEST_P(AnyVolume, MatchesAMapUnderRandomEdits) {
    Random random(2);
    std::map<Cell, StateId> plain;
    for (int edit = 0; edit < 400; ++edit) {
        const Cell corner = random_cell(random, area);
        const CellBox box = CellBox::between(corner, edit % 20 == 0 ? random_cell(random, area) : corner);
        const StateId state = random.chance(0.3) ? StateId::air : static_cast<StateId>(random.between(1, 300));
        volume().fill(box, {state});
        for (const Cell cell : box) plain[cell] = state;
    }
    const CellBlock dense = volume().copy(area.grown(1), CellBlock::Layers::blocks);
    for (const Cell cell : area.grown(1)) {
        ASSERT_EQ(volume().block(cell), plain[cell]);
        ASSERT_EQ(dense.states[dense.index(cell)], plain[cell]);
    }
}

TEST_P(AnyVolume, ASnapshotDoesNotSeeLaterEdits) {
    volume().set({1, 2, 3}, block("stone"));
    const auto before = volume().snapshot(area);
    volume().set({1, 2, 3}, block("dirt"));
    EXPECT_EQ(before->block({1, 2, 3}), block("stone").state);
    EXPECT_EQ(volume().block({1, 2, 3}), block("dirt").state);
}

TEST_P(AnyVolume, MergedBoxesFillExactlyTheCollisionBoxes) {
    Random random(3);
    const CellBox box{{-4, -4, -4}, {3, 3, 3}};
    const std::array kinds{"stone", "stone", "dirt", "air", "oak_slab", "oak_slab[type=top]", "oak_stairs[facing=east]",
                           "torch"};
    for (const Cell cell : box) volume().set(cell, block(kinds[random.between(0, 7)]));
    const std::vector<GridBounds> merged = merged_boxes(volume(), box);
    for (int probe = 0; probe < 20000; ++probe) {
        const GridPos point = corner_of(box.min) + Vec3{random.unit(), random.unit(), random.unit()} * 8.0;
        const auto holders =
            std::ranges::count_if(merged, [&](const GridBounds& each) { return each.contains(point); });
        ASSERT_EQ(holders, is_solid_at(volume(), point) ? 1 : 0);
    }
    volume().fill(box, block("air"));
    volume().fill({{-4, 0, -4}, {3, 0, 3}}, block("oak_slab"));
    EXPECT_EQ(merged_boxes(volume(), box).size(), 1U);
}

TEST_P(AnyVolume, ARayPassesOverASlabAndHitsWhatIsBehind) {
    volume().set({2, 0, 0}, block("oak_slab"));
    volume().set({4, 0, 0}, block("stone"));
    const std::array volumes{NamedVolume{VolumeId{7}, &volume()}};
    const auto high = cast_ray(volumes, {0.5, 0.75, 0.5}, {1, 0, 0}, 5.0);
    ASSERT_TRUE(high);
    EXPECT_EQ(high->cell, (Cell{4, 0, 0}));
    EXPECT_EQ(high->face, Face::west);
    EXPECT_EQ(high->volume, VolumeId{7});
    EXPECT_DOUBLE_EQ(high->distance, 3.5);
    EXPECT_DOUBLE_EQ(cast_ray(volumes, {0.5, 0.25, 0.5}, {1, 0, 0}, 5.0)->distance, 1.5);
    EXPECT_FALSE(cast_ray(volumes, {0.5, 0.75, 0.5}, {1, 0, 0}, 3.4));
}

TEST(Grid, ARayHitsATurnedGridInItsOwnCells) {
    Grid grid(content());
    grid.set({3, 0, 0}, block("stone"));
    // A quarter turn about z stands the grid's x axis upright.
    grid.place({WorldPos(1e7, 0, 0), glm::angleAxis(glm::radians(90.0), Vec3(0, 0, 1))});
    EXPECT_EQ(grid.up(), Face::east);
    const auto hit = cast_ray(std::array{NamedVolume{VolumeId{1}, &grid}}, {1e7 - 0.5, 8.0, 0.5}, {0, -1, 0}, 5.0);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->face, Face::east);
    EXPECT_NEAR(hit->distance, 4.0, 1e-6);
}

TEST(Grid, CountsItsBlocksAndKeepsNoIndicesForOneMaterial) {
    Grid grid(content());
    grid.fill({{0, 0, 0}, {2, 2, 2}}, block("stone"));
    grid.set({1, 1, 1}, block("air"));
    EXPECT_TRUE(grid.brick(0).states.uniform());
    grid.set({-1, 0, 0}, block("torch"));
    EXPECT_EQ(grid.brick_count(), 2U);
    EXPECT_EQ(grid.block_count(), 27);
    EXPECT_EQ(grid.solid_count(), 26);
}

}  // namespace unmoor::test

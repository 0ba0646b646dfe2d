#include "support/basics.hpp"
#include "terrain/fingerprints.hpp"

// Saved worlds depend on these hashes, so no row may ever change. Land that differs needs a new `generator_version`.

namespace unmoor::test {
namespace {

struct PinnedColumn {
    u32 version = 0;
    std::string_view generator;
    u64 seed = 0;
    ColumnPos pos;
    u64 hash = 0;
};

/// Together they hold every biome of the surface, and every block that is generated.
constexpr auto pinned_columns = std::to_array<PinnedColumn>({
    {1, "terrain", 1, {0, 0, 0}, 0x44826910b9c02cd7},                       // snowy_taiga
    {1, "terrain", 7, {-3, 0, -3}, 0x06110ed33afd058e},                     // highlands
    {1, "terrain", 20251225, {0, 0, -3}, 0x38a662f6a41e7551},               // deep_sea
    {1, "terrain", 0xfedcba9876543210, {3, 0, -3}, 0x14823a16936f7bd1},     // forest
    {1, "terrain", 1, {3, 0, 0}, 0x81d645321ed3ecfc},                       // taiga
    {1, "terrain", 7, {-3, 0, 3}, 0xadce32433f5c6aa3},                      // desert
    {1, "terrain", 20251225, {0, 0, 3}, 0xcb5f0403ff9aee92},                // sea
    {1, "terrain", 0xfedcba9876543210, {3, 0, 3}, 0x6f8c154da1ff7ee8},      // jungle
    {1, "terrain", 1, {-6, 0, -6}, 0x36ddbc4495612183},                     // dark_forest
    {1, "terrain", 7, {0, 0, -6}, 0x9660dbb3e57fb9ab},                      // snowy_peaks
    {1, "terrain", 20251225, {-6, 0, -9}, 0x73b8d6e8388c1431},              // tundra
    {1, "terrain", 0xfedcba9876543210, {-9, 0, -6}, 0x44d78ad6d268de2c},    // savanna
    {1, "terrain", 1, {9, 0, -6}, 0x617e791bb222a17c},                      // meadow
    {1, "terrain", 7, {9, 0, -3}, 0x5cea9f321b514023},                      // red_peaks
    {1, "terrain", 20251225, {-12, 0, 12}, 0x5ba7854869635244},             // reef
    {1, "terrain", 0xfedcba9876543210, {-15, 0, -15}, 0x1a477f844dfc9ad7},  // badlands
    {1, "terrain", 1, {-15, 0, 0}, 0xe27f72a96160a366},                     // swamp
    {1, "terrain", 7, {-15, 0, 15}, 0xf289cb45d29e2b9b},                    // birch_forest
    {1, "terrain", 20251225, {15, 0, 15}, 0xb5721051b4c3a459},              // frozen_sea
    {1, "terrain", 0xfedcba9876543210, {15, 0, -21}, 0x9229b9e9d3442574},   // snowy_beach
    {1, "terrain", 1, {-21, 0, -9}, 0x9c37278efeae66e7},                    // cold_river
    {1, "terrain", 7, {-21, 0, -3}, 0xca5d8e624bdd9c03},                    // river
    {1, "terrain", 20251225, {-21, 0, 3}, 0x7a08635028b27a71},              // beach
    {1, "terrain", 0xfedcba9876543210, {3, 0, 24}, 0xc8a942c1b7d977e6},     // snowy_slopes
    {1, "terrain", 1, {-24, 0, -33}, 0x97f14e8a5c8146bf},                   // cloud_forest
    {1, "terrain", 7, {45, 0, -33}, 0xedad93a7ec07d294},                    // crags
    {1, "terrain", 20251225, {54, 0, 15}, 0x7293ca7cd3995095},              // palm_beach
    {1, "terrain", 0xfedcba9876543210, {9, 0, -57}, 0xde73ff5f0d364aea},    // shingle
    {1, "terrain", 1, {-28, 0, -62}, 0xd51fb5a77fb64421},                   // bee_nest
    {1, "terrain", 1, {-62, 0, -60}, 0xbdeccaa97a3596fa},                   // lily_pad
    {1, "terrain", 1, {14, 0, -62}, 0x2c20986765767c84},                    // pumpkin
    {1, "terrain", 1, {32, 0, -62}, 0x366b2214a24d39be},                    // melon
    {1, "terrain", 1, {937000, 0, -937000}, 0x73fc0106a0b79e75},            // a corner of the world
    {1, "flat", 1, {-2, 0, 5}, 0x6e9bd94ab27c0e8b},
    {1, "ocean", 1, {-2, 0, 5}, 0x4b91a9827da9e0b5},
    {1, "void", 1, {-2, 0, 5}, 0x94638dd10b3abd3f},
});

struct PinnedSurface {
    u32 version = 0;
    u64 seed = 0;
    u64 hash = 0;
};

constexpr auto pinned_surfaces = std::to_array<PinnedSurface>({
    {1, 1, 0xde92227055e01d1e},
    {1, 0xfedcba9876543210, 0xab842d4d384254bf},
});

}  // namespace

TEST(GeneratorVersions, EachMakesTheColumnsThatItAlwaysHas) {
    for (const PinnedColumn& pin : pinned_columns) {
        Fingerprint print(content());
        print.add_column(*ok(Generator::create(pin.generator, pin.seed, content(), pin.version)), pin.pos);
        EXPECT_EQ(print.value(), pin.hash)
            << text("{} version {}, seed {}, column {} {}", pin.generator, pin.version, pin.seed, pin.pos.x, pin.pos.z);
    }
}

TEST(GeneratorVersions, EachPutsItsLandAndBiomesWhereItAlwaysHas) {
    for (const PinnedSurface& pin : pinned_surfaces) {
        Fingerprint print(content());
        print.add_surfaces(*ok(Generator::create("terrain", pin.seed, content(), pin.version)));
        EXPECT_EQ(print.value(), pin.hash) << text("version {}, seed {}", pin.version, pin.seed);
    }
}

TEST(GeneratorVersions, EachIsPinnedAndNoOtherIsAccepted) {
    for (u32 version = 1; version <= generator_version; ++version) {
        EXPECT_GT(std::ranges::count(pinned_columns, version, &PinnedColumn::version), 0) << version;
        EXPECT_GT(std::ranges::count(pinned_surfaces, version, &PinnedSurface::version), 0) << version;
    }
    EXPECT_TRUE(fails_with(Generator::create("terrain", 1, content(), generator_version + 1),
                           text("needs generator version {}", generator_version + 1)));
    EXPECT_TRUE(fails_with(Generator::create("flat", 1, content(), 0), "no generator version 0"));
}

}  // namespace unmoor::test

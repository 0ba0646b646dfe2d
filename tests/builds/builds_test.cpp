#include "builds/gzip.hpp"
#include "builds/translate.hpp"
#include "support/basics.hpp"
#include "support/nbt_writer.hpp"

namespace unmoor::test {
namespace {

using namespace nbt;
using namespace std::string_literals;

Result<Build> read(const std::string& file_bytes) {
    return read_build(Bytes(file_bytes.begin(), file_bytes.end()));
}

std::string at(const Build& build, Cell cell) {
    const u16 entry = build.cells[build.index(cell)];
    return entry == Build::unlisted ? "unlisted" : build.palette[entry];
}

Fields two_entries() {
    return {{"minecraft:air", int32(0)}, {"minecraft:stone", int32(200)}};
}

Tag structure(const Tag& position, int state) {
    const Tag stairs =
        compound({{"Name", string("minecraft:oak_stairs")}, {"Properties", compound({{"facing", string("east")}})}});
    return compound({{"size", triple(2, 3, 4)},
                     {"palettes", list({list({stairs}), list({compound({{"Name", string("minecraft:dirt")}})})})},
                     {"blocks", list({compound({{"pos", position}, {"state", int32(state)}})})}});
}

/// Our block, its fluid, and "?" if it is listed as a stand-in.
std::string translated(const std::string& source, bool old_names = false) {
    const Translation translation =
        ok(ImportNames::load()).translate({"sponge", Int3(1), old_names, {source}, {0}}, content());
    if (!translation[0]) return "left alone";
    const Fluid fluid = translation[0]->fluid;
    return content().describe(translation[0]->state) +
           (fluid ? text(" {} {}", content()[fluid.id()].name, fluid.level()) : "") +
           (translation.stand_ins.empty() ? "" : "?");
}

}  // namespace

TEST(Sponge, CellsRunXThenZThenYAsVarints) {
    const std::string plain = file(sponge(2, 2, 3, two_entries(), "\0\0\0\0\0\0\0\0\0\xc8\x01\0\0"s));
    for (const std::string& form : {plain, gzip(plain), gzip(plain.substr(0, 20)) + gzip(plain.substr(20))}) {
        const Build build = ok(read(form));
        EXPECT_EQ(build.size, Int3(2, 2, 3));
        for (const Cell cell : build.box()) {
            EXPECT_EQ(at(build, cell), (cell == Cell{1, 1, 1} ? "minecraft:stone" : "minecraft:air"));
        }
    }
}

TEST(Sponge, VersionThreeNestsAndSidesAreUnsigned) {
    const Tag blocks = compound({{"Palette", compound(two_entries())}, {"Data", bytes(std::string(40000, '\0'))}});
    const Tag schematic = compound({{"Version", int32(3)},
                                    {"Width", int16(40000)},
                                    {"Height", int16(1)},
                                    {"Length", int16(1)},
                                    {"Blocks", blocks}});
    EXPECT_EQ(ok(read(file(compound({{"Schematic", schematic}})))).size, Int3(40000, 1, 1));
}

TEST(Structure, UnlistedCellsAreLeftAloneAndTheFirstPaletteIsUsed) {
    const Build build = ok(read(gzip(file(structure(triple(1, 2, 3), 0)))));
    EXPECT_EQ(build.format, "structure");
    EXPECT_EQ(at(build, {1, 2, 3}), "minecraft:oak_stairs[facing=east]");
    EXPECT_EQ(at(build, {0, 0, 0}), "unlisted");
}

TEST(BuildFiles, EachFaultIsNamed) {
    EXPECT_TRUE(fails_with(read_build_file("/no/such/ship.schem"), "/no/such/ship.schem: no such file"));
    EXPECT_TRUE(fails_with(read_build_file("/"), "is a folder"));
    EXPECT_TRUE(fails_with(read(""), "empty"));
    EXPECT_TRUE(fails_with(read("<html>"), "not a Sponge schematic"));
    EXPECT_TRUE(fails_with(read("VOX \x96"), "MagicaVoxel"));
    EXPECT_TRUE(fails_with(read(file(compound({{"Data", int32(1)}}))), "NBT, but not"));
    EXPECT_TRUE(fails_with(read(file(sponge(2, 1, 1, two_entries(), "\0"s))), "ends after 1 of 2 cells"));
    EXPECT_TRUE(fails_with(read(file(sponge(1, 1, 1, two_entries(), "\5"))), "index 5, which is not in its palette"));
    EXPECT_TRUE(fails_with(read(file(sponge(0, 1, 1, two_entries(), ""))), "holds no cell"));
    EXPECT_TRUE(fails_with(read(file(structure(triple(2, 0, 0), 0))), "2, 0, 0 lies outside"));
    EXPECT_TRUE(fails_with(read(file(structure(triple(0, 0, 0), 1))), "index 1, which is not in its palette"));
}

TEST(BuildFiles, LimitsAreRefused) {
    EXPECT_TRUE(fails_with(read(file(sponge(65535, 65535, 65535, two_entries(), ""))), "limit of 64 million cells"));
    Tag deep = compound({});
    for (int depth = 0; depth < 64; ++depth) deep = compound({{"a", deep}});
    EXPECT_TRUE(fails_with(read(file(deep)), "nested too deeply"));
    const std::string bomb = gzip(std::string(3U << 20U, '\0'));
    EXPECT_TRUE(fails_with(gunzip(Bytes(bomb.begin(), bomb.end()), 2U << 20U), "limit of 2 MB"));
}

TEST(BuildFiles, WhatPacksToNothingAndWouldTakeLongToReadIsRefusedAtALimit) {
    const auto with = [](const Tag& junk) { return read(file(compound({{"junk", junk}}))); };
    const auto many = [](const Tag& item, int count) {
        Tag all{9, item.type + int32(count).payload};
        for (; count > 0; --count) all.payload += item.payload;
        return all;
    };
    // The count alone refuses it: none of the 419 million compounds is there.
    EXPECT_TRUE(fails_with(with({9, "\x0a"s + int32(419'430'400).payload}), "limit of 32 million values"));
    EXPECT_TRUE(fails_with(with(many(many(compound({}), 8000), 4001)), "limit of 32 million values"));
    EXPECT_TRUE(fails_with(with(many(string(std::string(60'000, ' ')), 1200)), "limit of 64 MB of text"));
    EXPECT_TRUE(fails_with(with(compound(Fields(100'001, {"", int16(0)}))), "limit of 100000 members"));
    EXPECT_TRUE(fails_with(read(file(sponge(1, 1, 1, {{std::string(1025, 'a'), int32(0)}}, "\0"s))), "1024 bytes"));

    Tag sound = sponge(1, 1, 1, two_entries(), "\0"s);
    const Tag junk = compound({{"junk", many(many(compound({{"a", int16(1)}}), 70), 1000)}});
    sound.payload.insert(0, junk.payload, 0, junk.payload.size() - 1);
    EXPECT_EQ(ok(read(file(sound))).palette.size(), 2U);
}

TEST(BuildFiles, AFileCutOffAnywhereIsRefusedAndDamageNeverCrashes) {
    Random random(8);
    const std::string plain = file(structure(triple(1, 2, 3), 0));
    for (const std::string& whole : {plain, gzip(plain), boat()}) {
        for (size_t length = 2; length < whole.size(); ++length) {
            ASSERT_TRUE(fails_with(read(whole.substr(0, length)), "cut off")) << length;
        }
    }
    for (int trial = 0; trial < 2000; ++trial) {
        std::string damaged = plain;
        damaged[random.between(0, static_cast<int>(plain.size()) - 1)] ^= static_cast<char>(1 << random.between(0, 7));
        if (const auto build = read(damaged)) {
            ASSERT_EQ(std::ssize(build->cells), build->box().count());
        }
    }
}

TEST(ImportNames, KnownBlocksKeepTheirPropertiesAndFluid) {
    EXPECT_EQ(translated("minecraft:oak_slab[type=top,waterlogged=true]"), "oak_slab[type=top] water_source 8");
    EXPECT_EQ(translated("minecraft:water[level=0]"), "air water_source 8");
    EXPECT_EQ(translated("minecraft:water[level=3]"), "air water 5");
    EXPECT_EQ(translated("minecraft:cave_air"), "air");
    EXPECT_EQ(translated("minecraft:structure_void"), "left alone");
    EXPECT_EQ(translated("minecraft:grass"), "short_grass[shade=mild]");
    EXPECT_EQ(translated("minecraft:grass", true), "grass_block[shade=mild]");
    EXPECT_EQ(translated("minecraft:log[axis=x,variant=spruce]", true), "spruce_log[axis=x]");
    EXPECT_EQ(translated("minecraft:stone_slab[half=top,variant=brick]", true), "brick_slab[type=top]");
    EXPECT_EQ(translated("minecraft:stone[variant=granite]", true), "granite");
    EXPECT_EQ(translated("minecraft:wool[color=silver]", true), "light_gray_wool");
    EXPECT_EQ(translated("minecraft:oak_sign[rotation=12]"), "oak_sign[facing=east]");
    EXPECT_EQ(translated("minecraft:vine[east=true,north=false]"), "vine[facing=west]");
    EXPECT_EQ(translated("minecraft:water_cauldron[level=2]"), "cauldron[level=2]");
}

TEST(ImportNames, AnUnknownBlockGetsAListedStandInOfItsShape) {
    EXPECT_EQ(translated("minecraft:mangrove_stairs[facing=west,half=top]"),
              "dark_oak_stairs[facing=west,half=top,shape=straight]?");
    EXPECT_EQ(translated("minecraft:polished_blackstone_brick_slab[type=top]"), "deepslate_brick_slab[type=top]?");
    EXPECT_EQ(translated("minecraft:red_shulker_box"), "red_concrete?");
    EXPECT_EQ(translated("somemod:oak_planks"), "oak_planks?");
    EXPECT_EQ(translated("somemod:flux[[["), "stone?");
}

}  // namespace unmoor::test

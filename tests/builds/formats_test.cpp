#include <libdeflate.h>

#include "builds/deflate_size.hpp"
#include "builds/gzip.hpp"
#include "game/systems.hpp"
#include "support/nbt_writer.hpp"
#include "support/worlds.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/layer.hpp"
#include "systems/blueprints/paste.hpp"
#include "world/hash.hpp"

// Each format from a small file that is written here, as far as the cells that a world would get.

namespace unmoor::test {
namespace {

using namespace nbt;
using namespace std::string_literals;

Bytes bytes_of(const std::string& written) {
    return {written.begin(), written.end()};
}

Result<Blueprint> blueprint_of(const std::string& written) {
    UNMOOR_LET(build, read_build(bytes_of(written)));
    return make_blueprint(build, content(), base_registry());
}

std::string cell_in(const Blueprint& blueprint, Cell cell) {
    const StateId state = blueprint.cells->states[blueprint.cells->index(cell)];
    return state == Layer::left_alone ? "left alone" : content().describe(state);
}

/// As in "0: 3 stick worn 0; ".
std::string items_in(const Blueprint& blueprint, Cell cell) {
    std::string list;
    const std::vector<ItemStack>& slots = blueprint.cells->data.at(cell).slots;
    for (size_t slot = 0; slot < slots.size(); ++slot) {
        const ItemStack& stack = slots[slot];
        if (stack) list += text("{}: {} {} worn {}; ", slot, stack.count, content()[stack.item].name, stack.wear);
    }
    return list;
}

Tag int8(int value) {
    return {1, std::string(1, static_cast<char>(value))};
}

Tag xyz(int x, int y, int z) {
    return compound({{"x", int32(x)}, {"y", int32(y)}, {"z", int32(z)}});
}

Tag mcedit(Int3 size, const std::string& ids, const std::string& data, Fields more = {}) {
    more.insert(more.end(), {{"Width", int16(size.x)},
                             {"Height", int16(size.y)},
                             {"Length", int16(size.z)},
                             {"Blocks", bytes(ids)},
                             {"Data", bytes(data)}});
    return compound(more);
}

Tag region(const Tag& position, const Tag& size, const std::vector<std::string>& names, const std::vector<u64>& longs) {
    std::vector<Tag> palette;
    palette.reserve(names.size());
    for (const std::string& name : names) palette.push_back(compound({{"Name", string("minecraft:" + name)}}));
    Tag states{12, int32(static_cast<int>(longs.size())).payload};
    for (const u64 value : longs) {
        states.payload += int32(static_cast<int>(value >> 32U)).payload + int32(static_cast<int>(value)).payload;
    }
    const Tag stick = compound({{"Slot", int8(1)}, {"id", string("minecraft:stick")}, {"Count", int8(2)}});
    const Tag chest = compound({{"x", int32(0)}, {"y", int32(0)}, {"z", int32(0)}, {"Items", list({stick})}});
    return compound({{"Position", position},
                     {"Size", size},
                     {"BlockStatePalette", list(palette)},
                     {"BlockStates", states},
                     {"TileEntities", list({chest})}});
}

std::string litematic(const Fields& regions) {
    return file(
        compound({{"Version", int32(6)}, {"MinecraftDataVersion", int32(3700)}, {"Regions", compound(regions)}}));
}

std::string zlib(const std::string& plain) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
    std::string packed(libdeflate_zlib_compress_bound(compressor, plain.size()), '\0');
    packed.resize(libdeflate_zlib_compress(compressor, plain.data(), plain.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    return packed;
}

struct LuantiNode {
    int id = 0;
    int param2 = 0;
    int probability = 127;
};

std::string mts(int version, Int3 size, const std::vector<std::string>& names, const std::vector<LuantiNode>& nodes) {
    std::string written = "MTSM";
    for (const int number : {version, size.x, size.y, size.z}) written += int16(number).payload;
    if (version >= 3) written += std::string(size.y, '\x7f');
    written += int16(static_cast<int>(names.size())).payload;
    for (const std::string& name : names) written += string(name).payload;
    std::string cells;
    for (const LuantiNode& node : nodes) cells += int16(node.id).payload;
    for (const LuantiNode& node : nodes) cells += static_cast<char>(node.probability);
    for (const LuantiNode& node : nodes) cells += static_cast<char>(node.param2);
    return written + zlib(cells);
}

std::string node_as(const std::string& name, int param2) {
    return cell_in(ok(blueprint_of(mts(4, Int3(1), {name}, {{0, param2}}))), {});
}

std::string little(std::initializer_list<int> numbers) {
    std::string written;
    for (const int number : numbers) {
        const std::string big = int32(number).payload;
        written.append(big.rbegin(), big.rend());
    }
    return written;
}

std::string chunk(const char* kind, const std::string& body) {
    return kind + little({static_cast<int>(body.size()), 0}) + body;
}

std::string vox(const std::string& chunks) {
    return "VOX " + little({150}) + "MAIN" + little({0, static_cast<int>(chunks.size())}) + chunks;
}

/// A bar of 3 along x, in the colours 1, 2 and 216.
std::string vox_bar() {
    return chunk("SIZE", little({3, 1, 1})) + chunk("XYZI", little({3}) + "\0\0\0\1\1\0\0\2\2\0\0\xd8"s);
}

std::string vox_move(int id, int child, const std::string& rotation, const std::string& shift) {
    const auto pair = [](const char* key, const std::string& value) {
        return little({2}) + key + little({static_cast<int>(value.size())}) + value;
    };
    return chunk("nTRN", little({id, 0, child, -1, 0, 1, 2}) + pair("_r", rotation) + pair("_t", shift));
}

}  // namespace

TEST(McEdit, NumbersAndDataValuesGiveBlocksAndHalvesAreJoined) {
    // Below: stairs, a log, a door, two fences. Above: a slab, a torch, the door, wool, air.
    const Blueprint read = ok(blueprint_of(
        gzip(file(mcedit({5, 2, 1}, "\x35\x11\x40\x55\x55\x2c\x32\x40\x23\0"s, "\6\5\5\0\0\x08\3\x09\x0e\0"s)))));
    EXPECT_EQ(cell_in(read, {0, 0, 0}), "oak_stairs[facing=south,half=top,shape=straight]");
    EXPECT_EQ(cell_in(read, {1, 0, 0}), "spruce_log[axis=x]");
    EXPECT_EQ(cell_in(read, {2, 0, 0}), "oak_door[facing=south,half=lower,hinge=right,open=true]");
    EXPECT_EQ(cell_in(read, {2, 1, 0}), "oak_door[facing=south,half=upper,hinge=right,open=true]");
    EXPECT_EQ(cell_in(read, {4, 0, 0}), "oak_fence[east=false,north=false,south=false,west=true]");
    EXPECT_EQ(cell_in(read, {0, 1, 0}), "smooth_stone_slab[type=top]");
    EXPECT_EQ(cell_in(read, {1, 1, 0}), "wall_torch[facing=south]");
    EXPECT_EQ(cell_in(read, {3, 1, 0}), "red_wool");
    EXPECT_TRUE(read.stand_ins.empty());

    // Stairs that face north, with stairs that face east across their back.
    const Blueprint corner = ok(blueprint_of(file(mcedit({1, 1, 2}, "\x35\x35", "\0\3"s))));
    EXPECT_EQ(cell_in(corner, {0, 0, 1}), "oak_stairs[facing=north,half=bottom,shape=outer_right]");
}

TEST(McEdit, SignalBlocksKeepTheirStates) {
    // Dust of level 9, a repeater that is on, a comparator that subtracts, a thrown lever and a torch that is out.
    const auto read = ok(blueprint_of(file(mcedit({5, 1, 1}, "\x37\x5e\x95\x45\x4b", "\x09\x09\x06\x09\x05"))));
    EXPECT_EQ(cell_in(read, {0, 0, 0}), "redstone_wire[east=none,north=none,power=9,south=none,west=none]");
    EXPECT_EQ(cell_in(read, {1, 0, 0}), "repeater[delay=3,facing=west,locked=false,powered=true]");
    EXPECT_EQ(cell_in(read, {2, 0, 0}), "comparator[facing=north,mode=subtract,power=0,powered=false]");
    EXPECT_EQ(cell_in(read, {3, 0, 0}), "lever[face=wall,facing=east,powered=true]");
    EXPECT_EQ(cell_in(read, {4, 0, 0}), "redstone_torch[lit=false]");
}

TEST(McEdit, HighBitsMayBeShortAndAMappingNamesIds) {
    const Tag mapping = compound({{"minecraft:planks", int16(0x201)}, {"gems:ruby_block", int16(4)}});
    const Build build = ok(read_build(bytes_of(file(
        mcedit({4, 1, 1}, "\1\1\1\4", "\0\2\0\0"s, {{"AddBlocks", bytes("\x72")}, {"SchematicaMapping", mapping}})))));
    std::vector<std::string> names;
    names.reserve(build.cells.size());
    for (const u16 entry : build.cells) names.push_back(build.palette[entry]);
    EXPECT_EQ(names, (std::vector{"legacy:1793"s, "minecraft:birch_planks"s, "minecraft:stone"s, "gems:ruby_block"s}));
}

TEST(McEdit, HighBitsAreReadInTheOrderOfTheProgramThatWroteThem) {
    const auto names_with = [](const Fields& more) {
        const Build build = ok(read_build(bytes_of(file(mcedit({3, 1, 1}, "\x2c\1\x2d", "\0\0\0"s, more)))));
        return text("{} {} {}", build.palette[build.cells[0]], build.palette[build.cells[1]],
                    build.palette[build.cells[2]]);
    };
    const Tag mapping = compound({{"somemod:marble", int16(0x12c)}, {"minecraft:stone", int16(1)}});
    EXPECT_EQ(names_with({{"AddBlocks", bytes("\x10\x70")}, {"SchematicaMapping", mapping}}),
              "somemod:marble minecraft:stone legacy:1837");
    const std::string unnamed = "legacy:300 minecraft:stone legacy:1837";
    EXPECT_EQ(names_with({{"AddBlocks", bytes("\x10\x70")}, {"Biomes", bytes("\1\1\1")}}), unnamed);
    EXPECT_EQ(names_with({{"AddBlocks", bytes("\x01\x07")}, {"WEOriginX", int32(0)}}), unnamed);
    EXPECT_EQ(names_with({{"AddBlocks", bytes("\x01\x07")}}), unnamed);
    EXPECT_EQ(names_with({{"Add", bytes("\1\0\7"s)}}), unnamed);
}

TEST(Structure, AMarkerBecomesItsFinalStateOrAir) {
    const std::vector<std::pair<std::string, std::string>> states{
        {"minecraft:oak_stairs[facing=east,half=top]", "oak_stairs[facing=east,half=top,shape=straight]"},
        {"minecraft:chest[facing=west]{Items:[]}", "chest[facing=west]"},
        {"dirt", "dirt"},
        {"minecraft:structure_void", "left alone"},
        {"minecraft:jigsaw", "air"},
        {"", "air"}};
    std::vector<Tag> blocks{compound({{"pos", triple(6, 0, 0)}, {"state", int32(1)}})};
    for (int x = 0; x < 6; ++x) {
        const Tag marker = compound({{"final_state", string(states[x].first)}});
        blocks.push_back(compound({{"pos", triple(x, 0, 0)}, {"state", int32(0)}, {"nbt", marker}}));
    }
    const Tag palette = list(
        {compound({{"Name", string("minecraft:jigsaw")}}), compound({{"Name", string("minecraft:structure_block")}})});
    const Blueprint read =
        ok(blueprint_of(file(compound({{"size", triple(7, 1, 1)}, {"palette", palette}, {"blocks", list(blocks)}}))));
    for (int x = 0; x < 6; ++x) EXPECT_EQ(cell_in(read, {x, 0, 0}), states[x].second);
    EXPECT_EQ(cell_in(read, {6, 0, 0}), "air");

    Tag schematic = sponge(1, 1, 1, {{"minecraft:jigsaw[orientation=up_north]", int32(0)}}, "\0"s);
    const Tag entities =
        compound({{"BlockEntities", list({compound({{"Pos", triple(0, 0, 0)}, {"final_state", string("glass")}})})}});
    schematic.payload.replace(schematic.payload.size() - 1, 1, entities.payload);
    EXPECT_EQ(cell_in(ok(blueprint_of(file(schematic))), {}), "glass");
    EXPECT_EQ(cell_in(ok(blueprint_of(file(mcedit({1, 1, 1}, "\xff", "\3")))), {}), "air");
}

TEST(McEdit, NumberedItemsAndPlainSignsComeAlong) {
    const auto item = [](int slot, const Tag& id, int count, int damage) {
        return compound({{"Slot", int8(slot)}, {"id", id}, {"Count", int8(count)}, {"Damage", int16(damage)}});
    };
    const Tag items = list({item(0, int16(264), 5, 0), item(3, int16(35), 64, 14), item(4, int16(257), 1, 40),
                            item(5, string("minecraft:dye"), 2, 15), item(6, int16(368), 1, 0)});
    const Tag chest = compound({{"x", int32(0)}, {"y", int32(0)}, {"z", int32(0)}, {"Items", items}});
    const Tag sign = compound({{"x", int32(1)},
                               {"y", int32(0)},
                               {"z", int32(0)},
                               {"Text1", string("§4Keep out")},
                               {"Text2", string("null")},
                               {"Text3", string("[shop]\x07")},
                               {"Text4", string("abcdefghijklmnopqrstuvwxyz")}});
    const Blueprint read = ok(blueprint_of(
        file(mcedit({2, 1, 1}, "\x36\x44", "\5\2", {{"TileEntities", list({chest, sign, xyz(9, 0, 0)})}}))));
    EXPECT_EQ(cell_in(read, {}), "chest[facing=east]");
    EXPECT_EQ(items_in(read, {}),
              "0: 5 diamond worn 0; 3: 64 red_wool worn 0; 4: 1 iron_pickaxe worn 40; 5: 2 bone_meal worn 0; ");
    EXPECT_EQ(read.lost_items, std::set{"368"s});
    EXPECT_EQ(read.cells->data.at({1, 0, 0}).text, "Keep out\n\n[shop]\nabcdefghijklmnopqrstuvwx");
}

TEST(Structure, NewSignsAndItemsComeAlongAndAStandInMakesRoomForThem) {
    const Tag lines = list({string(R"({"text":"To ","extra":[{"text":"the"}," sea"]})"), string(R"("now")")});
    const Tag axe = compound({{"Slot", int8(40)},
                              {"id", string("minecraft:stone_axe")},
                              {"count", int32(9)},
                              {"components", compound({{"minecraft:damage", int32(7)}})}});
    const auto entry = [](int x, const Fields& kept) {
        return compound({{"pos", triple(x, 0, 0)}, {"state", int32(x)}, {"nbt", compound(kept)}});
    };
    const Blueprint read =
        ok(blueprint_of(file(compound({{"size", triple(2, 1, 1)},
                                       {"palette", list({compound({{"Name", string("minecraft:oak_sign")}}),
                                                         compound({{"Name", string("minecraft:red_shulker_box")}})})},
                                       {"blocks", list({entry(0, {{"front_text", compound({{"messages", lines}})}}),
                                                        entry(1, {{"Items", list({axe})}})})}}))));
    EXPECT_EQ(read.cells->data.at({}).text, "To the sea\nnow");
    EXPECT_EQ(cell_in(read, {1, 0, 0}), "barrel[facing=up]");
    EXPECT_EQ(items_in(read, {1, 0, 0}), "0: 1 stone_axe worn 7; ");
}

TEST(Litematica, EntriesSpanLongsAndNegativeSizesMirrorNothing) {
    // Three bits each: cell 21 has bit 63 of the first long, and the two lowest of the second.
    const Tag row = region(xyz(21, 0, 0), xyz(-22, 1, 1), {"air", "dirt", "sand", "gravel", "clay", "glass"},
                           {u64{1} << 63U | 2U << 3U | 1U, 2});
    // It begins over the row's second cell, where its air leaves the sand.
    const Tag post = region(xyz(1, 0, 0), xyz(1, 2, 1), {"air", "stone"}, {1U << 2U});
    const Tag store = region(xyz(3, 1, 0), xyz(1, 1, 1), {"air", "chest"}, {1});
    const Blueprint read = ok(blueprint_of(litematic({{"row", row}, {"post", post}, {"store", store}})));
    EXPECT_EQ(read.cells->size, Int3(22, 2, 1));
    for (const auto& [cell, name] : std::map<Cell, std::string>{{{0, 0, 0}, "dirt"},
                                                                {{1, 0, 0}, "sand"},
                                                                {{2, 0, 0}, "air"},
                                                                {{21, 0, 0}, "glass"},
                                                                {{1, 1, 0}, "stone"},
                                                                {{0, 1, 0}, "left alone"}}) {
        EXPECT_EQ(cell_in(read, cell), name);
    }
    EXPECT_EQ(items_in(read, {3, 1, 0}), "1: 2 stick worn 0; ");
}

TEST(Luanti, CellsRunXThenYThenZAndAreMirroredInZ) {
    const std::vector<std::string> names{"default:cobble", "default:junglewood", "ignore", "air"};
    const std::vector<LuantiNode> nodes{{0}, {1}, {2}, {3, 0, 0x80}};
    const Build build = ok(read_build(bytes_of(mts(4, {1, 2, 2}, names, nodes))));
    EXPECT_TRUE(mentions(build.palette[build.cells[build.index({0, 1, 0})]], "default:junglewood"));
    const Blueprint read = ok(make_blueprint(build, content(), base_registry()));
    EXPECT_EQ(cell_in(read, {0, 0, 1}), "cobblestone");
    EXPECT_EQ(cell_in(read, {0, 1, 1}), "jungle_planks");
    EXPECT_EQ(cell_in(read, {0, 0, 0}), "left alone");
    EXPECT_EQ(cell_in(read, {0, 1, 0}), "left alone") << "its probability is 0, though it is forced";
    EXPECT_EQ(cell_in(ok(blueprint_of(mts(3, Int3(1), names, {{0, 0, 0x80}}))), {}), "cobblestone");
    EXPECT_EQ(cell_in(ok(blueprint_of(mts(1, Int3(1), names, {{0, 0, 0}}))), {}), "cobblestone");
    EXPECT_EQ(cell_in(ok(blueprint_of(mts(2, Int3(1), names, {{0, 0, 0}}))), {}), "left alone");
}

TEST(Luanti, Param2TurnsEachKindOfNode) {
    EXPECT_EQ(node_as("stairs:stair_wood", 0), "oak_stairs[facing=north,half=bottom,shape=straight]");
    EXPECT_EQ(node_as("stairs:stair_cobble", 1), "cobblestone_stairs[facing=east,half=bottom,shape=straight]");
    EXPECT_EQ(node_as("stairs:stair_outer_wood", 21), "oak_stairs[facing=west,half=top,shape=outer_right]");
    EXPECT_EQ(node_as("stairs:slab_pine_wood", 20), "spruce_slab[type=top]");
    EXPECT_EQ(node_as("default:tree", 12), "oak_log[axis=x]");
    EXPECT_EQ(node_as("mcl_core:stripped_spruce", 6), "stripped_spruce_log[axis=z]");
    EXPECT_EQ(node_as("default:chest", 0), "chest[facing=south]");
    EXPECT_EQ(node_as("default:torch", 1), "torch");
    EXPECT_EQ(node_as("default:torch_wall", 4), "wall_torch[facing=south]");
    EXPECT_EQ(node_as("default:ladder_wood", 2), "ladder[facing=west]");
    EXPECT_EQ(node_as("doors:door_wood_b", 3), "oak_door[facing=west,half=lower,hinge=right,open=false]");
    EXPECT_EQ(node_as("mcl_doors:spruce_trapdoor_open", 21), "spruce_trapdoor[facing=east,half=top,open=true]");
    EXPECT_EQ(node_as("somemod:stair_marble", 2), "quartz_stairs[facing=south,half=bottom,shape=straight]");
}

TEST(MagicaVoxel, ColoursAreTheNearestOf4096AndZIsUp) {
    const Blueprint usual = ok(blueprint_of(vox(vox_bar())));
    EXPECT_EQ(cell_in(usual, {0, 0, 0}), "colour_block[blue=15,green=15,red=15]");
    EXPECT_EQ(cell_in(usual, {1, 0, 0}), "colour_block[blue=12,green=15,red=15]");
    EXPECT_EQ(cell_in(usual, {2, 0, 0}), "colour_block[blue=0,green=0,red=14]");
    EXPECT_TRUE(usual.stand_ins.empty());
    EXPECT_EQ(content().colour({usual.cells->block({2, 0, 0})}), 28 << 11);

    // 8 is nearer to 0 than to 17, 9 is not, and 200 is nearest to 12 x 17.
    const std::string colours = chunk("RGBA", "\x08\x09\xc8\xff" + std::string(1020, '\0'));
    const Blueprint own =
        ok(blueprint_of(vox(chunk("SIZE", little({1, 2, 3})) + chunk("XYZI", little({1}) + "\0\0\2\1"s) + colours)));
    EXPECT_EQ(own.cells->size, Int3(1, 3, 2));
    EXPECT_EQ(cell_in(own, {0, 2, 1}), "colour_block[blue=12,green=1,red=0]");
    EXPECT_EQ(cell_in(own, {0, 2, 0}), "left alone");
}

TEST(MagicaVoxel, TransformsComposeAndModelsAreShared) {
    // 17 takes x to y. The first bar then has y from -1 to 1, at x = -1. The second is moved by 5 along x before that
    // turn, and by 2 along z.
    const std::string scene = vox_move(0, 1, "17", "0 0 0") + chunk("nGRP", little({1, 0, 2, 3, 2})) +
                              vox_move(2, 3, "4", "5 0 2") + chunk("nSHP", little({3, 0, 1, 0, 0}));
    const Build build = ok(read_build(bytes_of(vox(vox_bar() + scene))));
    EXPECT_EQ(build.size, Int3(1, 3, 8));
    const auto colour_at = [&](Cell cell) { return build.cells[build.index(cell)] + 1; };
    EXPECT_EQ((std::array{colour_at({0, 0, 7}), colour_at({0, 0, 5}), colour_at({0, 2, 2}), colour_at({0, 2, 0})}),
              (std::array{1, 216, 1, 216}));
    EXPECT_TRUE(fails_with(blueprint_of(vox(vox_bar() + vox_move(0, 0, "4", "0 0 0"))), "nested too deeply"));
    EXPECT_TRUE(fails_with(blueprint_of(vox(vox_bar() + vox_move(0, 7, "4", "0 0 0"))), "node 7, which it lacks"));
    EXPECT_TRUE(fails_with(blueprint_of(vox(vox_bar() + vox_move(0, 7, "5", "0 0 0"))), "rotation is damaged"));
}

TEST(StandIns, FollowShapeThenMaterialThenColour) {
    const auto stand_in = [](const char* name) {
        return ok(blueprint_of(file(sponge(1, 1, 1, {{name, int32(0)}}, "\0"s)))).stand_ins.at(name);
    };
    EXPECT_EQ(stand_in("mod:layered_andesite_stairs"), "andesite_stairs");
    EXPECT_EQ(stand_in("mod:steel_vault_door"), "iron_door");
    EXPECT_EQ(stand_in("mod:framed_blue_glass"), "blue_stained_glass");
    EXPECT_EQ(stand_in("mod:creaky_gate_left"), "oak_fence_gate");
    EXPECT_EQ(stand_in("mod:copper_casing"), "copper_block");
    EXPECT_EQ(stand_in("mod:light_blue_plastic"), "light_blue_concrete");
    EXPECT_TRUE(mentions(stand_in("mod:white_plastic_slab"), "quartz_slab"));
}

TEST(BuildFiles, AWrongCountIsReadAndAnIndexWithNoEntryOrACutChangesNothing) {
    const Scratch folder;
    const auto world = make_world("flat");
    const auto paste_file = [&](const std::string& written) -> Result<> {
        UNMOOR_LET(blueprint, read_blueprint(folder.write("build", written), content(), base_registry()));
        return paste(*world, blueprint, {});
    };
    for (const int claimed : {0, 1, 500}) {
        Tag schematic = sponge(2, 1, 1, {{"minecraft:dirt", int32(0)}, {"minecraft:glass", int32(1)}}, "\0\1"s);
        schematic.payload.pop_back();
        schematic.payload += compound({{"PaletteMax", int32(claimed)}}).payload;
        fill(*world, CellBox::at({1, 0, 0}), "air");
        ok(paste_file(file(schematic)));
        EXPECT_EQ(world->terrain.block({1, 0, 0}), block("glass").state);
    }

    const auto before = hash_world(*world);
    const auto row = [](u64 cells) {
        return litematic({{"a", region(xyz(0, 0, 0), xyz(2, 1, 1), {"air", "stone"}, {cells})}});
    };
    for (const std::string& faulty : {file(sponge(2, 1, 1, {{"minecraft:stone", int32(0)}}, "\0\3"s)),
                                      row(3U << 2U | 1U), mts(4, {2, 1, 1}, {"default:stone"}, {{0}, {3}})}) {
        EXPECT_TRUE(fails_with(paste_file(faulty), "the index 3, which is not in its palette"));
    }
    EXPECT_TRUE(fails_with(paste_file(file(mcedit({2, 1, 1}, "\1", "\0\0"s))), "ends after 1 of 2 cells"));
    EXPECT_TRUE(fails_with(paste_file(litematic({{"a", region(xyz(0, 0, 0), xyz(33, 1, 1), {"stone"}, {0})}})),
                           "region \"a\": its block data ends after 32 of 33 cells"));
    Random random(21);
    for (const std::string& whole :
         {file(mcedit({2, 1, 1}, "\1\1", "\0\0"s)), row(5), mts(4, {2, 1, 1}, {"default:stone"}, {{0}, {0}}),
          vox(vox_bar() + vox_move(0, 1, "4", "1 2 3") + chunk("nSHP", little({1, 0, 1, 0, 0})))}) {
        for (size_t length = 4; length < whole.size(); ++length) {
            ASSERT_TRUE(fails_with(paste_file(whole.substr(0, length)), "cut off")) << length;
        }
        for (int trial = 0; trial < 300; ++trial) {
            std::string damaged = whole;
            damaged[random.between(0, static_cast<int>(whole.size()) - 1)] ^=
                static_cast<char>(1 << random.between(0, 7));
            const Result<Build> build = read_build(bytes_of(damaged));
            ASSERT_TRUE(!build || std::ssize(build->cells) == build->box().count());
        }
    }
    EXPECT_EQ(hash_world(*world), before);
}

TEST(BuildFiles, EveryFormatRefusesTooManyCells) {
    const Tag one = region(xyz(0, 0, 0), xyz(1, 1, 1), {"stone"}, {0});
    for (const std::string& huge :
         {file(mcedit({401, 400, 400}, "", "")), mts(4, {401, 400, 400}, {"air"}, {}),
          litematic({{"a", one}, {"b", region(xyz(400, 400, 400), xyz(1, 1, 1), {"stone"}, {0})}}),
          vox(chunk("SIZE", little({401, 400, 400})))}) {
        EXPECT_TRUE(fails_with(blueprint_of(huge), "limit of 64 million cells"));
    }
    EXPECT_TRUE(fails_with(blueprint_of(mts(4, Int3(400), {"air"}, {{0}})), "not as many as its size says"));
}

TEST(BuildFiles, ALargeStreamIsMeasuredBeforeItIsUnpacked) {
    Random random(3);
    // Stored blocks, a fixed code, and codes of their own with long and short matches.
    for (const auto& [size, variety] : {std::pair(200'000, 255), {40, 1}, {300'000, 3}, {20'000'000, 0}}) {
        std::string plain(size, '\0');
        for (char& byte : plain) byte = static_cast<char>(random.between(0, variety));
        const Bytes packed = bytes_of(gzip(plain));
        const ByteSpan stream = ByteSpan(packed).subspan(10);
        EXPECT_EQ(inflated_size(stream, plain.size()), plain.size());
        EXPECT_GT(inflated_size(stream, plain.size() - 1), plain.size() - 1);
        EXPECT_FALSE(inflated_size(stream.first(stream.size() - 10), plain.size()));
        EXPECT_TRUE(as_text(ok(gunzip(packed, plain.size()))) == plain);
        EXPECT_TRUE(fails_with(gunzip(packed, plain.size() - 1), "more than the limit"));
    }
}

}  // namespace unmoor::test

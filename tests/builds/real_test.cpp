#include "builds/translate.hpp"
#include "content/json.hpp"
#include "game/systems.hpp"
#include "model/behaviours.hpp"
#include "support/worlds.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/layer.hpp"
#include "systems/blueprints/paste.hpp"

// Other people's files.

namespace unmoor::test {
namespace {

constexpr std::array real_houses_and_ships{"house_small_v2.schem",
                                           "viking_house.schematic",
                                           "house_mapping.schematic",
                                           "mansion_v5.litematic",
                                           "house.nbt",
                                           "farmhouse_v3.mts",
                                           "mill_v1.mts",
                                           "house.vox",
                                           "castle_tower.nbt",
                                           "battleship_v3.schem",
                                           "spaceship.schematic",
                                           "small_ship.nbt",
                                           "sailing_ship_v4.mts"};

}  // namespace

TEST(RealBuilds, EachGivesItsKnownAnswersAndPastes) {
    SKIP_WITHOUT_SHARED();
    const Json answers = ok(Json::parse(contents_of(shared("builds/expected.json"))));
    const auto whole = [](const Json& number) { return static_cast<int>(*number.as<double>()); };
    const auto cell = [&](const Json::Array& list) { return Cell{whole(list[0]), whole(list[1]), whole(list[2])}; };
    ASSERT_EQ(answers.as<Json::Array>()->size(), 30U);
    for (const Json& entry : *answers.as<Json::Array>()) {
        Members answer(entry);
        SCOPED_TRACE(answer.string("file"));
        const Build build = ok(read_build_file(shared("builds") / answer.string("file")));
        EXPECT_EQ(build.format, answer.string("format"));
        EXPECT_EQ(Cell{} + build.size, cell(answer.array("size")));
        const auto is_block = [&](u16 index) {
            return index != Build::unlisted && !is_air_name(source_name(build.palette[index])) &&
                   build.palette[index] != "minecraft:structure_void";
        };
        EXPECT_EQ(std::ranges::count_if(build.cells, is_block), whole(*answer.any("blocks")));

        const Blueprint blueprint = ok(make_blueprint(build, content(), base_registry()));
        const auto world = make_world("void");
        ok(paste(*world, blueprint, {}));
        for (const Json& probe : answer.array("probes")) {
            const Json::Array& fields = *probe.as<Json::Array>();
            Cell at = cell(fields);
            const std::string name(source_name(build.palette[build.cells[build.index(at)]]));
            EXPECT_EQ(name, build.format == "vox" ? text("{}", whole(fields[3])) : *fields[3].as<std::string>());
            if (build.format == "mts") at.z = build.size.z - 1 - at.z;
            const auto stand_in = blueprint.stand_ins.find(name);
            const bool vanishes = stand_in != blueprint.stand_ins.end() && stand_in->second == "air";
            EXPECT_EQ(world->terrain.value(at) == CellValue(), vanishes) << name;
        }
    }
}

TEST(RealBuilds, HousesAndShipsHaveFewStandIns) {
    SKIP_WITHOUT_SHARED();
    for (const char* file : real_houses_and_ships) {
        const Build build = ok(read_build_file(shared("builds") / file));
        const Blueprint blueprint = ok(make_blueprint(build, content(), base_registry()));
        i64 blocks = 0;
        i64 stand_ins = 0;
        for (const u16 entry : build.cells) {
            if (entry == Build::unlisted || is_air_name(source_name(build.palette[entry]))) continue;
            ++blocks;
            stand_ins += blueprint.stand_ins.contains(std::string(source_name(build.palette[entry]))) ? 1 : 0;
        }
        EXPECT_LT(stand_ins * 50, blocks) << file;
    }
}

TEST(RealBuilds, WhatHangsOnAWallHasOneBehindItAndBedsAndDoorsAreWhole) {
    SKIP_WITHOUT_SHARED();
    for (const char* file : {"house_small_v2.schem", "viking_house.schematic", "station_big.schematic",
                             "mansion_v5.litematic", "house.nbt", "farmhouse_v3.mts"}) {
        const Blueprint blueprint = ok(read_blueprint(shared("builds") / file, content(), base_registry()));
        const Layer& cells = *blueprint.cells;
        int judged = 0;
        int sound = 0;
        for (const Cell cell : cells.box()) {
            const StateId state = cells.block(cell);
            const Int3 ahead = offset_of(facing_of(content(), state));
            const std::optional<Face> support = content()[state].geometry->support;
            if (content().property(state, "part") == "foot") {
                sound += cells.block(cell + ahead) == changed(content(), state, "part", "head") ? 1 : 0;
            } else if (content().property(state, "half") == "lower") {
                sound += cells.block(cell + one_up) == changed(content(), state, "half", "upper") ? 1 : 0;
            } else if (support && axis_of(*support) != 1) {
                sound += cells.block(cell - ahead) != StateId::air ? 1 : 0;
            } else {
                continue;
            }
            ++judged;
        }
        // People leave a few hanging.
        EXPECT_GT(sound, judged * 0.9) << file;
    }
}

}  // namespace unmoor::test

#include <libdeflate.h>

#include "script/mod_loader.hpp"
#include "support/nbt_writer.hpp"
#include "support/process.hpp"

// A mod's pictures, Lua's libraries within a mod, and how a scene ends after a mod's error.

namespace unmoor::test {
namespace {

class OneMod : public testing::Test {
protected:
    OneMod() {
        fs::create_directories(scratch / "m" / "textures");
        scratch.write("m/mod.json", R"({"name": "m"})");
    }

    std::unique_ptr<Process> run(const std::string& mod, const std::string& scene = "") const {
        scratch.write("m/init.lua", mod);
        auto process = std::make_unique<Process>(std::vector{server_program(), std::string("sim"),
                                                             scratch.write("scene.lua", scene).string(),
                                                             std::string("--mod"), (scratch / "m").string()});
        process->wait();
        return process;
    }

    /// An RGB picture in which each sample is `sample`, of one byte or two.
    void draw(const std::string& name, int width, int height, const std::string& sample) const {
        const auto number = [](size_t value) { return nbt::int32(static_cast<int>(value)).payload; };
        const auto chunk = [&](const std::string& body) {
            return number(body.size() - 4) + body + number(libdeflate_crc32(0, body.data(), body.size()));
        };
        std::string rows;
        for (int at = 0; at < 3 * width * height; ++at) {
            rows += std::string(at % (3 * width) == 0 ? 1 : 0, '\0') + sample;
        }
        const std::string packed = nbt::gzip(rows);
        const std::string stream = "\x78\x9c" + packed.substr(10, packed.size() - 18) +
                                   number(libdeflate_adler32(1, rows.data(), rows.size()));
        const std::string form{static_cast<char>(8 * sample.size()), 2, 0, 0, 0};
        scratch.write(fs::path("m/textures") / name, "\x89PNG\r\n\x1a\n" +
                                                         chunk("IHDR" + number(width) + number(height) + form) +
                                                         chunk("IDAT" + stream) + chunk("IEND"));
    }

    Scratch scratch;
};

}  // namespace

TEST_F(OneMod, APictureHasTheSameColoursAtEitherDepth) {
    draw("shallow.png", 2, 2, "@");
    draw("deep.png", 2, 2, "@@");
    const LoadedMods mods = load_mods(std::array{(scratch / "m").string()}, shared_content());
    for (const char* name : {"m:shallow.png", "m:deep.png"}) {
        EXPECT_EQ(mods.content->pictures().at(name).pixels[3], (std::array<u8, 4>{0x40, 0x40, 0x40, 0xff})) << name;
    }
}

TEST_F(OneMod, APictureThatCannotBeATextureStopsItOnlyIfItIsUsed) {
    draw("skin.png", 64, 32, "@");
    scratch.write("m/textures/notes.png", "not a picture");
    EXPECT_EQ(run("unmoor.register_block('m:a', {like = 'stone'})")->wait(), 0);
    const auto user = run("unmoor.register_block('m:a', {like = 'stone', texture = 'm:skin.png'})");
    EXPECT_EQ(user->wait(), 1);
    EXPECT_TRUE(mentions(user->err(), R"("texture" is wrong: m/textures/skin.png: it is 64 x 32)"));
}

TEST_F(OneMod, RandomNumbersAreAsInLua) {
    const auto scene = run(R"(
        local top, bottom = math.maxinteger, math.mininteger
        local negative, high, odd, faces = 0, 0, 0, {0, 0, 0}
        for _ = 1, 3000 do
          local wide, any, face = math.random(0, top), math.random(0), math.random(3.0)
          assert(wide >= 0 and math.type(wide) == "integer" and math.type(any) == "integer")
          assert(math.random(bottom, -1) < 0 and math.random(top, top) == top and math.random(bottom, top))
          local unit = math.random()
          assert(unit >= 0 and unit < 1)
          negative, high, odd = negative + (any >> 63), high + (wide >> 62), odd + (wide & 1)
          faces[face] = faces[face] + 1
        end
        for _, count in ipairs{negative, high, odd} do assert(math.abs(count - 1500) < 150) end
        for _, count in ipairs(faces) do assert(math.abs(count - 1000) < 150) end
        for words, arguments in pairs{["interval is empty"] = {2, 1}, ["no integer representation"] = {1.5},
                                      ["wrong number of arguments"] = {1, 2, 3}, ["number expected"] = {{}}} do
          assert(select(2, pcall(math.random, table.unpack(arguments))):find(words), words)
        end
        local function first_after(seed) math.randomseed(seed) return math.random(0) end
        assert(first_after(42) == first_after(42) and first_after(42) ~= first_after(43)))");
    EXPECT_EQ(scene->wait(), 0) << scene->err();
}

TEST_F(OneMod, SortingKeepsTiesInTheirOrderAndLosesNothingToABadOrder) {
    const std::string checks = R"(
        for _, count in ipairs{0, 1, 2, 3, 7, 100, 101, 3000} do
          local list, sum = {}, 0
          for i = 1, count do list[i] = {rank = math.random(5), at = i} end
          table.sort(list, function(a, b) return a.rank > b.rank end)
          for i = 2, count do
            local a, b = list[i - 1], list[i]
            assert(a.rank > b.rank or a.rank == b.rank and a.at < b.at)
          end
          table.sort(list, function() return math.random(2) == 1 end)
          for i = 1, count do sum = sum + list[i].at ^ 2 end
          assert(#list == count and sum == count * (count + 1) * (2 * count + 1) / 6)
        end
        local mixed = {}
        for i = 1, 400 do mixed[i] = i <= 200 and i % 2 or i % 2 + 0.0 end
        table.sort(mixed)
        for i = 1, 400 do assert(math.type(mixed[i]) == ((i - 1) // 100 % 2 == 0 and "integer" or "float")) end
        local words = {"pear", "fig", "apple"}
        table.sort(words)
        assert(table.concat(words, " ") == "apple fig pear")
        assert(select(2, pcall(table.sort, {1, "a"})):find("attempt to compare")))";
    const auto scene = run(checks, checks);
    EXPECT_EQ(scene->wait(), 0) << scene->err();
}

TEST_F(OneMod, ASceneFailsAfterItsError) {
    for (const char* body : {"error('no')", "while true do end", "world.data.me = world.data"}) {
        const auto scene = run(text("unmoor.on('tick', function(world) {} end)", body),
                               "unmoor.open{generator = 'flat'}:step(25) print('the end')");
        EXPECT_EQ(scene->wait(), 1) << body;
        EXPECT_EQ(scene->out(), "the end\n");
    }
}

}  // namespace unmoor::test

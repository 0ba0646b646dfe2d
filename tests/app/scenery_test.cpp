#include "base/user_files.hpp"
#include "support/pictures.hpp"
#include "world/assemble.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

/// Runs scenes in which `eye` flies over flat stone, and `shoot` takes pictures of 240 × 180.
class Scenery : public testing::Test {
protected:
    Process& run(const std::string& scene, const std::string& generator = "flat") {
        folder.write("scene.lua", "local world = unmoor.open{generator = '" + generator + R"('}
            local eye = world:join("eye", {at = {0, 0, 0}})
            eye:set_mode("creative")
            local function shoot(name, feet, subject, options)
              options = options or {}
              options.width, options.height, options.hud, options.distance = 240, 180, false, 48
              eye:teleport(feet)
              eye:look_at(subject)
              eye:screenshot(name .. ".png", options)
            end
            local function hover(a, b, spin)
              local group = world:assemble(a, b)
              group:drive({0, 0, 0}, spin)
              return group
            end
            )" + scene);
        return scene_.emplace(std::vector<std::string>{game_program(), "sim", "scene.lua"},
                              std::vector<std::string>{"UNMOOR_LOG=debug"}, folder.path());
    }

    /// In the middle of a picture.
    Vec3 middle(const std::string& name, int reach = 4) const {
        return Picture(folder / (name + ".png")).mean(120, 90, reach);
    }

    Scratch folder;

private:
    std::optional<Process> scene_;
};

#define TAKE_PICTURES(...)             \
    Process& scene = run(__VA_ARGS__); \
    SKIP_WITHOUT_OPENGL(scene);        \
    ASSERT_EQ(scene.wait(), 0) << scene.err()

}  // namespace

TEST_F(Scenery, ALampInATiltedBoxLightsTheGroundOnlyOnceItsFloorIsOpened) {
    TAKE_PICTURES(R"(
        world:time(0)
        world:step(2)
        local function look(name) shoot(name, {0, 0, 8}, {0.5, 0, 0.5}) end
        look("bare")
        world:fill({-2, 3, -2}, {2, 7, 2}, "oak_planks")
        world:fill({-1, 4, -1}, {1, 6, 1}, "air")
        world:set({0, 6, 0}, "glowstone")
        local box = hover({-2, 3, -2}, {2, 7, 2}, {0.5, 0.6, 0.3})
        world:step(12)
        box:drive({0, 0, 0})
        look("shut")
        box:set({2, 0, 2}, "air")
        look("open")
        box:set({2, 3, 2}, "air")
        look("out"))");
    EXPECT_LT(middle("bare").r, 45.0);
    EXPECT_EQ(middle("shut", 12), middle("bare", 12));
    EXPECT_GT(middle("open").r, middle("bare").r + 25.0);
    EXPECT_EQ(middle("out", 12), middle("bare", 12));
}

TEST_F(Scenery, TheWorldsLampLightsOneSideOfADeckAndASmallGroupToo) {
    TAKE_PICTURES(R"(
        world:time(0)
        world:fill({-12, 4, -12}, {12, 4, 12}, "white_wool")
        hover({-12, 4, -12}, {12, 4, 12})
        world:set({3, 1, 0}, "white_wool")
        hover({3, 1, 0}, {3, 1, 0})
        world:step(2)
        for _, lamp in ipairs{"air", "glowstone"} do
          world:set({0, 1, 0}, lamp)
          shoot("under-" .. lamp, {0, 0, 4}, {0, 4, 1})
          shoot("over-" .. lamp, {0, 6, 4}, {0, 5, 0})
          shoot("small-" .. lamp, {3.5, 0, 4}, {3.5, 1.5, 1})
        end)");
    EXPECT_GT(middle("under-glowstone").r, middle("under-air").r + 60.0);
    EXPECT_GT(middle("small-glowstone").r, middle("small-air").r + 60.0);
    EXPECT_EQ(middle("over-glowstone"), middle("over-air"));
}

TEST_F(Scenery, AMovingGroupCastsASunShadowAndARestingOneShadesTheSkyUnlessItsKindDoesNot) {
    TAKE_PICTURES(R"(
        local function look(name, shadows) shoot(name, {0, 0, 5}, {0, 0, 0}, {shadows = shadows}) end
        look("bare", 0)
        look("sunny", 1)
        -- The noon sun stands at (0.42, 0.8, 0.43).
        world:fill({6, 20, 7}, {14, 20, 15}, "stone")
        local disc = hover({6, 20, 7}, {14, 20, 15}, {0, 1, 0})
        world:step(30)
        for quality = 0, 3 do look("turning" .. quality, quality) end
        disc:remove()
        world:fill({-6, 9, -6}, {6, 9, 6}, "stone")
        local roof = hover({-6, 9, -6}, {6, 9, 6}, {0, 1, 0})
        world:step(30)
        look("tumbling", 0)
        roof:drive({0, 0, 0})
        world:step(30)
        look("resting", 0)
        world:close()

        unmoor.register_group_kind("test:ghost", {extends = "build", casts_shade = false})
        world = unmoor.open{generator = "flat"}
        eye = world:join("eye", {at = {0, 0, 0}})
        world:fill({-6, 9, -6}, {6, 9, 6}, "stone")
        world:assemble({-6, 9, -6}, {6, 9, 6}, {kind = "test:ghost"}):drive({0, 0, 0})
        world:step(30)
        look("ghost", 0))");
    for (const char* unshaded : {"turning0", "tumbling", "ghost"}) {
        EXPECT_EQ(middle(unshaded), middle("bare")) << unshaded;
    }
    for (const char* shadowed : {"turning1", "turning2", "turning3"}) {
        EXPECT_LT(middle(shadowed).g, 0.7 * middle("sunny").g) << shadowed;
    }
    EXPECT_NEAR(middle("sunny").g, middle("bare").g, 10.0);
    EXPECT_LT(middle("resting").g, 0.6 * middle("bare").g);
}

TEST_F(Scenery, TheFarViewShowsLandAndShipsFromAfar) {
    TAKE_PICTURES(R"(
        world:fill({-64, 0, -640}, {63, 95, -577}, "red_wool")
        world:fill({1400, 0, -60}, {1400, 120, 60}, "black_wool")
        hover({1400, 0, -60}, {1400, 120, 60})
        for name, lod in pairs{near = false, far = true} do
          shoot("land-" .. name, {0, 20, 0}, {0, 50, -600}, {lod = lod})
          shoot("ship-" .. name, {0, 20, 0}, {1400, 60, 0}, {lod = lod})
        end
        shoot("map", {0, 20, -560}, {0, 0, -600}, {map = 4}))",
                  "ocean");
    EXPECT_GT(middle("land-near").b, middle("land-near").r);
    EXPECT_GT(middle("land-far").r, middle("land-far").b + 30.0);
    EXPECT_LT(middle("ship-far", 2).g, middle("ship-near", 2).g - 40.0);
    // A unit of the map is 0.4 pixels, so a block is 0.1.
    const Picture map(folder / "map.png");
    EXPECT_GT(map.at(115, 85).r, 2 * map.at(115, 85).b);
    EXPECT_GT(map.at(60, 100).b, 2 * map.at(60, 100).r);
    EXPECT_GT(map.at(120, 90).r, 200) << "the player's marker";
}

TEST_F(Scenery, TheFarViewShowsAShipAtSixThousandBlocks) {
    TAKE_PICTURES(R"(
        world:fill({6000, 0, -150}, {6000, 300, 150}, "black_wool")
        hover({6000, 0, -150}, {6000, 300, 150})
        for name, lod in pairs{near = false, far = true} do shoot(name, {0, 20, 0}, {6000, 150, 0}, {lod = lod}) end)",
                  "ocean");
    EXPECT_LT(middle("far", 1).g, middle("near", 1).g - 30.0);
}

TEST_F(Scenery, TheNearerOfTwoPanesColoursTheViewMostFromEitherSide) {
    TAKE_PICTURES(R"(
        world:fill({4, 0, 8}, {8, 4, 8}, "red_stained_glass")
        world:fill({4, 0, 10}, {8, 4, 10}, "lime_stained_glass")
        shoot("red", {6.5, 0, 5}, {6.5, 1, 9})
        shoot("green", {6.5, 0, 14}, {6.5, 1, 10})
        shoot("red-again", {6.5, 0, 5}, {6.5, 1, 9}))");
    EXPECT_GT(middle("red").r, middle("red").g);
    EXPECT_GT(middle("green").g, middle("green").r);
    EXPECT_EQ(middle("red-again"), middle("red"));
}

TEST_F(Scenery, ManySmallGroupsTakeOneCallAndThePlayerIsSeenFromBehind) {
    TAKE_PICTURES(R"(
        eye:say("/skin sailor")
        world:step(6)
        shoot("behind", {0, 0, 0}, {0, 1.62, -9}, {view = "behind"})
        shoot("none", {0, 0, 0}, {0, 1.62, -9})
        for i = 0, 199 do
          world:spawn_group({{{0, 0, 0}, "yellow_wool"}}, {at = {i % 20 * 1.1 - 10.5, i // 20 * 1.1, -20}}):drive({0, 0, 0})
        end
        shoot("many", {0, 0, 0}, {0, 1.62, -9}))");
    const std::string log = scene.err();
    const auto calls_at = [&](size_t at) { return std::stoi(log.substr(at + 9)); };
    // The very first frame has a call more than any other, so it is not the one to compare with.
    const size_t many = log.rfind("quads in ");
    EXPECT_EQ(calls_at(many), calls_at(log.rfind("quads in ", many - 1)) + 1);
    EXPECT_GT(middle("many").r, middle("many").b + 40.0);
    // At 4 m, a metre is 32 pixels. The coat is half a metre under the eye.
    const Vec3 coat = Picture(folder / "behind.png").mean(120, 108, 2);
    EXPECT_GT(coat.b, 1.8 * coat.r);
}

TEST_F(Scenery, ATexturePackReplacesWhatItNamesAndItsFaultsAreNamed) {
    Process exporter({game_program(), "textures", "own"}, {}, folder.path());
    ASSERT_EQ(exporter.wait(), 0) << exporter.err();
    for (const char* name : {"stone", "grass_block_top", "oak_planks", "furnace_front", "apple", "water_source"}) {
        EXPECT_TRUE(fs::exists(folder / "own" / text("{}.png", name))) << name;
    }
    fs::create_directory(folder / "pack");
    const auto paint = [&](const char* name, int width, int height) {
        const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
            SDL_CreateSurface(width, height, SDL_PIXELFORMAT_RGB24), SDL_DestroySurface);
        SDL_ClearSurface(surface.get(), 1.0F, 0.0F, 1.0F, 1.0F);
        SDL_SavePNG(surface.get(), (folder / "pack" / name).c_str());
    };
    paint("Stone.PNG", 48, 96);
    paint("dirt.png", 2048, 2048);
    paint("stnoe.png", 16, 16);
    folder.write("pack/sand.png", contents_of(folder / "own" / "sand.png").substr(0, 60));
    folder.write("pack/README.txt", "Mine");
    TAKE_PICTURES(R"(
        world:fill({-2, 0, -4}, {2, 3, -4}, "sand")
        for _, pack in ipairs{"own", "pack", false} do
          shoot("floor-" .. tostring(pack), {0, 0, 0}, {0, 0, -1}, {textures = pack or nil})
          shoot("wall-" .. tostring(pack), {0, 0, 0}, {0, 1.6, -4}, {textures = pack or nil})
        end)");
    EXPECT_TRUE(contents_of(folder / "floor-own.png") == contents_of(folder / "floor-false.png"));
    EXPECT_TRUE(near(middle("floor-pack"), {255, 0, 255}, 12.0));
    EXPECT_TRUE(near(middle("wall-pack"), middle("wall-false"), 1.0));
    for (const char* fault :
         {"dirt.png: is 2048 × 2048", "stnoe.png: no texture has that name", "sand.png: is damaged"}) {
        EXPECT_TRUE(mentions(scene.err(), fault));
    }
    EXPECT_FALSE(mentions(scene.err(), "README"));
    EXPECT_FALSE(mentions(scene.err(), "own/"));
}

TEST_F(Scenery, LettersThatTheGamesFontLacksComeFromAnInstalledOne) {
    if (std::ranges::none_of(installed_fonts(),
                             [](const fs::path& font) { return font.stem() == "DroidSansFallbackFull"; })) {
        GTEST_SKIP() << "this needs the font Droid Sans Fallback";
    }
    TAKE_PICTURES(R"(
        world:set({0, 0, 0}, "oak_sign[facing=south]")
        for name, words in pairs{sea = "海", ship = "船"} do
          world:set_sign_text({0, 0, 0}, words)
          shoot(name, {0.5, -0.8, 1.4}, {0.5, 0.75, 0.5})
        end)");
    EXPECT_FALSE(contents_of(folder / "sea.png") == contents_of(folder / "ship.png"));
}

TEST_F(Scenery, TheSkyHasCloudsAndByNightAMoonAndStars) {
    TAKE_PICTURES(R"(
        shoot("sun", {0, 0, 0}, {42, 81.6, 43})
        shoot("clouds", {0, 0, 0}, {-42, 50, -43})
        world:time(0)
        world:step(1)
        shoot("moon", {0, 0, 0}, {42, 81.6, 43}))");
    EXPECT_GT(middle("sun").r, 235.0);
    EXPECT_GT(middle("moon", 2).r, 150.0);
    const auto count = [&](const char* name, int least_red) {
        const Picture picture(folder / name);
        int found = 0;
        for (int i = 0; i < 240 * 70; ++i) found += picture.at(i % 240, i / 240).r > least_red ? 1 : 0;
        return found;
    };
    EXPECT_GT(count("clouds.png", 170), 500);
    EXPECT_LT(count("clouds.png", 170), 12'000);
    EXPECT_GT(count("moon.png", 40), 3);
}

TEST_F(Scenery, LeavingOutWhatIsHiddenGivesThePictureOfAGraphicsCard) {
    TAKE_PICTURES(R"(
        math.randomseed(1)
        for _ = 1, 250 do
          local x, z = math.random(-40, 40), math.random(-44, -5)
          world:fill({x, 0, z}, {x + math.random(0, 2), math.random(0, 6), z + 1}, "bricks")
        end
        shoot(arg[1] or "sifted", {0, 0, 0}, {0, 2, -9}))");
    // Mesa takes this for its name, so it is not known to draw on the processor.
    Process card({game_program(), "sim", "scene.lua", "--", "whole"}, {"UNMOOR_LOG=debug", "force_gl_renderer=Card"},
                 folder.path());
    ASSERT_EQ(card.wait(), 0) << card.err();
    const auto quads_of = [](const std::string& log) { return std::stoi(log.substr(log.find("drew ") + 5)); };
    EXPECT_LT(quads_of(scene.err()), quads_of(card.err()) - 500);
    const Picture sifted(folder / "sifted.png");
    const Picture whole(folder / "whole.png");
    int wrong = 0;
    for (int i = 0; i < 240 * 180; ++i) {
        wrong += glm::length(Vec3(sifted.at(i % 240, i / 240) - whole.at(i % 240, i / 240))) > 70.0 ? 1 : 0;
    }
    EXPECT_LT(wrong, 40);
}

TEST_F(Scenery, WithoutOpenGlItSaysSo) {
    folder.write("scene.lua", "unmoor.open{generator = 'flat'}:join('eye'):screenshot('a.png')");
    Process scene({game_program(), "sim", "scene.lua"}, {"MESA_GL_VERSION_OVERRIDE=2.1", "LIBGL_ALWAYS_SOFTWARE=1"},
                  folder.path());
    EXPECT_EQ(scene.wait(), 1);
    EXPECT_TRUE(mentions(scene.err(), "OpenGL 3.3 is not available"));
}

}  // namespace unmoor::test

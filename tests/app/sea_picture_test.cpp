#include <fstream>
#include <numbers>

#include "support/pictures.hpp"

namespace unmoor::test {
namespace {

/// The start of a scene: a gale under a clear sky, so that no rain is in the pictures.
constexpr const char* gale_scene = R"(
    local world = unmoor.open{generator = "ocean", mode = "creative"}
    world:wind({24, 0, 6})
    world:time(0.5)
    local function shot(quality) return {width = 240, height = 480, hud = false, distance = 32, water = quality} end
)";

template <class Test>
int count_sea_pixels(const Picture& picture, Test test) {
    int count = 0;
    for (const Cell pixel : CellBox{{}, {picture.size().x - 1, 0, picture.size().y - 1}}) {
        count += test(picture.at(pixel.x, pixel.z)) ? 1 : 0;
    }
    return count;
}

}  // namespace

TEST(SeaPictures, TheWaterlineOnAPileIsWithinFiveCentimetresOfSeaHeight) {
    const Scratch folder;
    folder.write("scene.lua", std::string(gale_scene) + R"(
        world:fill({0, -6, -1}, {0, 5, -1}, "red_concrete")
        world:set({0, 1, 4}, "stone")
        local player = world:join("eye", {at = {0.5, 2, 4.01}})
        world:step(1000)
        player:look_at({0.5, 0, 0})
        local heights = assert(io.open("heights.txt", "w"))
        for index = 0, 7 do
          world:step(18)
          heights:write(world:sea_height(0.5, 0), "\n")
          -- A scene's messages take a tick to arrive, and a client draws two ticks behind the latest.
          world:step(3)
          player:screenshot(index .. ".png", shot(index % 2 * 2))
        end
        heights:close())");
    Process scene({game_program(), "sim", "scene.lua"}, {}, folder.path());
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    EXPECT_FALSE(mentions(scene.err(), "OpenGL:"));

    constexpr double eye_height = 3.62;
    constexpr double eye_distance = 4.01;
    const double focal_pixels = 240.0 / std::tan(35.0 * std::numbers::pi / 180.0);
    std::ifstream heights(folder / "heights.txt");
    std::vector<double> seen;
    for (double height = 0.0; heights >> height;) {
        const Picture picture(folder / text("{}.png", seen.size()));
        // The sea and its foam are both far greener than the pile.
        int row = 40;
        while (row < 479 && picture.mean(120, row, 0).g < picture.mean(120, 40, 4).g + 14.0) ++row;
        const double dip = std::atan2(eye_height, eye_distance) + std::atan2(row - 240.0, focal_pixels);
        seen.push_back(eye_height - eye_distance * std::tan(dip));
        EXPECT_NEAR(seen.back(), height, 0.05) << "in picture " << seen.size() - 1;
    }
    ASSERT_EQ(seen.size(), 8U);
    EXPECT_GT(std::ranges::max(seen) - std::ranges::min(seen), 1.0);
}

TEST(SeaPictures, NoWaveShowsInsideADryHull) {
    const Scratch folder;
    folder.write("scene.lua", std::string(gale_scene) + R"(
        world:fill({-5, 1, -5}, {5, 9, 5}, "oak_planks")
        world:fill({-5, 1, -5}, {5, 1, 5}, "red_concrete")
        world:fill({-4, 2, -4}, {4, 9, 4}, "air")
        local tub = world:assemble({-5, 1, -5}, {5, 9, 5})
        local player = world:join("eye", {at = {0.5, 2, 0.5}})
        world:step(1000)
        for index = 0, 5 do
          world:step(23)
          local floor = tub:to_world({5.5, 1, 5.5})
          assert(floor[2] < world:sea_height(floor[1], floor[3]) - 1, "the floor is not under the sea")
          -- From over the surface, and from under it.
          player:teleport(tub:to_world({5.5, index < 4 and 6 or 1, 5.5}))
          player:look_at(tub:to_world({2, index < 4 and 1 or 3, 2}))
          player:screenshot(index .. ".png", shot(index % 2 * 2))
        end)");
    Process scene({game_program(), "sim", "scene.lua"}, {}, folder.path());
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    for (int index = 0; index < 6; ++index) {
        const Picture picture(folder / text("{}.png", index));
        EXPECT_EQ(count_sea_pixels(picture, [](Int3 rgb) { return rgb.b > rgb.r; }), 0) << "in picture " << index;
    }
}

TEST(SeaPictures, AWakeLingersAndThenFades) {
    const Scratch folder;
    folder.write("scene.lua", R"(
        local world = unmoor.open{generator = "ocean", mode = "creative"}
        world:time(0.5)
        world:fill({-24, 0, -2}, {-18, 1, 2}, "oak_planks")
        local raft = world:assemble({-24, 0, -2}, {-18, 1, 2})
        world:set({0, 9, 7}, "oak_planks")
        local player = world:join("eye", {at = {0.5, 10, 7.01}})
        world:step(100)
        player:look_at({0.5, 0, -1})
        local shot = {width = 160, height = 120, hud = false, distance = 96}
        player:screenshot("before.png", shot)
        raft:drive({8, 0, 0})
        world:step(120)
        player:screenshot("wake.png", shot)
        raft:drive({0, 0, 0})
        world:step(300)
        player:screenshot("after.png", shot))");
    Process scene({game_program(), "sim", "scene.lua"}, {}, folder.path());
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    const auto foam_in = [&](const char* name) {
        return count_sea_pixels(Picture(folder / name), [](Int3 rgb) { return rgb.r > 130 && rgb.b > rgb.r; });
    };
    EXPECT_LT(foam_in("before.png"), 20);
    EXPECT_GT(foam_in("wake.png"), 300);
    EXPECT_LT(foam_in("after.png"), 20);
}

}  // namespace unmoor::test

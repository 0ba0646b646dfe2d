#include "render/gl_errors.hpp"
#include "render/offscreen.hpp"
#include "support/pictures.hpp"

namespace unmoor::test {
namespace {

/// How many pixels of a rectangle differ by more than `slack` in some channel.
int count_unlike(const Picture& a, const Picture& b, glm::ivec2 from, glm::ivec2 to, int slack) {
    int count = 0;
    for (const Cell pixel : CellBox{{from.x, 0, from.y}, {to.x - 1, 0, to.y - 1}}) {
        const Int3 gap = glm::abs(a.at(pixel.x, pixel.z) - b.at(pixel.x, pixel.z));
        count += std::max({gap.r, gap.g, gap.b}) > slack ? 1 : 0;
    }
    return count;
}

}  // namespace

TEST(Filtering, AnisotropyLeavesNearBlocksAndIconsSharpAndChangesFarGround) {
    const Scratch folder;
    folder.write("scene.lua", R"(
        local world = unmoor.open{generator = "flat", mode = "creative"}
        world:fill({-30, -1, -40}, {30, -1, 0}, "bricks")
        world:fill({-3, 0, -2}, {-1, 3, -2}, "bookshelf")
        local player = world:join("eye", {at = {0.2, 0, 0.5}})
        player:look_at({0.2, 1.62, -10})
        world:step(2)
        for name, samples in pairs{plain = 0, slanted = 16} do
          player:screenshot(name .. ".png", {width = 480, height = 360, distance = 48, anisotropy = samples})
        end)");
    Process scene({game_program(), "sim", "scene.lua"}, {}, folder.path());
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    EXPECT_FALSE(mentions(scene.err(), "OpenGL:"));
    const Picture plain(folder / "plain.png");
    const Picture slanted(folder / "slanted.png");
    // The shelves are 1.5 m away, where a texel is ten pixels wide.
    EXPECT_EQ(count_unlike(plain, slanted, {0, 0}, {190, 300}, 1), 0);
    // The icons of the hotbar lie over a veil, through which the ground shows faintly.
    EXPECT_EQ(count_unlike(plain, slanted, {110, 327}, {370, 354}, 24), 0);
    EXPECT_GT(count_unlike(plain, slanted, {260, 195}, {480, 240}, 6), 1000);
}

TEST(Filtering, AntialiasingPutsNoSpecksOverPlants) {
    const Scratch folder;
    folder.write("scene.lua", R"(
        local world = unmoor.open{generator = "flat", mode = "creative"}
        world:fill({-8, 0, -8}, {8, 0, -4}, "grass_block")
        world:fill({-9, 0, -10}, {9, 9, -10}, "white_concrete")
        local player = world:join("eye", {at = {0.2, 0, 0.5}})
        player:look_at({0.2, 1.62, -10})
        local shot = {width = 480, height = 360, hud = false, distance = 32, msaa = 4, anisotropy = 16}
        player:screenshot("bare.png", shot)
        world:fill({-8, 1, -6}, {8, 1, -4}, "short_grass")
        player:screenshot("planted.png", shot))");
    Process scene({game_program(), "sim", "scene.lua"}, {}, folder.path());
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    EXPECT_FALSE(mentions(scene.err(), "OpenGL:"));
    const Picture bare(folder / "bare.png");
    const Picture planted(folder / "planted.png");
    // The top edges of the plants' sheets are 0.38 m over the eye and 3.5 to 6.5 m away: in rows 152 to 165.
    EXPECT_EQ(count_unlike(bare, planted, {0, 140}, {480, 168}, 12), 0);
    EXPECT_GT(count_unlike(bare, planted, {0, 168}, {480, 230}, 12), 1000);
}

TEST(Filtering, ADriverWithTooFewTextureLayersIsNamed) {
    const Scratch folder;
    folder.write("scene.lua", R"(
        unmoor.open{generator = "flat"}:join("eye"):screenshot("eye.png", {width = 16, height = 16, distance = 32}))");
    // Mesa's reference driver has the 256 layers that OpenGL 3.3 asks for, and no more.
    Process scene({game_program(), "sim", "scene.lua"}, {"LIBGL_ALWAYS_SOFTWARE=1", "GALLIUM_DRIVER=softpipe"},
                  folder.path());
    SKIP_WITHOUT_OPENGL(scene);
    if (scene.wait() == 0 && !mentions(scene.err(), "OpenGL:")) GTEST_SKIP() << "another driver was used";
    EXPECT_TRUE(mentions(scene.err(), "softpipe can hold 256"));
}

TEST(Filtering, WhatOpenGlRefusesIsLoggedOnce) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    const std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window(
        SDL_CreateWindow("", 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN), [](SDL_Window*) { SDL_Quit(); });
    if (!window || !SDL_GL_CreateContext(window.get())) GTEST_SKIP() << SDL_GetError();
    gl::log_driver_errors();
    const auto log_of_a_refusal = [] {
        testing::internal::CaptureStderr();
        EXPECT_TRUE(fails_with(Offscreen::create({1 << 30, 1}), "cannot draw"));
        gl::log_errors();
        return testing::internal::GetCapturedStderr();
    };
    EXPECT_TRUE(mentions(log_of_a_refusal(), "refused with GL_INVALID_VALUE"));
    EXPECT_EQ(log_of_a_refusal(), "");
}

}  // namespace unmoor::test

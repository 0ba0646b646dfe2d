#include "support/pictures.hpp"
#include "systems/blasts/explosion.hpp"
#include "systems/fire/burning.hpp"
#include "world/assemble.hpp"
#include "world/groups.hpp"
#include "world/players.hpp"

namespace unmoor::test {

TEST(Pictures, WithNoDisplayTheGameWritesTheTour) {
    const Scratch folder;
    Process game({game_program()}, {}, folder.path());
    SKIP_WITHOUT_OPENGL(game);
    ASSERT_EQ(game.wait(), 0) << game.err();
    EXPECT_TRUE(mentions(game.err(), "no display"));
    int count = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / "tour")) {
        const Picture picture(entry.path());
        EXPECT_EQ(picture.size(), glm::ivec2(1280, 720));
        std::map<std::string, int> seen;
        for (int i = 0; i < 128 * 72; ++i) {
            const Int3 rgb = picture.at(i % 128 * 10, i / 128 * 10);
            ++seen[rgb.b > rgb.r + 40   ? "sky or sea"
                   : rgb.g > rgb.r + 15 ? "leaves"
                   : rgb.r > rgb.b + 30 ? "timber"
                                        : "other"];
        }
        for (const char* kind : {"sky or sea", "leaves", "timber"}) {
            EXPECT_GT(seen[kind], 30) << entry.path() << " lacks " << kind;
        }
        ++count;
    }
    EXPECT_GE(count, 3);
}

TEST(Pictures, AGroupIsDrawnAtItsPoseAndEditsShowAnywhereInTheWorld) {
    const Scratch folder;
    folder.write("scene.lua", R"(
        for name, x in pairs{near = 0, far = 20000000} do
          local world = unmoor.open{generator = "flat"}
          local player = world:join("eye", {at = {x, 0, 0}})
          player:look_at({x, 1.62, -10})
          -- A red post that lies along x in its grid, and is stood upright by its pose.
          local post = world:spawn_group({{{0, 0, 0}, "red_wool"}}, {at = {x + 0.5, 0, -6}, rotation = {0, 0, 0.5 ^ 0.5, 0.5 ^ 0.5}})
          post:fill({0, 0, 0}, {3, 0, 0}, "red_wool")
          local small = {width = 160, height = 120, hud = false, distance = 48}
          player:screenshot(name .. "-before.png", small)
          post:set({3, 0, 0}, "lime_wool")
          world:fill({x + 2, 0, -6}, {x + 3, 3, -6}, "yellow_wool")
          player:screenshot(name .. "-after.png", small)
          world:close()
        end)");
    Process scene({game_program(), "sim", "scene.lua"}, {}, folder.path());
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    const Picture before(folder / "near-before.png");
    const Picture after(folder / "near-after.png");
    // At 5 m, a metre is 60 / tan 35° / 5 = 17 pixels.
    const auto is_red = [](Int3 rgb) { return rgb.r > 2 * rgb.g; };
    EXPECT_TRUE(is_red(before.at(80, 28)));
    EXPECT_TRUE(is_red(before.at(74, 80)));
    EXPECT_GT(before.at(80, 14).b, 200) << "sky over the post";
    EXPECT_GT(before.at(125, 40).b, 200);
    EXPECT_GT(after.at(80, 28).g, after.at(80, 28).r + 30);
    EXPECT_LT(after.at(125, 40).b, 100);
    EXPECT_TRUE(contents_of(folder / "far-after.png") == contents_of(folder / "near-after.png"));
}

TEST(Pictures, ADropWithItsDustASlideAndAnEditLookTheSameTenMillionBlocksOut) {
    const Scratch folder;
    folder.write("scene.lua", R"(
        for name, x in pairs{near = 0, far = 10000000} do
          local world = unmoor.open{generator = "flat"}
          world:rule("mob_spawning", false)
          world:fill({x - 9, -1, -12}, {x + 9, -1, 2}, "yellow_wool")
          local player = world:join("eye", {at = {x, 0, 0}})
          player:look_at({x, 0.5, -5})
          local small = {width = 320, height = 240, hud = false, distance = 48}
          world:fill({x - 1, 3, -6}, {x, 3, -5}, "bricks")
          local slab = world:assemble({x - 1, 3, -6}, {x, 3, -5})
          world:step(24)
          player:screenshot(name .. "-dust.png", small)
          world:step(40)
          player:screenshot(name .. "-clear.png", small)
          slab:set_velocity({5, 0, 1}, {0, 2, 0})
          world:step(10)
          slab:set({0, 1, 0}, "lime_wool")
          world:step(3)
          small.shadows = 1
          player:screenshot(name .. "-slid.png", small)
          world:close()
        end)");
    Process scene({game_program(), "sim", "scene.lua"}, {}, folder.path());
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    // The slab is 2 m wide, at 4 m, where a metre is 43 pixels. What is brick red beside it is its dust.
    const auto red_beside = [&](const char* name) {
        const Picture picture(folder / name);
        int count = 0;
        for (int i = 0; i < 320 * 240; ++i) {
            const Int3 rgb = picture.at(i % 320, i / 320);
            count += std::abs(i % 320 - 160) > 50 && 2 * rgb.r > 3 * rgb.g && rgb.r > rgb.b ? 1 : 0;
        }
        return count;
    };
    EXPECT_GT(red_beside("near-dust.png"), 100);
    EXPECT_EQ(red_beside("near-clear.png"), 0);
    for (const std::string moment : {"dust", "clear", "slid"}) {
        EXPECT_TRUE(contents_of(folder / ("far-" + moment + ".png")) ==
                    contents_of(folder / ("near-" + moment + ".png")))
            << moment;
    }
}

TEST(Pictures, FlamesCracksAndRainShowAndRainStopsOnAGroup) {
    const Scratch folder;
    folder.write("scene.lua", R"(
        local world = unmoor.open{generator = "flat"}
        local player = world:join("ann", {at = {0.5, 0, 0.5}})
        player:set_mode("creative")
        local function shoot(name)
          world:step(3)
          player:screenshot(name .. ".png", {width = 320, height = 240, hud = false, distance = 32})
        end
        world:rule("fire_spread", false)
        world:fill({-9, 0, -6}, {9, 5, -6}, "black_concrete")
        local crate = world:spawn_group({{{0, 0, 0}, "black_wool"}}, {at = {1, 1, -3}, rotation = {0, 0, 1, 0}})
        crate:drive({0, 0, 0})
        player:look_at({0.5, 1.62, -6})
        shoot("plain")
        crate:ignite({0, 0, 0})
        shoot("fire")
        crate:remove()
        world:step(150)
        world:weather("storm")
        shoot("rain")
        world:fill({-9, 6, -6}, {9, 6, 3}, "glass")
        world:assemble({-9, 6, -6}, {9, 6, 3}):drive({0, 0, 0})
        shoot("sheltered")
        world:weather("clear")
        world:fill({-9, 0, -6}, {9, 5, -6}, "air")
        world:fill({-4, 0, -3}, {4, 4, -3}, "iron_block")
        world:assemble({-4, 0, -3}, {4, 4, -3}):drive({0, 0, 0})
        shoot("whole")
        world:explode({0.5, 2.5, -6.5}, 3.5)
        world:step(100)
        shoot("cracked"))");
    Process scene({game_program(), "sim", "scene.lua"}, {}, folder.path());
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    // In the middle of the view, above the eye.
    const auto count = [&](const char* name, const std::function<bool(Int3)>& wanted) {
        const Picture picture(folder / name);
        int found = 0;
        for (int i = 0; i < 240 * 90; ++i) found += wanted(picture.at(40 + i % 240, 50 + i / 240)) ? 1 : 0;
        return found;
    };
    const auto is_flame = [](Int3 rgb) { return rgb.r > 200 && rgb.b < 170; };
    EXPECT_EQ(count("plain.png", is_flame), 0);
    EXPECT_GT(count("fire.png", is_flame), 800) << "on top of a crate that is upside down";
    const auto is_drop = [](Int3 rgb) { return rgb.b > 55; };
    EXPECT_GT(count("rain.png", is_drop), 100);
    EXPECT_EQ(count("sheltered.png", is_drop), 0);
    const auto is_dark = [](Int3 rgb) { return rgb.g < 110; };
    EXPECT_GT(count("cracked.png", is_dark), count("whole.png", is_dark) + 200);
}

}  // namespace unmoor::test

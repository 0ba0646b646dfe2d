#include "support/pictures.hpp"

namespace unmoor::test {
namespace {

/// Runs scenes as on a graphics card. `shoot` looks down on flat stone from 60 m, which is beyond the first cascade.
class DrawingCost : public testing::Test {
protected:
    struct Drawn {
        int quads = 0;
        int calls = 0;
    };

    Process& run(const std::string& scene) {
        folder.write("scene.lua", R"(local world = unmoor.open{generator = "flat"}
            local eye = world:join("eye", {at = {0, 0, 0}})
            eye:set_mode("creative")
            local function shoot(name, x, shadows)
              eye:teleport({x or 0, 60, 20})
              eye:look_at({x or 0, 0, 0})
              eye:screenshot(name .. ".png", {width = 240, height = 180, hud = false, distance = 128, shadows = shadows or 1})
            end
            -- Another quality throws away the shadows that are kept.
            local function shoot_twice(name, x)
              shoot(name .. "-kept", x)
              shoot("other", x, 0)
              shoot(name .. "-fresh", x)
            end
            )" + scene);
        return scene_.emplace(std::vector<std::string>{game_program(), "sim", "scene.lua"},
                              std::vector<std::string>{"UNMOOR_LOG=debug", "force_gl_renderer=Card"}, folder.path());
    }

    int differing_pixels(const std::string& one, const std::string& other) const {
        const Picture first(folder / (one + ".png"));
        const Picture second(folder / (other + ".png"));
        int count = 0;
        for (int i = 0; i < 240 * 180; ++i) {
            count += glm::length(Vec3(first.at(i % 240, i / 240) - second.at(i % 240, i / 240))) > 40.0 ? 1 : 0;
        }
        return count;
    }

    /// What each picture took, by the log.
    static std::vector<Drawn> drawn_in(const std::string& log) {
        std::vector<Drawn> all;
        for (size_t at = log.find("drew "); at != std::string::npos; at = log.find("drew ", at + 1)) {
            all.push_back({std::stoi(log.substr(at + 5)), std::stoi(log.substr(log.find("quads in ", at) + 9))});
        }
        return all;
    }

    Scratch folder;

private:
    std::optional<Process> scene_;
};

}  // namespace

TEST_F(DrawingCost, KeptShadowsFollowEditsTheSunTheEyeAndGroups) {
    Process& scene = run(R"(
        shoot("bare")
        world:fill({0, 0, 0}, {7, 24, 7}, "stone")
        shoot_twice("built")
        shoot("unshadowed", 0, 0)
        shoot("again")
        world:time(0.44)
        world:step(1)
        shoot_twice("later")
        shoot_twice("stepped", 2)
        shoot_twice("walked", 30)
        world:fill({0, 0, 0}, {7, 24, 7}, "air")
        shoot_twice("dug", 30)
        world:fill({20, 20, 0}, {27, 20, 7}, "stone")
        shoot("roof", 30)
        local raft = world:assemble({20, 20, 0}, {27, 20, 7})
        raft:drive({40, 0, 0})
        for _ = 1, 3 do
          world:step(2)
          shoot("moving", 30)
        end
        shoot_twice("flown", 30))");
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    // The tower's shadow is about 11 × 18 m, and a metre is two pixels.
    EXPECT_GT(differing_pixels("built-kept", "unshadowed"), 200);
    EXPECT_GT(differing_pixels("built-fresh", "later-fresh"), 100);
    for (const std::string name : {"built", "later", "stepped", "walked", "dug", "flown"}) {
        EXPECT_LT(differing_pixels(name + "-kept", name + "-fresh"), 10) << name;
    }
}

TEST_F(DrawingCost, StillLandIsNotDrawnIntoShadowsAgainAndShipsShareTheirCalls) {
    Process& scene = run(R"(
        -- 2,500 pillars, out of sight behind the eye.
        for i = 0, 2499 do world:set({i % 50 * 2 - 50, 0, 70 + i // 50}, i // 50 % 2 == 0 and "stone" or "oak_fence") end
        shoot("first")
        shoot("second")
        for i = 0, 29 do
          local x, z = i % 6 * 8 - 24, i // 6 * 8 - 24
          world:fill({x, 5, z}, {x + 5, 5, z + 5}, "oak_planks")
          world:assemble({x, 5, z}, {x + 5, 5, z + 5}):drive({0, 0, 0})
        end
        shoot("ships")
        shoot("ships"))");
    SKIP_WITHOUT_OPENGL(scene);
    ASSERT_EQ(scene.wait(), 0) << scene.err();
    const std::vector<Drawn> drawn = drawn_in(scene.err());
    ASSERT_EQ(drawn.size(), 4U);
    EXPECT_LT(drawn[1].quads, drawn[0].quads - 2500);
    // One for the view, and at most one for each of the two cascades.
    EXPECT_GT(drawn[3].calls, drawn[1].calls);
    EXPECT_LE(drawn[3].calls, drawn[1].calls + 3);
}

}  // namespace unmoor::test

#include "client/free_camera.hpp"

#include "support/party.hpp"

namespace unmoor::test {

TEST(FreeCamera, AGuestsKeepsNearAndInSightOfTheirEyes) {
    Party party("flat");
    const Client& client = party.join_at("ann", {0.5, 0, 0.5}).client;
    party.run(5);
    const auto after = [&](const WalkInput& input) {
        FreeCamera camera(client);
        for (int frame = 0; frame < 100; ++frame) camera.fly(input, 0.1);
        return camera.viewpoint(1.0).eye - client.viewpoint(1.0).eye;
    };
    EXPECT_TRUE(near(after({.forward = 1.0}), {0, 0, -32}, 1e-6));
    EXPECT_GT(after({.sneak = true}).y, -1.6) << "it stays over the ground";

    fill(party.world, {{-1, 0, -6}, {1, 3, -6}}, "stone");
    build(party.world, {{9, 0, -1}, {10, 3, 1}}, "oak_planks");
    party.run(10);
    EXPECT_TRUE(near(after({.forward = 1.0, .sprint = true}), {0, 0, -5.25}, 0.1));
    EXPECT_TRUE(near(after({.right = 1.0}), {8.25, 0, 0}, 0.1));
}

}  // namespace unmoor::test

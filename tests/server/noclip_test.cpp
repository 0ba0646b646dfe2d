#include "support/line.hpp"
#include "world/players.hpp"

namespace unmoor::test {

TEST(Noclip, TheOwnerFliesThroughRockInCreativeModeAndIsNotCorrected) {
    Line line("flat", 100, true);
    line.put({0.5, 0.0, 0.5});
    line.run(6);
    line.client.toggle_noclip();
    EXPECT_FALSE(line.client.walker().noclip) << "in survival";

    set_mode(line.ann, GameMode::creative);
    line.run(6);
    line.client.toggle_noclip();
    line.controls.walk.sneak = true;
    line.run(20);
    line.controls = {};
    line.run(10);
    EXPECT_TRUE(near(line.ann.record.footing.feet.xyz, {0.5, -10.0, 0.5}, 0.01));
    line.controls.walk.jump = true;
    line.run(26);
    line.controls = {};
    line.client.toggle_noclip();
    line.run(10);
    line.controls.walk.sneak = true;
    line.run(20);
    EXPECT_TRUE(near(line.ann.record.footing.feet.xyz, {0.5, 0.0, 0.5}, 0.01));
    EXPECT_EQ(line.corrections(), 0);

    line.client.toggle_noclip();
    set_mode(line.ann, GameMode::survival);
    line.run(20);
    EXPECT_FALSE(line.client.walker().noclip);
}

TEST(Noclip, AGuestWhoClaimsItIsPutBack) {
    Line line("flat", 0);
    set_mode(line.ann, GameMode::creative);
    line.put({0.5, 0.0, 0.5});
    line.run(6);
    line.client.toggle_noclip();
    EXPECT_TRUE(mentions(line.client.take_notices().back(), "owner"));
    line.client.send(protocol::Move{.placement = line.ann.placement,
                                    .footing = {VolumeId::world, {0.5, -0.4, 0.5}},
                                    .flying = true,
                                    .noclip = true});
    line.run(3);
    EXPECT_EQ(line.corrections(), 1);
    EXPECT_EQ(line.ann.record.footing.feet.xyz.y, 0.0);
}

TEST(ThirdPerson, TheCameraStopsShortOfAWall) {
    Line line("flat", 0);
    line.put({0.5, 0.0, 0.5});
    fill(line.world, {{-3, 0, 3}, {3, 4, 3}}, "stone");
    line.run(6);
    const WorldPos eye = line.client.viewpoint(1.0).eye;
    EXPECT_NEAR(line.client.camera_room(eye, {0, 0, 1}, 4.0), 2.2, 1e-6);
    EXPECT_EQ(line.client.camera_room(eye, {0, 0, -1}, 4.0), 4.0);
}

TEST(ThirdPerson, TheCameraStaysOverTheSeaUnlessThePlayerIsInIt) {
    Line line("ocean", 0);
    fill(line.world, CellBox::at({0, -1, 0}), "stone");
    line.put({0.5, 0.0, 0.5});
    line.run(6);
    const Vec3 down(0.0, -0.28, 0.96);
    EXPECT_NEAR(line.client.camera_room(line.client.viewpoint(1.0).eye, down, 20.0), (1.62 - 0.2) / 0.28, 1e-3);
    line.put({8.5, -1.2, 0.5});
    line.run(3);
    EXPECT_EQ(line.client.camera_room(line.client.viewpoint(1.0).eye, down, 20.0), 20.0);
}

}  // namespace unmoor::test

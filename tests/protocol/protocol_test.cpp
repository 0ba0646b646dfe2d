#include "net/loopback.hpp"
#include "protocol/messages.hpp"
#include "support/basics.hpp"

namespace unmoor::test {

TEST(Protocol, HelloHasTheLayoutThatEveryVersionReads) {
    ByteWriter out;
    protocol::write(out, protocol::Hello{7, "ab", 64});
    EXPECT_EQ(out.take(), (Bytes{0, 7, 0, 0, 0, 2, 'a', 'b', 64, 0, 0, 0, 0}));
}

TEST(Protocol, AMoveKeepsItsFrameAndIsRefusedIfCutAnywhere) {
    ByteWriter out;
    protocol::write(out, protocol::Move{3, {VolumeId{9}, GridPos(1.5, -2, 1e7)}, {0.25, -1}, 41.5, true, false});
    const Bytes packet = out.take();
    const auto move = std::get<protocol::Move>(ok(protocol::read_from_client(packet)).at(0));
    EXPECT_EQ(move.footing.frame, VolumeId{9});
    EXPECT_EQ(move.footing.feet, GridPos(1.5, -2, 1e7));
    EXPECT_EQ(move.pose_tick, 41.5);
    for (size_t length = 1; length < packet.size(); ++length) {
        ASSERT_TRUE(fails_with(protocol::read_from_client(std::span(packet).first(length)), "malformed"));
    }
    EXPECT_TRUE(fails_with(protocol::read_from_server(Bytes{200}), "unknown tag 200"));
}

TEST(Loopback, PacketsComeInOrderAfterHalfTheRoundTripAndOutliveTheSender) {
    const auto clock = std::make_shared<std::atomic<u64>>(0);
    auto [sender, receiver] = net::make_loopback({clock, 100});
    sender->send({1});
    sender->send({2});
    sender.reset();
    *clock = 49;
    EXPECT_FALSE(receiver->receive());
    EXPECT_FALSE(receiver->closed());
    *clock = 50;
    EXPECT_EQ(receiver->receive(), Bytes{1});
    EXPECT_EQ(receiver->receive(), Bytes{2});
    EXPECT_TRUE(receiver->closed());
}

TEST(Protocol, APackedPoseIsRightToAFractionOfAMillimetreAnywhere) {
    Random random(4);
    const auto draw = [&](double reach) { return (2.0 * random.unit() - 1.0) * reach; };
    for (int round = 0; round < 2000; ++round) {
        const Pose pose{{draw(3e7), draw(1e3), draw(3e7)},
                        glm::normalize(Quat(draw(1), draw(1), draw(1), draw(round % 2)))};
        const Pose copy = protocol::PackedPose::of(pose).unpacked();
        ASSERT_TRUE(near(copy.to_world({50, 50, 50}).xyz, pose.to_world({50, 50, 50}).xyz, 0.0007));
    }
}

}  // namespace unmoor::test

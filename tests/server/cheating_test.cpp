#include "net/loopback.hpp"
#include "server/server.hpp"
#include "support/worlds.hpp"
#include "systems/hulls/hull.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

/// A client that claims whatever the test tells it to, on the ground and on a deck that moves and turns. The floor's
/// top is at y = 1.
class Cheating : public testing::TestWithParam<std::string> {
protected:
    Cheating() {
        fill(world, {{0, 0, 0}, {60, 0, 4}}, "stone");
        if (GetParam() == "Deck") {
            frame = ok(assemble(world, CellBox{{0, 0, 0}, {60, 0, 4}}, {}));
            drive(world, world.groups.at(frame), Velocity{{30, 0, 0}, {0, 0.35, 0}});
        }
        auto [near_end, far_end] = net::make_loopback();
        link = std::move(near_end);
        server.accept(std::move(far_end));
        put({1.5, 1, 2.5});
        say(protocol::Hello{.name = "ann", .view_distance = 32});
        stand(25);
    }

    void say(const protocol::ToServer& message) {
        ByteWriter packet;
        protocol::write(packet, message);
        link->send(packet.take());
    }
    void put(Vec3 feet) { place_actor(world, ann, {frame, GridPos(feet)}); }
    Vec3 at() const { return ann.record.footing.feet.xyz; }
    void claim(Vec3 feet, bool grounded = true, bool flying = false) {
        const double seen = std::max(0.0, static_cast<double>(world.record.tick) - 3.0);
        say(protocol::Move{ann.placement, {frame, GridPos(feet)}, {}, seen, grounded, flying});
    }
    void go(Vec3 by, int ticks = 1, bool grounded = true, bool flying = false) {
        for (const int before = corrections(); ticks > 0 && corrections() == before; --ticks) {
            claim(at() + by, grounded, flying);
            ok(server.tick());
        }
    }
    void stand(int ticks) { go({}, ticks); }
    int corrections() const { return ann.online() ? server.find_session("ann")->corrections() : 0; }

    Server server{make_world("void")};
    World& world = server.world();
    Actor& ann = *ok(enroll_player(world, "ann"));
    VolumeId frame = VolumeId::world;
    std::unique_ptr<net::Link> link;
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(, Cheating, testing::Values("World", "Deck"), [](const auto& each) { return each.param; });

TEST_P(Cheating, ASprintPassesAndATenthMoreIsCorrected) {
    go({5.612 / 20, 0, 0}, 100);
    EXPECT_EQ(corrections(), 0);
    const u32 placement = ann.placement;
    go({1.1 * 5.612 / 20, 0, 0}, 60);
    EXPECT_EQ(corrections(), 1);
    EXPECT_EQ(ann.placement, placement + 1);
}

TEST_P(Cheating, TheReserveIsHalfAMetre) {
    go({0.28 + 0.49, 0, 0});
    EXPECT_EQ(corrections(), 0);
    stand(60);
    const Vec3 before = at();
    go({0.28 + 0.51, 0, 0});
    EXPECT_EQ(corrections(), 1);
    EXPECT_EQ(at(), before);
}

TEST_P(Cheating, ThreeSecondsOfMovesMayComeAtOnceAndNoMore) {
    for (const int moves : {60, 61}) {
        for (int tick = 0; tick < 70; ++tick) ok(server.tick());
        for (int i = 1; i <= moves; ++i) claim(at() + Vec3(0.2 * i, 0, 0));
        ok(server.tick());
        EXPECT_EQ(corrections(), moves - 60);
    }
}

TEST_P(Cheating, AWallStopsEvenACreeper) {
    ok(fill_cells(world, frame, {{4, 1, 0}, {4, 3, 4}}, block("glass_pane[north=true,south=true]")));
    stand(25);
    for (const double pace : {0.01, 0.28, 0.7}) {
        const int before = corrections();
        put({3.5, 1, 2.5});
        stand(60);
        go({pace, 0, 0}, 200);
        EXPECT_EQ(corrections(), before + 1) << pace;
        EXPECT_LT(at().x, 4.4);
    }
}

TEST_P(Cheating, FlightIsForCreativeModeWhateverTheClientSays) {
    for (const auto& [grounded, flying] : {std::pair(false, false), {true, false}, {false, true}}) {
        const int before = corrections();
        go({0, 0.2, 0}, 20, grounded, flying);
        EXPECT_EQ(corrections(), before + 1);
        EXPECT_NEAR(at().y, 1.0, 1e-6) << "set down";
        stand(60);
    }
    set_mode(ann, GameMode::creative);
    go({0.65, 0.5, 0}, 20, false, true);
    EXPECT_EQ(corrections(), 3);
    go({0.8, 0, 0}, 20, false, true);
    EXPECT_EQ(corrections(), 4);
}

TEST_P(Cheating, HoveringIsCorrected) {
    put({1.5, 4, 2.5});
    go({}, 10, true);
    EXPECT_EQ(corrections(), 1);
    EXPECT_NEAR(at().y, 1.0, 1e-6);
}

TEST_P(Cheating, NoClaimHidesAFall) {
    // 10.24 m take 16 ticks and cost 8 points, whether it claims to stand all the way or never to land.
    for (const bool grounded : {true, false}) {
        ann.record.health = {};
        put({1.5, 11.24, 2.5});
        for (int tick = 0; tick < 16; ++tick) go({0, -0.04 * (2 * tick + 1), 0}, 1, grounded);
        EXPECT_EQ(ann.record.health.points, 12.0) << grounded;
    }
    EXPECT_EQ(corrections(), 0);

    ann.record.health = {};
    put({1.5, 11.24, 2.5});
    go({0, -10.0, 0}, 1, false);
    go({0, 0.01, 0}, 1, false);
    go({0, 1.0 - at().y, 0});
    EXPECT_EQ(ann.record.health.points, 12.0) << "nor does a twitch upward";
}

TEST_P(Cheating, AGroupThatIsNotUnderfootIsNoFrame) {
    const Vec3 here = position_of(world, ann).xyz;
    Group& other = build(world, CellBox::at(cell_of(WorldPos(here + Vec3(0, 6, 0)))), "stone");
    drive(world, other, Velocity());
    say(protocol::Move{ann.placement,
                       {other.record.id, other.record.pose.to_grid(WorldPos(here))},
                       {},
                       static_cast<double>(world.record.tick),
                       true});
    ok(server.tick());
    EXPECT_EQ(corrections(), 1);
    EXPECT_EQ(ann.record.footing.frame, frame);
}

TEST(PushReports, CountOnlyFromAPlayerWhoTouchesTheGroup) {
    for (const double gap : {0.24, 0.26}) {
        Server server(make_world("flat"));
        World& world = server.world();
        const Group& crate = build(world, CellBox::at({1, 0, 0}), "oak_planks");
        Actor& ann = *ok(enroll_player(world, "ann"));
        place_actor(world, ann, {VolumeId::world, {0.7 - gap, 0, 0.5}});
        auto [link, far_end] = net::make_loopback();
        server.accept(std::move(far_end));
        ByteWriter packet;
        protocol::write(packet, protocol::Hello{.name = "ann"});
        protocol::write(packet, protocol::Move{ann.placement, ann.record.footing});
        for (int i = 0; i < 5; ++i) protocol::write(packet, protocol::Push{crate.record.id, {1, 0, 0}});
        link->send(packet.take());
        ok(server.exchange());
        EXPECT_NEAR(crate.record.velocity.linear.x, gap < 0.25 ? 1.0 : 0.0, 1e-6);
    }
}

}  // namespace unmoor::test

#include "client/sea_view.hpp"
#include "support/party.hpp"
#include "support/worlds.hpp"
#include "systems/weather/weather.hpp"
#include "world/sea_query.hpp"

// A client has the sea that the server has.
namespace unmoor::test {

TEST(Sea, AClientThatHearsLateWorksOutTheServersSurfaceAlongACoast) {
    Party party("islands");
    const Replica& replica = *party.join("ann", {.latency_ms = 200}).client.replica();
    set_weather(party.world, Weather::storm);
    const WorldPos feet = position_of(party.world, party.player("ann"));
    double highest = 0.0;
    for (int round = 0; round < 40; ++round) {
        party.run(23);
        const Sea seen = sea_seen(replica, 1.0);
        const Sea real = sea_of(party.world, replica.pose_tick());
        for (int step = 0; step < 400; ++step) {
            const Vec3 at = feet.xyz + Vec3(step % 20 - 10, 0, step / 20 - 10) * 31.3;
            ASSERT_NEAR(seen.height(at.x, at.z), real.height(at.x, at.z), 1e-9);
            highest = std::max(highest, seen.height(at.x, at.z));
        }
    }
    EXPECT_GT(highest, 0.3);
}

TEST(Sea, ALiveServerChartsTheDepthsOnItsWorkers) {
    Party party(make_world("ocean", {.threads = 2, .lockstep = false}));
    const Replica& replica = *party.join("ann").client.replica();
    for (int tick = 0; tick < 100'000 && exposure_seen(replica).at(0.0, 0.0) == 0.0; ++tick) party.run(1);
    EXPECT_EQ(exposure_seen(replica).at(0.0, 0.0), 1.0);
}

TEST(Sea, APointIsWetInACrestAndDryInATroughOnBothSides) {
    Party party("ocean");
    const Client& client = party.join("ann").client;
    set_weather(party.world, Weather::storm);
    party.run(900);
    const WorldPos feet = position_of(party.world, party.player("ann"));
    int wet_crests = 0;
    int dry_troughs = 0;
    for (int tick = 0; tick < 300; ++tick) {
        party.run(1);
        for (const double y : {0.4, -0.6}) {
            const WorldPos point(feet.xyz.x + 9.0, y, feet.xyz.z);
            const bool is_wet = sample_fluid_at(party.world, point).fluid != nullptr;
            ASSERT_EQ(is_wet, y < sea_of(party.world).height(point.xyz.x, point.xyz.z));
            const Sea earlier = sea_of(party.world, client.replica()->pose_tick());
            ASSERT_EQ(client.sample_fluid_at(point).fluid != nullptr, y < earlier.height(point.xyz.x, point.xyz.z));
            wet_crests += y > 0.0 && is_wet ? 1 : 0;
            dry_troughs += y < 0.0 && !is_wet ? 1 : 0;
        }
    }
    EXPECT_GT(wet_crests, 10);
    EXPECT_GT(dry_troughs, 10);
}

TEST(Sea, FloatsGiveTheSameWavesNearAnOriginAtTheEdgeOfTheWorld) {
    const Waves waves = Waves::at_tick({.knots = {1.0, 1.0, 1.0, 1.0}, .heading = 2.0}, 1e9 + 0.3);
    const Waves local = waves.seen_from(29'999'968.0, -29'999'936.0);
    for (int x = -300; x <= 300; x += 7) {
        const glm::vec2 place(x, 0.4 * x);
        float rise = 0.0F;
        for (const WaveTrain& train : local.trains) {
            const float phase = glm::dot(glm::vec2(train.wave_vector), place) + static_cast<float>(train.phase);
            rise += static_cast<float>(train.amplitude * (std::sin(phase) - train.sharpness * std::cos(2.0F * phase)));
        }
        EXPECT_NEAR(rise, waves.rise(29'999'968.0 + place.x, -29'999'936.0 + place.y), 1e-3);
    }
    const Waves roughest = Waves::at_tick({.knots = {max_roughness}}, 0.0);
    EXPECT_LE(roughest.reach(), max_wave_height);
}

}  // namespace unmoor::test

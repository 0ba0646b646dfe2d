#include <numbers>

#include "audio/air_synth.hpp"
#include "audio/hum_synth.hpp"
#include "audio/speakers.hpp"
#include "audio/synth.hpp"
#include "script/stage.hpp"
#include "support/hulls.hpp"
#include "support/process.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/vehicles/autopilot.hpp"
#include "systems/vehicles/designs.hpp"
#include "systems/weather/weather.hpp"
#include "world/groups.hpp"

namespace unmoor::test {
namespace {

using audio::Mixer;

class Audio : public testing::Test {
protected:
    // With only the file writer allowed, and no file named, OpenAL has no device.
    Audio() { setenv("ALSOFT_DRIVERS", "wave", 1); }

    static std::vector<glm::vec2> recording(const Sound& sound, WorldPos at, WorldPos ear = {}, Look look = {}) {
        const auto mixer = ok(Mixer::open(Mixer::Output::memory));
        mixer->listen(ear, look);
        mixer->play(sound, at);
        return mixer->render(audio::sample_rate / 2);
    }
};

/// The root of the mean square, left and right.
glm::vec2 level_of(std::span<const glm::vec2> samples) {
    glm::vec2 sum(0.0F);
    for (const glm::vec2 each : samples) sum += each * each;
    return glm::sqrt(sum / static_cast<float>(samples.size()));
}

/// Hz: the root of the mean square frequency, which the level of the slope gives.
double brightness_of(std::span<const glm::vec2> samples) {
    std::vector<glm::vec2> slope;
    for (size_t i = 1; i < samples.size(); ++i) slope.push_back(samples[i] - samples[i - 1]);
    return level_of(slope).x / level_of(samples).x * audio::sample_rate / (2 * std::numbers::pi);
}

const Sound knock{Sound::What::thud, Timbre::wood, 1.0F};

void hold_wind(World& world, Vec3 velocity) {
    world.get<WeatherState>().held_wind = velocity;
}

/// A player whose sounds go to the loopback device. There is no wind.
struct Listener {
    Listener(const std::string& generator, WorldPos feet)
        : stage(make_world(generator)), actor(*ok(stage.join("ann", {feet}))) {
        stage.world().record.rules.set(rule::mob_spawning, 0);
        hold_wind(stage.world(), Vec3(0.0));
        for (int tick = 0; tick < 25; ++tick) ok(stage.step());
        eventually([&] {
            speakers.update(actor.client, 1.0);
            return !speakers.is_opening();
        });
    }

    std::vector<glm::vec2> listen(int ticks) {
        std::vector<glm::vec2> heard;
        for (; ticks > 0; --ticks) {
            ok(stage.step());
            speakers.update(actor.client, 1.0);
            std::ranges::copy(speakers.mixer()->render(audio::sample_rate / 20), std::back_inserter(heard));
        }
        return heard;
    }

    Stage stage;
    Stage::Puppet& actor;
    audio::Speakers speakers{Mixer::Output::memory};
};

/// How often the level rises out of near silence, from one tick to the next.
int count_onsets(std::span<const glm::vec2> samples) {
    constexpr size_t tick = audio::sample_rate / 20;
    int onsets = 0;
    bool sounding = false;
    for (size_t first = 0; first < samples.size(); first += tick) {
        const bool loud = level_of(samples.subspan(first, tick)).x > 1e-3F;
        onsets += loud && !sounding ? 1 : 0;
        sounding = loud;
    }
    return onsets;
}

}  // namespace

TEST_F(Audio, EverySoundIsItsOwnAndHasNoClickAtEitherEnd) {
    std::set<std::vector<i16>> all;
    for (u8 what = 0; what < Sound::what_count; ++what) {
        for (u8 timbre = 0; timbre < (what < Sound::material_count ? u8{timbre_names.size()} : u8{1}); ++timbre) {
            const std::vector<i16> samples = audio::synthesise(Sound::What{what}, Timbre{timbre}, 0);
            EXPECT_GT(samples.size(), audio::sample_rate / 20U);
            EXPECT_LT(samples.size(), audio::sample_rate * (what < Sound::material_count ? 2U : 4U));
            EXPECT_EQ(samples.front(), 0);
            EXPECT_EQ(samples.back(), 0);
            EXPECT_NEAR(std::max<int>(std::ranges::max(samples), -std::ranges::min(samples)), 29490, 1);
            all.insert(samples);
            all.insert(audio::synthesise(Sound::What{what}, Timbre{timbre}, 1));
        }
    }
    EXPECT_EQ(all.size(), (6U * 13 + 8) * 2);
}

TEST_F(Audio, ASoundComesFromItsSideAndTurnsWithTheHead) {
    const glm::vec2 from_east = level_of(recording(knock, {5, 0, 0}));
    EXPECT_GT(from_east.y, 0.01F);
    EXPECT_GT(from_east.y, 3 * from_east.x);
    const glm::vec2 facing_south = level_of(recording(knock, {5, 0, 0}, {}, {std::numbers::pi, 0}));
    EXPECT_GT(facing_south.x, 3 * facing_south.y);
    const glm::vec2 ahead = level_of(recording(knock, {0, 0, -5}));
    EXPECT_NEAR(ahead.x / ahead.y, 1.0, 0.05);
}

TEST_F(Audio, ItFadesWithDistanceAndIsTheSameAnywhere) {
    const auto level_at = [](double distance) { return level_of(recording(knock, {0, 0, -distance})).x; };
    EXPECT_NEAR(level_at(16) / level_at(8), 0.49, 0.02);
    EXPECT_GT(level_at(90), 1e-5F);
    EXPECT_LT(level_at(97), 1e-6F);
    EXPECT_TRUE(recording(knock, {29'999'001.25, 0, 2}, {29'999'000, 0, 0}) == recording(knock, {1.25, 0, 2}));
}

TEST_F(Audio, MaterialsAndSizesAreToldApart) {
    const auto hit = [](Timbre timbre, float size) {
        return recording({Sound::What::hit, timbre, 1.0F, size}, {0, 0, -4});
    };
    EXPECT_LT(brightness_of(hit(Timbre::wool, 1)), brightness_of(hit(Timbre::stone, 1)) / 2);
    EXPECT_GT(brightness_of(hit(Timbre::glass, 1)), brightness_of(hit(Timbre::wood, 1)) * 3);
    EXPECT_NEAR(brightness_of(hit(Timbre::wood, 4)) / brightness_of(hit(Timbre::wood, 1)), 0.5, 0.05);
    const auto late = [&](Timbre timbre) {
        return level_of(std::span<const glm::vec2>(hit(timbre, 1)).subspan(6400)).x;
    };
    EXPECT_GT(late(Timbre::metal), 20 * late(Timbre::stone) + 1e-3F) << "metal rings on";
}

TEST_F(Audio, ALoudSoundGetsAVoiceInACrowdAndNothingClips) {
    const auto mixer = ok(Mixer::open(Mixer::Output::memory));
    for (int i = 0; i < 100; ++i) mixer->play(knock, {-80, 0, 0});
    EXPECT_EQ(mixer->voices_playing(), 32U);
    mixer->play(knock, {2, 0, 0});
    const glm::vec2 level = level_of(mixer->render(3200));
    EXPECT_GT(level.y, level.x);
    for (int i = 0; i < 100; ++i) mixer->play(knock, {1, 0, 0});
    for (const glm::vec2 each : mixer->render(audio::sample_rate * 2)) ASSERT_LE(std::abs(each.y), 1.001F);
    EXPECT_EQ(mixer->voices_playing(), 0U);
}

TEST_F(Audio, AFallingBlockIsHeardAndWithNoDeviceTheGameGoesOn) {
    for (const Mixer::Output output : {Mixer::Output::memory, Mixer::Output::speakers}) {
        Stage stage(make_world("flat"));
        hold_wind(stage.world(), Vec3(0.0));
        Client& client = ok(stage.join("ann", {WorldPos(0, 0, 0)}))->client;
        client.set_look({});
        audio::Speakers speakers(output);
        ASSERT_TRUE(eventually([&] {
            speakers.update(client, 1.0);
            return !speakers.is_opening();
        }));
        ASSERT_EQ(speakers.mixer() != nullptr, output == Mixer::Output::memory);

        build(stage.world(), CellBox::at({-6, 5, 0}), "stone");
        std::vector<glm::vec2> levels;
        for (int tick = 0; tick < 30; ++tick) {
            ok(stage.step());
            speakers.update(client, 1.0);
            if (speakers.mixer()) levels.push_back(level_of(speakers.mixer()->render(audio::sample_rate / 20)));
        }
        if (!speakers.mixer()) continue;
        // It falls for a second, and is seen two ticks late.
        const auto loudest = std::ranges::max_element(levels, {}, [](glm::vec2 level) { return level.x; });
        EXPECT_NEAR(loudest - levels.begin(), 23, 1);
        EXPECT_GT(loudest->x, 2 * loudest->y);
        EXPECT_LT(levels[18].x, 1e-6F);
    }
}

TEST_F(Audio, StepsKeepThePaceAndSoundLikeTheFloorAndSneakingIsSilent) {
    std::map<std::string, double> brightness;
    for (const char* floor : {"white_wool", "stone"}) {
        Listener ann("flat", {0.5, 0.0, 0.5});
        fill(ann.stage.world(), {{-1, -1, -40}, {1, -1, 1}}, floor);
        ann.actor.client.set_look({});
        EXPECT_EQ(count_onsets(ann.listen(10)), 0);
        ann.actor.controls.walk.forward = 1.0;
        // 4.317 m/s for four seconds is nine strides of 1.9 m.
        const std::vector<glm::vec2> walk = ann.listen(82);
        EXPECT_EQ(count_onsets(walk), 9) << floor;
        brightness[floor] = brightness_of(walk);
        ann.actor.controls.walk.sneak = true;
        ann.listen(10);
        EXPECT_EQ(count_onsets(ann.listen(60)), 0);
    }
    EXPECT_GT(brightness["stone"], 2.0 * brightness["white_wool"]);
}

TEST_F(Audio, AWoodenHullCreaksAsItWorksAndAnIronOneDoesNot) {
    for (const auto& [material, spin, creaks] :
         {std::tuple("oak_planks", 0.3, true), {"oak_planks", 0.0, false}, {"iron_block", 0.3, false}}) {
        Listener ann("flat", {0.5, 0.0, 0.5});
        drive(ann.stage.world(), tub(ann.stage.world(), {{4, 4, 0}, {9, 7, 5}}, material), Velocity{{}, {0, spin, 0}});
        EXPECT_EQ(level_of(ann.listen(200)).x > 1e-3F, creaks) << material << spin;
    }
}

TEST_F(Audio, EveryHumIsItsOwnAndLoopsWithoutASeam) {
    std::set<std::vector<i16>> all;
    for (size_t kind = 0; kind < Hum::kind_count; ++kind) {
        const std::vector<i16> samples = audio::synthesise_hum(static_cast<Hum::Kind>(kind));
        int steepest = 0;
        for (size_t i = 1; i < samples.size(); ++i) {
            steepest = std::max(steepest, std::abs(samples[i] - samples[i - 1]));
        }
        EXPECT_LT(std::abs(samples.front() - samples.back()), steepest * 2 / 3) << kind;
        all.insert(samples);
    }
    EXPECT_EQ(all.size(), Hum::kind_count);
}

TEST_F(Audio, TheAirsLoopsHaveNoSeamAndDoNotClip) {
    for (size_t kind = 0; kind < AirSound::kind_count; ++kind) {
        const std::vector<i16> samples = audio::synthesise_air(static_cast<AirSound::Kind>(kind));
        int steepest = 0;
        for (size_t i = 1; i < 400; ++i) steepest = std::max(steepest, std::abs(samples[i] - samples[i - 1]));
        EXPECT_LE(std::abs(samples.front() - samples.back()), steepest) << kind;
        EXPECT_LT(std::max<int>(std::ranges::max(samples), -std::ranges::min(samples)), 29500) << kind;
    }
}

TEST_F(Audio, AGaleIsLouderThanABreezeAndNeitherIsHeardInACave) {
    Listener ann("flat", {0.5, 0, 0.5});
    World& world = ann.stage.world();
    ann.listen(1);
    ASSERT_TRUE(eventually([&] {
        ann.speakers.update(ann.actor.client, 1.0);
        return ann.speakers.air_voices()->is_ready();
    }));
    const auto level_in = [&](double speed) {
        hold_wind(world, {speed, 0, 0});
        ann.listen(140);
        return level_of(ann.listen(60)).x;
    };
    EXPECT_LT(level_in(0), 1e-5F);
    const float breeze = level_in(9);
    EXPECT_GT(breeze, 0.002F);
    EXPECT_LT(breeze, 0.012F);
    EXPECT_GT(level_in(20), 3 * breeze);
    fill(world, {{-20, 3, -20}, {20, 3, 20}}, "stone");
    EXPECT_LT(level_in(20), 1e-4F);
}

TEST_F(Audio, SurfComesFromTheShoreAndRiggingFromAShip) {
    using enum AirSound::Kind;
    Listener ann("flat", {0.5, 0, 0.5});
    World& world = ann.stage.world();
    hold_wind(world, {0, 0, 12});
    const auto heard = [&](AirSound::Kind kind) {
        ann.listen(30);
        return air_sounds_of(ann.actor.client)[raw(kind)];
    };
    EXPECT_EQ(heard(surf).level, 0.0);
    ok(fill_cells(world, VolumeId::world, {{6, -4, -40}, {44, -1, 40}}, water()));
    const AirSound shore = heard(surf);
    EXPECT_GT(shore.level, 0.5);
    EXPECT_GT(shore.toward.x, 3 * std::abs(shore.toward.z));
    EXPECT_EQ(heard(rigging).level, 0.0);
    ok(spawn_design(world, "ship", {14, 0, 0}, Face::north));
    EXPECT_GT(heard(rigging).level, 0.2);
    EXPECT_EQ(heard(canvas).level, 0.0) << "a parked ship's sails are furled";
}

TEST_F(Audio, ACarIsHeardFromItsSideWhileItIsDriven) {
    Listener ann("flat", {0.5, 0, 0.5});
    World& world = ann.stage.world();
    const VolumeId car = ok(spawn_design(world, "car", {8.5, 0, 6.5}, Face::north));
    ann.listen(40);
    EXPECT_LT(level_of(ann.listen(5)).y, 1e-3F);
    set_helm(world, world.groups.at(car), {.is_set = true, .controls = {.forward = 0.5F}});
    ann.listen(10);
    ASSERT_NE(ann.speakers.hum_voices(), nullptr);
    eventually([&] {
        ann.speakers.update(ann.actor.client, 1.0);
        return ann.speakers.hum_voices()->is_ready();
    });
    const glm::vec2 driven = level_of(ann.listen(20));
    EXPECT_GT(driven.y, 0.005F);
    EXPECT_GT(driven.y, 2 * driven.x);
    remove_group(world, car);
    ann.listen(40);
    EXPECT_LT(level_of(ann.listen(5)).y, 1e-3F);
}

}  // namespace unmoor::test

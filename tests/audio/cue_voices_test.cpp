#include "audio/speakers.hpp"
#include "audio/synth.hpp"
#include "game/open.hpp"
#include "script/stage.hpp"
#include "support/process.hpp"
#include "systems/cues/cues.hpp"
#include "systems/weather/weather.hpp"

namespace unmoor::test {

TEST(CueVoices, ALoopSoundsFromItsSideAtItsPitchUntilItIsStopped) {
    setenv("ALSOFT_DRIVERS", "wave", 1);
    // Half a second of 440 Hz and 1,000 Hz.
    const ContentFile tones{"m/sounds/a.ogg", contents_of(share_folder() / "tests/client/tones.ogg"), true};
    Stage stage(ok(open_world(ok(load_base_content({tones})), nullptr, {"flat"}, {})));
    stage.world().get<WeatherState>().held_wind = Vec3(0.0);
    Client& client = ok(stage.join("ann", {WorldPos(0.5, 0, 0.5)}))->client;
    audio::Speakers speakers(audio::Mixer::Output::memory);
    ASSERT_TRUE(eventually([&] {
        speakers.update(client, 1.0);
        return speakers.mixer() != nullptr;
    }));
    // The amplitude of a tone in the last of some ticks, left and right.
    const auto level_at = [&](double hertz, int ticks) {
        std::vector<glm::vec2> samples;
        for (; ticks > 0; --ticks) {
            ok(stage.step());
            speakers.update(client, 1.0);
            samples = speakers.mixer()->render(audio::sample_rate / ticks_per_second);
        }
        glm::dvec2 sine(0.0);
        glm::dvec2 cosine(0.0);
        for (size_t at = 0; at < samples.size(); ++at) {
            const double angle = glm::radians(360.0) * hertz * static_cast<double>(at) / audio::sample_rate;
            sine += glm::dvec2(samples[at]) * std::sin(angle);
            cosine += glm::dvec2(samples[at]) * std::cos(angle);
        }
        return glm::sqrt(sine * sine + cosine * cosine) * 2.0 / static_cast<double>(samples.size());
    };

    const CueTarget to_the_east{{CuePlace::Kind::point, VolumeId::world, {3.5, 1.6, 0.5}}};
    ok(start_cue(stage.world(), {.sound = SoundCue{"m:a"}}, to_the_east));
    level_at(440, 2);
    ASSERT_TRUE(eventually([&] {
        speakers.update(client, 1.0);
        return speakers.cue_voices()->voices_playing() == 1;
    }));
    // Mixed to mono, each tone has a quarter of the full level.
    const glm::dvec2 level = level_at(440, 15);
    EXPECT_NEAR(level.y, 0.25, 0.06);
    EXPECT_LT(level.x, level.y / 4);

    ok(start_cue(stage.world(), {.sound = SoundCue{"m:a", 0.5F, 1.5F}}, to_the_east));
    EXPECT_NEAR(level_at(660, 15).y, level.y / 2, 0.02);
    stop_cues(stage.world(), to_the_east, CueKind::sound, std::nullopt);
    EXPECT_LT(level_at(660, 15).y, 1e-4);
    EXPECT_EQ(speakers.cue_voices()->voices_playing(), 0U);
}

}  // namespace unmoor::test

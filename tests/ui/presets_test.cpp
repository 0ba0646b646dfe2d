#include "ui/presets.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

/// A device whose frames take so many milliseconds for each step of render distance.
FrameTimer device_taking(double milliseconds) {
    return [=](const Settings& settings) { return Result<double>(settings.render_distance * milliseconds / 1000.0); };
}

bool is_any_key(const std::string& /*name*/) {
    return true;
}

}  // namespace

TEST(Presets, TheHighestWhoseFrameTakesAtMostEightMillisecondsIsChosen) {
    // The presets see 7, 10 and 15 steps.
    EXPECT_EQ(affordable_preset(device_taking(0.5)), GraphicsPreset::high);
    EXPECT_EQ(affordable_preset(device_taking(0.6)), GraphicsPreset::medium);
    EXPECT_EQ(affordable_preset(device_taking(0.9)), GraphicsPreset::low);
    EXPECT_TRUE(settings_of(GraphicsPreset::medium).lod_enabled && settings_of(GraphicsPreset::high).lod_enabled);
    EXPECT_FALSE(settings_of(GraphicsPreset::low).lod_enabled);
}

TEST(Presets, ASlowDeviceIsTimedOnceAndWhatCannotBeDrawnIsNotChosen) {
    int timed = 0;
    const auto slow = [&](const Settings&) {
        ++timed;
        return Result<double>(0.05);
    };
    EXPECT_EQ(affordable_preset(slow), GraphicsPreset::low);
    EXPECT_EQ(timed, 1);
    const auto without_antialiasing = [](const Settings& settings) {
        return settings.msaa_samples > 1.0 ? Result<double>(fail("refused")) : Result<double>(0.001);
    };
    EXPECT_EQ(affordable_preset(without_antialiasing), GraphicsPreset::medium);
}

TEST(Presets, TheFirstChoiceLastsAndWhatThePlayerHasSavedIsKept) {
    const Scratch folder;
    EXPECT_EQ(open_settings(folder / "new.json", is_any_key, device_taking(0.6)).saved().render_distance, 10.0);
    const auto never = [](const Settings&) {
        ADD_FAILURE() << "a frame was timed";
        return Result<double>(0.0);
    };
    EXPECT_EQ(open_settings(folder / "new.json", is_any_key, never).saved(), settings_of(GraphicsPreset::medium));

    const std::string own = R"({"lod_enabled": false, "render_distance": 20})";
    folder.write("own.json", own);
    const Settings settings = open_settings(folder / "own.json", is_any_key, device_taking(0.1)).saved();
    EXPECT_FALSE(settings.lod_enabled);
    EXPECT_EQ(settings.render_distance, 20.0);
    EXPECT_EQ(settings.shadow_quality, 2.0);
    EXPECT_EQ(contents_of(folder / "own.json"), own);
}

}  // namespace unmoor::test

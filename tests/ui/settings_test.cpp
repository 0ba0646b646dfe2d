#include "ui/settings.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

bool is_key(const std::string& name) {
    return name != "No such key";
}

class SettingsOnDisk : public testing::Test {
protected:
    SettingsFile open(std::string_view contents) const {
        return {scratch.write("settings.json", contents), {}, is_key};
    }

    Scratch scratch;
    fs::path file = scratch / "settings.json";
};

}  // namespace

TEST_F(SettingsOnDisk, TheDefaultsAreThoseStatedAndAMissingFileIsNoFault) {
    const SettingsFile fresh(file, {}, is_key);
    const Settings& usual = fresh.saved();
    EXPECT_TRUE(fresh.faults().empty());
    EXPECT_EQ(usual.view_distance(), 240);
    EXPECT_EQ(
        std::tuple(usual.mouse_sensitivity, usual.fov, usual.anisotropic_filtering, usual.msaa_samples, usual.ui_scale),
        std::tuple(50, 70, 16, 4, 1));
    EXPECT_EQ(std::tuple(usual.window_width, usual.window_height, usual.vsync), std::tuple(1920, 1080, true));
    EXPECT_FALSE(fs::exists(file));
}

TEST_F(SettingsOnDisk, EverySettingComesBack) {
    Settings changed;
    for (const NumberSetting& row : number_settings) {
        changed.*row.value = nearest_value(row, row.least + 0.23 * (row.most - row.least));
    }
    for (const FlagSetting& row : flag_settings) changed.*row.value = !(changed.*row.value);
    changed.keys.bind(Action::forward, "S");
    changed.keys.bind(Action::jump, "\\");
    changed.keys.bind(Action::use, "#");
    EXPECT_EQ(changed.keys[Action::back], "W");
    file = scratch / "new" / "settings.json";
    ok(SettingsFile(file, {}, is_key).save(changed));
    const SettingsFile again(file, {}, is_key);
    EXPECT_TRUE(again.faults().empty());
    EXPECT_TRUE(again.saved() == changed);
}

TEST_F(SettingsOnDisk, AnOlderFileKeepsTheKeysThatNewActionsWouldHave) {
    const SettingsFile read = open(R"({"key_debug": "F12", "key_map": "F7"})");
    const Bindings& keys = read.saved().keys;
    EXPECT_TRUE(read.faults().empty());
    EXPECT_EQ(std::tuple(keys[Action::debug], keys[Action::map], keys[Action::screenshot], keys[Action::free_camera]),
              std::tuple("F12", "F7", "F4", "M"));
    EXPECT_EQ(std::pair(read.saved().brightness, read.saved().invert_look), std::pair(100.0, false));
}

TEST_F(SettingsOnDisk, AFileAsPeopleSaveItReadsAsACleanOne) {
    const Settings clean = open(R"({"fov": 90, "vsync": false, "key_command": "/"})").saved();
    EXPECT_EQ(clean.fov, 90.0);
    for (const char* written : {"\xEF\xBB\xBF{\r\n\t\"fov\": 90,\r\n\t\"vsync\": false\r\n}\r\n",
                                "// mine\n{\"fov\": 90.0, /* wide, \"very\" */ \"vsync\": false // tears }\n}"}) {
        const SettingsFile read = open(written);
        EXPECT_TRUE(read.faults().empty()) << written;
        EXPECT_TRUE(read.saved() == clean) << written;
    }
}

TEST_F(SettingsOnDisk, EachBadEntryIsNamedAndTheRestAreKept) {
    const std::string written = R"({"fov": "wide", "volume": 20, "volume": 30, "render_distance": null,
        "colour": {"a": [1, 2]}, "ui_scale": 9, "vsync": 0, "key_jump": "No such key", "key_drop": "X"})";
    SettingsFile read = open(written);
    ASSERT_EQ(read.faults().size(), 7U);
    auto fault = read.faults().begin();
    for (const char* name : {"volume", "colour", "fov", "key_jump", "render_distance", "ui_scale", "vsync"}) {
        EXPECT_TRUE(mentions(*fault++, name));
    }
    Settings expected{.volume = 30.0, .unknown = {{"colour", R"({"a":[1,2]})"}}};
    expected.keys.bind(Action::drop, "X");
    EXPECT_TRUE(read.saved() == expected);

    ok(read.save(expected));
    EXPECT_EQ(contents_of(file), written) << "nothing has changed";
    expected.fov = 100.0;
    ok(read.save(expected));
    EXPECT_EQ(contents_of(scratch / "settings.json.old"), written);
    EXPECT_TRUE(SettingsFile(file, {}, is_key).saved() == expected);
}

TEST_F(SettingsOnDisk, AFileThatDoesNotParseIsNamedWithItsLineAndKept) {
    for (const auto& [written, cause] : {std::pair("{\n\"fov\": 90,\n\"volume\": loud\n}", "line 3"),
                                         {"{\n\"fov\": 90,\n\n\"volume\": 1e999\n}", "line 4"},
                                         {"{\n\"fov\": 9", "line 2"},
                                         {"[90]", "between { and }"}}) {
        SettingsFile read = open(written);
        ASSERT_EQ(read.faults().size(), 2U) << written;
        EXPECT_TRUE(mentions(read.faults()[0], cause));
        EXPECT_TRUE(mentions(read.faults()[1], "settings.json.old"));
        EXPECT_TRUE(read.saved() == Settings());
        EXPECT_EQ(contents_of(file), written) << "it can still be mended in place";
        EXPECT_EQ(contents_of(scratch / "settings.json.old"), written);
        for (const double fov : {60.0, 50.0}) ok(read.save({.fov = fov}));
        EXPECT_EQ(contents_of(scratch / "settings.json.old"), written);
    }
    EXPECT_TRUE(open(" \n").faults().empty());
}

TEST_F(SettingsOnDisk, CutOffAnywhereItInventsNothing) {
    const std::string whole = write_settings({.render_distance = 12.0, .mouse_sensitivity = 125.0, .fov = 105.0});
    for (size_t length = 1; length + 2 < whole.size(); ++length) {
        Settings read;
        ASSERT_TRUE(fails_with(parse_settings(whole.substr(0, length), is_key, read), "line")) << length;
        ASSERT_TRUE(read == Settings()) << length;
    }
}

TEST_F(SettingsOnDisk, AFullDiskLeavesTheOldFileAndALaterSaveWorks) {
    SettingsFile read = open(R"({"fov": 90})");
    const Result<> refused = (FullDisk(), read.save({.fov = 60.0}));
    EXPECT_TRUE(fails_with(refused, "settings.json: cannot be written"));
    EXPECT_EQ(contents_of(file), R"({"fov": 90})");
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
    ok(read.save({.fov = 60.0}));
    EXPECT_EQ(SettingsFile(file, {}, is_key).saved().fov, 60.0);
}

}  // namespace unmoor::test

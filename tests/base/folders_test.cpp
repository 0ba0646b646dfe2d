#include <pwd.h>
#include <unistd.h>

#include "base/user_files.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

/// Puts back the variables that a test has changed.
class XdgFolders : public testing::Test {
protected:
    /// Null unsets it.
    void set(const char* name, const char* value) {
        const char* before = std::getenv(name);
        saved_.try_emplace(name, before ? std::optional<std::string>(before) : std::nullopt);
        value ? setenv(name, value, 1) : unsetenv(name);
    }

    void TearDown() override {
        for (const auto& [name, value] : saved_) value ? setenv(name, value->c_str(), 1) : unsetenv(name);
    }

private:
    std::map<const char*, std::optional<std::string>> saved_;
};

}  // namespace

TEST_F(XdgFolders, OnlyAbsolutePathsCount) {
    set("HOME", "/h");
    set("XDG_DATA_HOME", "/d");
    set("XDG_CONFIG_HOME", "/c");
    EXPECT_EQ(worlds_folder(), "/d/unmoor/worlds");
    EXPECT_EQ(settings_folder(), "/c/unmoor");
    set("XDG_DATA_HOME", "relative");
    set("XDG_CONFIG_HOME", "");
    EXPECT_EQ(worlds_folder(), "/h/.local/share/unmoor/worlds");
    EXPECT_EQ(settings_folder(), "/h/.config/unmoor");
}

TEST_F(XdgFolders, WithoutHomeTheAccountSaysWhere) {
    const passwd* account = getpwuid(getuid());
    if (!account) GTEST_SKIP() << "this user has no account";
    set("HOME", nullptr);
    set("XDG_CONFIG_HOME", nullptr);
    const fs::path expected = fs::path(account->pw_dir) / ".config" / "unmoor";
    EXPECT_EQ(settings_folder(), expected);
}

TEST_F(XdgFolders, FontsAreFoundInTheSharedDataFolders) {
    const Scratch shared_data;
    fs::create_directories(shared_data / "fonts");
    const fs::path font = shared_data.write("fonts/extra.ttf", "");
    set("XDG_DATA_DIRS", text("/nowhere:{0}:{0}/", shared_data.path().string()).c_str());
    EXPECT_EQ(std::ranges::count(installed_fonts(), font), 1);
}

}  // namespace unmoor::test

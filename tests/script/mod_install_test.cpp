#include "script/mod_install.hpp"

#include "base/user_files.hpp"
#include "content/json.hpp"
#include "support/process.hpp"
#include "support/zip_writer.hpp"

namespace unmoor::test {
namespace {

class Installing : public testing::Test {
protected:
    static std::string manifest(const std::string& name, const std::string& version = "1") {
        return text(R"({{"name": "{}", "version": "{}"}})", name, version);
    }

    Result<std::vector<InstalledMod>> install(const std::vector<ZipFile>& files) const {
        return install_zip(scratch.write("download.zip", zip_of(files)), mods);
    }

    /// Every file under a folder, hidden ones too.
    static std::string files_under(const fs::path& folder) {
        std::set<std::string> paths;
        for (const auto& entry : fs::recursive_directory_iterator(folder)) {
            if (!entry.is_directory()) paths.insert(entry.path().lexically_relative(folder).string());
        }
        std::string list;
        for (const std::string& path : paths) list += path + " ";
        return list;
    }

    std::unique_ptr<Process> command(std::vector<std::string> words) const {
        words.insert(words.begin(), server_program());
        auto process = std::make_unique<Process>(words, std::vector{"XDG_DATA_HOME=" + scratch.path().string()});
        process->wait();
        return process;
    }

    Scratch scratch;
    fs::path mods = scratch / "unmoor" / "mods";
};

}  // namespace

TEST_F(Installing, ZipsInstallAsRepositoriesAndDesktopsMakeThem) {
    ok(install({{"mod.json", manifest("bare")}, {"./lib//a.lua", "return 1"}}));
    ok(install({{"hub-main/", "", 040755},
                {"hub-main/.github/ci.yml", "x"},
                {"hub-main/mod.json", manifest("hub")},
                {"hub-main/tests/fake/mod.json", "not even JSON"}}));
    ok(install({{"Mac Mod/mod.json", manifest("mac")},
                {"Mac Mod/.DS_Store", "x"},
                {"Mac Mod/Icon\r", ""},
                {"__MACOSX/Mac Mod/._mod.json", "x"}}));
    const auto pack = ok(install({{R"(pack\one\)", "", 0},
                                  {R"(pack\one\mod.json)", "\xef\xbb\xbf" + manifest("one") + "\r\n", 0},
                                  {R"(pack\one\textures\Thumbs.db)", "x", 0},
                                  {R"(pack\two\mod.json)", manifest("two"), 0},
                                  {"pack/README", "elsewhere", 0120777}}));
    EXPECT_EQ(pack.size(), 2U);
    EXPECT_EQ(files_under(mods),
              "bare/lib/a.lua bare/mod.json hub/mod.json hub/tests/fake/mod.json mac/mod.json "
              "one/mod.json two/mod.json ");
    EXPECT_EQ(contents_of(mods / "bare/lib/a.lua"), "return 1");
}

TEST_F(Installing, ABadZipIsRefusedWithItsCauseAndWritesNothing) {
    std::string deep;
    for (int level = 0; level < 30; ++level) deep += "d/";
    const std::vector<std::pair<ZipFile, const char*>> cases{
        {{"../escaped", "x"}, "leads out of its folder"},
        {{"m/../../escaped", "x"}, "leads out of its folder"},
        {{R"(m\..\..\escaped)", "x", 0}, "leads out of its folder"},
        {{(scratch / "escaped").string(), "x"}, "leads out of its folder"},
        {{R"(C:\escaped)", "x", 0}, "leads out of its folder"},
        {{"m/link", "..", 0120777}, "is a link"},
        {{"m/a\nb", "x", 0100644, std::nullopt, 0x800}, "cannot be the name of a file"},
        {{"m/" + deep + "x", "x"}, "folders deep"},
        {{"m/bomb", "x", 0100644, 1U << 30U}, "more than 128 MB"},
        {{"m/liar", "longer than it says", 0100644, 2U}, "damaged"},
        {{"m/secret", "x", 0100644, std::nullopt, 1}, "needs a password"},
        {{"m//mod.json", "x"}, "twice"},
        {{"m/mod.json/x", "x"}, "both a file and a folder"},
        {{"n/mod.json", manifest("m")}, "two mods named m"},
        {{"n/mod.json", manifest("../escaped")}, R"(n/mod.json: "name" must be)"},
    };
    for (const auto& [file, cause] : cases) {
        EXPECT_TRUE(fails_with(install({{"m/mod.json", manifest("m")}, file}), cause)) << file.path;
    }
    EXPECT_TRUE(fails_with(install({{"notes.txt", "x"}}), "holds no mod"));
    std::vector<ZipFile> crowd(20'001);
    for (size_t index = 0; index < crowd.size(); ++index) crowd[index].path = text("{}", index);
    EXPECT_TRUE(fails_with(install(crowd), "more than 20000 files"));

    const std::string whole = zip_of({{"mod.json", manifest("m")}, {"init.lua", "return 1"}});
    EXPECT_TRUE(fails_with(install_zip(scratch.write("download.zip", whole.substr(0, 99)), mods), "not all of one"));
    const std::string flipped = replace_all(whole, "return 1", "return 2");
    EXPECT_TRUE(
        fails_with(install_zip(scratch.write("download.zip", flipped), mods), R"("init.lua" in it is damaged)"));
    EXPECT_EQ(files_under(scratch.path()), "download.zip ");
}

TEST_F(Installing, AnUpgradeTakesTheOldFolderAndKeepsAllThatWasInIt) {
    ok(install({{"mod.json", manifest("m")}, {"old.lua", ""}}));
    fs::rename(mods / "m", mods / "m-main");
    scratch.write(mods / "m-main/mine.txt", "my notes");
    const std::vector<ZipFile> second{{"mod.json", manifest("m", "2")}, {"new.lua", ""}};
    EXPECT_EQ(ok(install(second)).at(0).replaced, mods / ".replaced/m");
    EXPECT_TRUE(ok(install(second)).at(0).is_unchanged);
    EXPECT_EQ(files_under(mods),
              ".replaced/m/mine.txt .replaced/m/mod.json .replaced/m/old.lua m-main/mod.json m-main/new.lua ");
    scratch.write(mods / "m-main/new.lua", "-- mine");
    EXPECT_EQ(contents_of(ok(install(second)).at(0).replaced / "new.lua"), "-- mine");
}

TEST_F(Installing, AZipThatWasLeftLyingDoesNotUndoLaterWork) {
    ok(install({{"mod.json", manifest("m", "2")}}));
    const auto leave = [&](const std::string& name, const std::string& version, int hours) {
        const fs::path zip =
            scratch.write(mods / (name + version + ".zip"), zip_of({{"mod.json", manifest(name, version)}}));
        fs::last_write_time(zip, fs::file_time_type::clock::now() + std::chrono::hours(hours));
    };
    leave("m", "1", -3);
    leave("n", "1", -2);
    leave("n", "2", -1);
    EXPECT_TRUE(mentions(install_waiting_zips(mods).at(0), "m1.zip: is older than the mod m"));
    EXPECT_EQ(contents_of(mods / "m/mod.json"), manifest("m", "2"));
    EXPECT_EQ(contents_of(mods / "n/mod.json"), manifest("n", "2"));
    leave("m", "3", 1);
    install_waiting_zips(mods);
    EXPECT_EQ(contents_of(mods / "m/mod.json"), manifest("m", "3"));
}

TEST_F(Installing, AFailureHalfwayLeavesAllAsItWas) {
    ok(install({{"mod.json", manifest("b")}}));
    const fs::path pack =
        scratch.write("pack.zip", zip_of({{"a/mod.json", manifest("a")}, {"b/mod.json", manifest("b", "2")}}));
    {
        const FullDisk full;
        EXPECT_TRUE(fails_with(install_zip(pack, mods), "cannot be written"));
    }
    // The first mod is in place by the time that the old second one cannot be set aside.
    scratch.write(mods / ".replaced", "in the way");
    EXPECT_TRUE(fails_with(install_zip(pack, mods), "cannot be moved"));
    EXPECT_EQ(files_under(mods), ".replaced b/mod.json ");
    EXPECT_EQ(contents_of(mods / "b/mod.json"), manifest("b"));
}

TEST_F(Installing, AZipWorksByCommandByOptionAndByLyingAmongTheMods) {
    const auto zip = [&](const fs::path& path, const std::string& name) {
        const std::string lua = text("unmoor.register_block('{}:b', {{like = 'stone'}})", name);
        return scratch.write(path, zip_of({{"x/mod.json", manifest(name)}, {"x/init.lua", lua}})).string();
    };
    EXPECT_TRUE(mentions(command({"install-mod", zip("a.zip", "a")})->out(), "installed a 1 in " + mods.string()));
    zip(mods / "c.ZIP", "c");
    scratch.write(mods / "partial.zip", "PK");
    const fs::path scene = scratch.write("scene.lua", R"(
        local world = unmoor.open{generator = "void"}
        for _, name in ipairs{"a:b", "b:b", "c:b"} do world:set({0, 0, 0}, name) end)");
    const auto run = command({"sim", scene.string(), "--mod", "a", "--mod", zip("b.zip", "b"), "--mod", "c"});
    EXPECT_EQ(run->wait(), 0) << run->err();
    EXPECT_TRUE(mentions(run->err(), "partial.zip: it is no zip file"));
    EXPECT_EQ(files_under(mods),
              ".unpacked/c.ZIP a/init.lua a/mod.json b/init.lua b/mod.json c/init.lua c/mod.json partial.zip ");
}

TEST_F(Installing, ANewModPassesItsOwnTestAndOverwritesNothing) {
    EXPECT_TRUE(mentions(command({"new-mod", "7up"})->out(), "--mod 7up"));
    const auto test = command({"sim", (mods / "7up/test.lua").string(), "--mod", "7up"});
    EXPECT_EQ(test->out(), "7up works\n") << test->err();
    const Json settings = ok(Json::parse(contents_of(mods / "7up/.luarc.json")));
    EXPECT_TRUE(fs::exists(fs::path(Members(settings).strings("workspace.library").at(0)) / "unmoor.lua"));

    for (const auto& [name, cause] : {std::pair("7up", "is there already"), std::pair("crate", "there is a mod crate"),
                                      std::pair("../up", "a-z, 0-9 and _")}) {
        const auto refused = command({"new-mod", name});
        EXPECT_EQ(refused->wait(), 1);
        EXPECT_TRUE(mentions(refused->err(), cause));
    }
    EXPECT_EQ(files_under(scratch / "unmoor"),
              "mods/7up/.luarc.json mods/7up/init.lua mods/7up/mod.json mods/7up/test.lua ");
    command({"new-mod", "away", "--in", (scratch / "my work").string()});
    EXPECT_EQ(ok(read_mod_folder(scratch / "my work/away")).name, "away");
}

TEST_F(Installing, AnExtensionInCapitalsIsReadAsInLowerCase) {
    ok(install({{"mod.json", manifest("m")},
                {"init.LUA", "return 1"},
                {"locale/de.PO", ""},
                {"textures/Side.Png", contents_of(data_folder() / "mods/crate/textures/side.png")}}));
    const ModFiles files = ok(read_mod_files(ok(read_mod_folder(mods / "m"))));
    EXPECT_EQ(files.lua.at("init.lua"), "return 1");
    EXPECT_EQ(std::ranges::count(files.content, "m/locale/de.po", &ContentFile::name), 1);
    EXPECT_TRUE(ok(load_base_content(files.content))->pictures().contains("m:Side.png"));
}

}  // namespace unmoor::test

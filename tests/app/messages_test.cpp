#include "base/languages.hpp"
#include "base/po_file.hpp"
#include "base/translation.hpp"
#include "support/process.hpp"

namespace unmoor::test {

TEST(Messages, GermanAndTheTemplateHaveEveryMessageOfTheGame) {
    const fs::path root = fs::canonical(data_folder()).parent_path();
    for (const char* file : {"de.po", "unmoor.pot"}) ok(PoFile::parse(contents_of(root / "data/locale" / file)));
    Process checking({server_program(), "messages", root.string(), "--check", (root / "data/locale/de.po").string()});
    EXPECT_EQ(checking.wait(), 0) << checking.err() << checking.out() << "Run scripts/update-catalogues.sh.";
    Process listing({server_program(), "messages", root.string()});
    listing.wait();
    EXPECT_TRUE(mentions(listing.out(), "msgid \"Land ahead!\""));
    EXPECT_TRUE(listing.out() == contents_of(root / "data/locale/unmoor.pot")) << "Run scripts/update-catalogues.sh.";
}

TEST(Messages, TheVoyagesTemplateIsCurrentAndItsGermanComplete) {
    const fs::path game = data_folder() / "game";
    Process checking({server_program(), "messages", game.string(), "--check", (game / "locale/de.po").string()});
    EXPECT_EQ(checking.wait(), 0) << checking.out() << checking.err();
    Process listing({server_program(), "messages", game.string()});
    ASSERT_EQ(listing.wait(), 0) << listing.err();
    EXPECT_TRUE(listing.out() == contents_of(game / "locale/game.pot")) << "Run scripts/update-catalogues.sh.";
}

TEST(Messages, AModGetsItsTemplateAndItsWordsAreTranslated) {
    const Scratch mod;
    mod.write("mod.json", R"({"name": "race"})");
    mod.write("init.lua", R"lua(local V, T, n <const> = unmoor.vec(1, 2, 3), unmoor.translate, 1
-- T("In a comment")
unmoor.register_block("race:mark_buoy", {like = "red_wool", description = "Pass it."})
unmoor.register_command("laps", {help = "Counts laps", run = function()
  return T'Stone' .. unmoor.translate_plural("{} lap", "{} laps", 2) .. unmoor.translate_in("ship", [[Bow]])
end})
return function() return T("Say \"hi\",\n" .. "{}", "ann") end)lua");
    Process listing({server_program(), "messages", mod.path().string()});
    ASSERT_EQ(listing.wait(), 0) << listing.err();
    std::vector<std::string> listed;
    const PoFile written = ok(PoFile::parse(listing.out()));
    for (const auto& [context, entries] : written.entries) {
        for (const auto& [singular, entry] : entries) {
            listed.push_back(text("{}|{}|{}", context, singular, entry.plural));
        }
    }
    EXPECT_EQ(listed, (std::vector<std::string>{"|Counts laps|", "|Mark buoy|", "|Pass it.|", "|Say \"hi\",\n{}|",
                                                "|Stone|", "|{} lap|{} laps", "ship|Bow|"}));

    const fs::path catalogue = mod.write("de.po", "msgid \"Stone\"\nmsgstr \"Fels\"\n");
    Process checking({server_program(), "messages", mod.path().string(), "--check", catalogue.string()});
    EXPECT_EQ(checking.wait(), 1);
    EXPECT_TRUE(mentions(checking.err(), "6 of 7 messages have no translation"));
    EXPECT_FALSE(mentions(checking.out(), "Stone"));
}

TEST(Messages, WhatARealServerSaysIsMatched) {
    const Scratch folder;
    fs::create_directory(folder / "race");
    folder.write("race/mod.json", R"({"name": "race"})");
    folder.write("race/init.lua", R"(return {say = function() return unmoor.translate("Stone") end})");
    const fs::path scene = folder.write("scene.lua", R"(local world = unmoor.open{generator = "flat", mode = "creative"}
local ann = world:join("ann")
for _, line in ipairs{"/spawn stone 2 9 5 9 float", "/list", "/stats", "/give oak_log 2", "/weather rain", "/time 9.5",
  "/fluid water_source 20 0 20", "/claim 4", "/claims", "/clear all", "/mode survival", "/teleport 5 0 5"} do
  print(ann:say(line))
end
print(unmoor.mod("race").say()))");
    Process running({server_program(), "sim", scene.string(), "--mod", (folder / "race").string()});
    ASSERT_EQ(running.wait(), 0) << running.err();
    set_language("de");
    set_mod_catalogues({{"race/locale/de.po", "msgid \"Stone\"\nmsgstr \"Fels\""}});
    const std::string said = running.out();
    const std::vector<std::string_view> lines = split(trimmed(said), '\n');
    EXPECT_GT(lines.size(), 12U);
    // German has the same word for a tick.
    for (const std::string_view line : lines) EXPECT_TRUE(tr_chat(line) != line || line.starts_with("Tick")) << line;
    EXPECT_EQ(tr_chat(lines.back()), "Fels");
    set_mod_catalogues({});
    set_language("en");
}

}  // namespace unmoor::test

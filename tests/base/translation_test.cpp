#include "base/translation.hpp"

#include "base/languages.hpp"
#include "base/translator.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

constexpr std::string_view polish_catalogue = R"po(# A comment.
#, fuzzy
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 "
"|| n%100>=20) ? 1 : 2);\n"
"X-Generator: Poedit 3.4\n"

#: init.lua:3
msgid ""
"Two\n"
"lines"
msgstr ""
"Dwie\t\"linie\""
"\\\x21\041"

#, fuzzy, python-brace-format
#| msgid "Guess"
msgid "Guessed"
msgstr "Zgadywane"

#, fuzzy
#~ msgid "Old"
#~ msgstr "Stare"

msgctxt "ship"
msgid "Bow"
msgstr "Dziób"

msgid "Bow"
msgstr "Łuk"

msgid "Blank"
msgstr ""

msgid "{} lap"
msgid_plural "{} laps"
msgstr[0] "jedno okrążenie"
msgstr[1] "{} okrążenia"
msgstr[2] "{} okrążeń"

msgid "{} weighs {:.1f} t"
msgstr "{1} t {{waży}} {0:d} {"
)po";

/// The language is the whole program's, so each test puts it back.
class Translation : public testing::Test {
protected:
    void TearDown() override {
        set_mod_catalogues({});
        set_language("en");
    }

    static std::vector<std::string> speak_polish(std::string_view catalogue = polish_catalogue) {
        set_language("pl_PL");
        return set_mod_catalogues({{"race/locale/pl.po", std::string(catalogue)}});
    }
};

}  // namespace

TEST_F(Translation, ReadsACatalogueHoweverItIsSaved) {
    const std::string clean(polish_catalogue);
    for (const std::string& saved :
         {clean, "\xef\xbb\xbf" + replace_all(clean, "\n", "\r\n"), std::string(trimmed(clean))}) {
        EXPECT_TRUE(speak_polish(saved).empty());
        EXPECT_EQ(tr("Two\nlines"), "Dwie\t\"linie\"\\!!");
        for (const char* unchanged : {"Guessed", "Old", "Blank", ""}) EXPECT_EQ(tr(unchanged), unchanged);
        EXPECT_EQ(tr("Bow"), "Łuk");
        EXPECT_EQ(tr_in("ship", "Bow"), "Dziób");
        EXPECT_EQ(tr("{} weighs {:.1f} t", "Bow", 2.26), "2.3 t {waży} Bow {");
    }
    speak_polish(
        "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=ISO-8859-1\\n\"\nmsgid \"a\"\nmsgstr \"\xf3\"");
    EXPECT_EQ(tr("a"), "ó");
}

TEST_F(Translation, ChoosesPluralFormsByTheRuleOfTheLanguage) {
    EXPECT_EQ(tr_plural("{} lap", "{} laps", 1), "1 lap");
    EXPECT_EQ(tr_plural("{} lap", "{} laps", 0), "0 laps");
    speak_polish();
    EXPECT_EQ(tr_plural("{} lap", "{} laps", 1), "jedno okrążenie");
    EXPECT_EQ(tr_plural("{} lap", "{} laps", 22), "22 okrążenia");
    EXPECT_EQ(tr_plural("{} lap", "{} laps", 112), "112 okrążeń");

    const PluralRule arabic = ok(PluralRule::parse(
        "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;"));
    for (const auto& [count, form] : {std::pair(0U, 0U), {2, 2}, {103, 3}, {11, 4}, {100, 5}}) {
        EXPECT_EQ(arabic.form_for(count), form);
    }
    EXPECT_EQ(ok(PluralRule::parse("nplurals=9; plural=10 - 2 - n * 2 + !n + 7 / (n - 1)")).form_for(1), 6U);
    EXPECT_EQ(ok(PluralRule::parse("nplurals=2; plural=n")).form_for(5), 0U);
    EXPECT_TRUE(fails_with(PluralRule::parse("nplurals=2; plural=(n"), "must be like"));
    EXPECT_TRUE(fails_with(PluralRule::parse("nplurals=2; plural=" + std::string(100'000, '(')), "at most"));
}

TEST_F(Translation, ABadTranslationIsNamedAndLeftOut) {
    const std::vector<std::string> faults = speak_polish(R"(msgid "{} a"
msgstr "{} {}"
msgid "{} b"
msgstr "b"
msgid "c"
msgstr "\xff"
msgid "{} d"
msgid_plural "{} {} ds"
msgstr[0] "{1}"
msgstr[1] "{1}"
msgid "e"
msgstr "E")");
    ASSERT_EQ(faults.size(), 3U);
    EXPECT_EQ(faults[0], "race/locale/pl.po: line 1: the translation of \"{} a\" has {1}, which the original lacks");
    EXPECT_TRUE(mentions(faults[1], "lacks {0}"));
    EXPECT_TRUE(mentions(faults[2], "not UTF-8"));
    EXPECT_EQ(tr("{} a", 1) + tr("{} b", 2) + tr("c") + tr("{} d", 4) + tr("e"), "1 a2 bc4 dE");

    EXPECT_TRUE(fails_with(PoFile::parse("msgid \"a\"\nmsgstr \"b\n"), "line 2: a closing quote"));
    EXPECT_TRUE(fails_with(PoFile::parse("msgid \"a\"\n"), "line 1: msgstr is missing"));
    EXPECT_TRUE(fails_with(PoFile::parse("msgid \"a\"\nmsgstr[0] \"\""), "line 2: \"msgstr[0]\" is not expected"));
    EXPECT_TRUE(fails_with(PoFile::parse(std::string(5'000'000, '\n')), "at most 4 MB"));
}

TEST_F(Translation, ListsAndSwitchesLanguages) {
    EXPECT_EQ(language_name("de"), "Deutsch (von einem Modell übersetzt)");
    EXPECT_EQ(next_language(""), "en");
    EXPECT_EQ(next_language(languages().back().code), "");
    set_language("de_AT");
    EXPECT_EQ(tr("Oak planks"), "Eichenholzbretter");
    set_language("en");
    EXPECT_EQ(tr("Oak planks"), "Oak planks");
    speak_polish();
    EXPECT_EQ(languages().back().code, "pl");
}

TEST_F(Translation, MatchesWhatTheServerSays) {
    set_language("de");
    for (const auto& [english, german] : std::initializer_list<std::pair<const char*, const char*>>{
             {"You cannot: ann lee is in the way", "Das geht nicht: ann lee ist im Weg"},
             {"You cannot: the night_walker is in the way", "Das geht nicht: Nachtwandler ist im Weg"},
             {"You cannot: a mod says no", "Das geht nicht: a mod says no"},
             {"Assembled 1 block, 0.6 t. /undo puts it back", "Gelöst: 1 Block, 0.6 t. /undo setzt es zurück"},
             {"Made build 7: 8 blocks, 19.2 t", "Erstellt: Bau 7: 8 Blöcke, 19.2 t"},
             {"Gear 2\nWind 4 m/s from behind, left\n", "Gang 2\nWind 4 m/s von hinten links\n"},
             {"Ballast 3.0 t\nIt will capsize:\nmake it wider, or its top lighter",
              "Ballast 3.0 t\nEs wird kentern:\nMach es breiter oder oben leichter"},
             {"{forward} {back} drive; {left} {right} steer; {jump} brakes; {hold} holds",
              "{forward} {back} fahren; {left} {right} lenken; {jump} bremsen; {hold} Kurs halten"},
             {"Time left", "Time left"},
             {"Made by hand", "Made by hand"}}) {
        EXPECT_EQ(tr(english), german);
    }
}

TEST_F(Translation, LeavesWhatPlayersWroteAlone) {
    set_language("de");
    EXPECT_EQ(tr_chat("Stone left"), "Stone ist gegangen");
    EXPECT_EQ(tr("you are banned: Land ahead!"), "du bist gesperrt: Land ahead!");
    EXPECT_EQ(tr(marked({"race", {"", "{}"}, {"Stone"}})), "Stone");
    for (const std::string& said : std::vector<std::string>{"<ann> bob left", "[Server] ann is in the way"}) {
        EXPECT_EQ(tr_chat(said), said);
    }
    // Only a mod can put a marked message into a line.
    EXPECT_EQ(tr_chat("<ann> Stone " + marked({"", {"", "Stone"}})), "<ann> Stone " + tr("Stone"));
}

TEST_F(Translation, FillsInTheMessagesOfMods) {
    const std::string laps = marked({"race", {"", "{} lap", "{} laps"}, {"3"}});
    const std::string whole = "* " + marked({"race", {"", "{} weighs {:.1f} t"}, {laps, "2.0"}});
    EXPECT_EQ(tr(whole), "* 3 laps weighs 2.0 t");
    speak_polish();
    EXPECT_EQ(tr(whole), "* 2.0 t {waży} 3 okrążenia {");
    EXPECT_EQ(untranslated(whole), "* 3 laps weighs 2.0 t");
    // A value cannot close its message, or add a value.
    EXPECT_EQ(tr(marked({"race", {"", "[{}|{}]"}, {"a\uFDD1b\uFDD2", "c"}})), "[ab|c]");

    set_language("de");
    set_mod_catalogues({{"race/locale/de.po", "msgid \"Stone\"\nmsgstr \"Fels\""}});
    EXPECT_EQ(tr("Stone") + tr(marked({"other", {"", "Stone"}})), "SteinStein");
    EXPECT_EQ(tr("You cannot: " + marked({"race", {"", "Stone"}})), "Das geht nicht: Fels");
}

TEST_F(Translation, NestedMessagesCannotGrowWithoutEnd) {
    std::string nested = "boom";
    for (int depth = 0; depth < 7; ++depth) {
        nested = marked({"m", {"", replace_all(std::string(50, '.'), ".", "{0}")}, {nested}});
    }
    EXPECT_LE(tr(nested).size(), TextPattern::max_filled_bytes);
}

}  // namespace unmoor::test

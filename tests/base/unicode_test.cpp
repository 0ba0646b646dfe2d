#include "base/unicode.hpp"

#include "base/path_filter.hpp"
#include "support/basics.hpp"

namespace unmoor::test {

TEST(Text, WhatCommandsATerminalOrTurnsALineAroundIsEscaped) {
    EXPECT_EQ(printable("\u009b2J \u0085 \u202eabc \u2066\u2069 \u2028 \u200f"),
              R"(\u009b2J \u0085 \u202eabc \u2066\u2069 \u2028 \u200f)");
    // A lone C1 byte, an overlong line feed, a surrogate, a code beyond Unicode, and a character that is cut off.
    EXPECT_EQ(printable("\x9b \xc0\x8a \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82"),
              R"(\x9b \xc0\x8a \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82)");
}

TEST(Text, WordsOfAnyLanguageStayAsTheyAre) {
    for (const char* words : {"Zoe\u0308", "李雷", "שלום", "می\u200cروم", "👩\u200d🔧❤\ufe0f", R"(C:\new {0} %s)"}) {
        EXPECT_EQ(printable(words), words);
    }
}

TEST(Text, AnyBytesBecomeWellFormedTextThatNeedsNoMoreEscaping) {
    Random random(3);
    for (int round = 0; round < 5000; ++round) {
        std::string bytes;
        for (int left = random.between(0, 8); left > 0; --left) {
            bytes += "a\n\x80\x9b\xae\xc2\xe2\xed\xf0\x9f\xff"[random.between(0, 10)];
        }
        const std::string safe = printable(bytes);
        ASSERT_EQ(printable(safe), safe);
        ASSERT_EQ(encode_utf8(decode_utf8(safe)), safe);
    }
}

TEST(Text, APrefixCutsNoCharacter) {
    EXPECT_EQ(utf8_prefix("a€b", 3), "a");
    EXPECT_EQ(utf8_prefix("a€b", 4), "a€");
    EXPECT_EQ(utf8_prefix("a€b", 9), "a€b");
}

TEST(PathFilter, LeavesOnlyTheNamesOfFiles) {
    PathFilter filter;
    filter.hide("/srv/ann lee/our world/");
    filter.hide("sea");
    EXPECT_EQ(filter("It failed: /srv/ann lee/our world/world.sqlite: full"), "It failed: world.sqlite: full");
    EXPECT_EQ(filter("/srv/ann lee/our world: is gone"), "our world: is gone");
    EXPECT_EQ(filter(text("sea/a and ({}/b)", fs::absolute("sea").string())), "a and (b)");
    for (const char* words : {"", "the sea, seas/lakes, undersea/land /help ", "sea"}) EXPECT_EQ(filter(words), words);
}

}  // namespace unmoor::test

#include "model/menu.hpp"
#include "support/basics.hpp"
#include "ui/gui.hpp"
#include "ui/text_editor.hpp"

namespace unmoor::test {
namespace {

class TextEditing : public testing::Test {
protected:
    using Kind = GuiEvent::Kind;

    /// Returns the text with `|` for the caret, or with its selection in brackets.
    std::string press(const GuiEvent& event) {
        editor.follow(words);
        if (editor.apply(event, limits)) words = editor.words();
        return shown();
    }
    std::string shown() const {
        if (editor.selection_begin() == editor.selection_end()) return std::string(words).insert(editor.caret(), "|");
        return std::string(words).insert(editor.selection_end(), "]").insert(editor.selection_begin(), "[");
    }
    std::string type(std::string_view keys) {
        for (const char key : keys) press({.kind = Kind::text, .text = {key}});
        return shown();
    }

    TextEditor editor;
    TextLimits limits{100};
    std::string words;
};

std::vector<u32> glyph_indices(Shaper& shaper, std::string_view words) {
    const auto line = shaper.shape(words, 20);
    std::vector<u32> indices;
    std::ranges::transform(line->glyphs, std::back_inserter(indices), &ShapedLine::Glyph::index);
    return indices;
}

}  // namespace

TEST_F(TextEditing, TheCaretGoesByGraphemesAndWords) {
    words = "e\u0301🇩🇪 two_2, три";
    EXPECT_EQ(press({.kind = Kind::left, .control = true}), "e\u0301🇩🇪 two_2, |три");
    EXPECT_EQ(press({.kind = Kind::backspace, .control = true}), "e\u0301🇩🇪 |три");
    EXPECT_EQ(press({.kind = Kind::home}), "|e\u0301🇩🇪 три");
    EXPECT_EQ(press({.kind = Kind::backspace}), "|e\u0301🇩🇪 три");
    EXPECT_EQ(press({.kind = Kind::right}), "e\u0301|🇩🇪 три");
    EXPECT_EQ(press({.kind = Kind::delete_ahead}), "e\u0301| три");
    EXPECT_EQ(press({.kind = Kind::right, .shift = true, .control = true}), "e\u0301[ три]");
    EXPECT_EQ(press({.kind = Kind::left}), "e\u0301| три");
    EXPECT_EQ(press({.kind = Kind::backspace}), "| три");
}

TEST_F(TextEditing, CutsPastesAndUndoesWordByWord) {
    static std::string clipboard;
    EXPECT_EQ(type("one two"), "one two|");
    editor.select_word(3);
    EXPECT_EQ(shown(), "[one] two");
    EXPECT_EQ(press({.kind = Kind::cut, .to_clipboard = [](const std::string& cut) { clipboard = cut; }}), "| two");
    EXPECT_EQ(clipboard, "one");
    EXPECT_EQ(press({.kind = Kind::paste, .text = "a\tb\x1b\r\nc"}), "a b| two");
    EXPECT_EQ(press({.kind = Kind::undo}), "| two");
    EXPECT_EQ(press({.kind = Kind::undo}), "[one] two");
    EXPECT_EQ(press({.kind = Kind::undo}), "one|");
    EXPECT_EQ(press({.kind = Kind::redo}), "[one] two");
    press({.kind = Kind::select_all});
    EXPECT_EQ(type("x"), "x|");
    EXPECT_EQ(press({.kind = Kind::redo}), "x|");
}

TEST_F(TextEditing, KeepsToItsLimitsAndToItsOwner) {
    limits = {5};
    EXPECT_EQ(press({.kind = Kind::paste, .text = "äöü"}), "äö|");
    press({.kind = Kind::home});
    EXPECT_EQ(type("ab"), "a|äö");
    // The owner refuses an edit.
    press({.kind = Kind::delete_ahead});
    words = "aäö";
    EXPECT_EQ(press({}), "a|äö");
    words = "far too long";
    EXPECT_EQ(press({.kind = Kind::undo}), "far too long|");
    EXPECT_EQ(press({.kind = Kind::backspace}), "far too lon|");

    limits = {400, true, fits_sign};
    words = "";
    EXPECT_EQ(press({.kind = Kind::paste, .text = "a\r\nb\nc\nd\ne"}), "a\nb\nc\nd|");
    EXPECT_EQ(press({.kind = Kind::enter}), "a\nb\nc\nd|");
    EXPECT_EQ(press({.kind = Kind::home}), "a\nb\nc\n|d");
}

TEST_F(TextEditing, WhatIsComposedIsNoTextUntilItIsCommitted) {
    words = "ab";
    press({.kind = Kind::left, .shift = true});
    EXPECT_EQ(press({.kind = Kind::compose, .text = "にほ", .composed_caret = 1}), "a|");
    EXPECT_EQ(editor.composition(), "にほ");
    EXPECT_EQ(editor.composition_caret(), 3U);
    EXPECT_EQ(press({.kind = Kind::text, .text = "日本"}), "a日本|");
    EXPECT_EQ(editor.composition(), "");
}

// Unicode also has code points for the joined forms of letters, and for some ligatures.
TEST(Shaping, JoinsLettersAndFormsLigatures) {
    Shaper shaper = ok(Shaper::load(share_folder() / "font.ttf"));
    const std::vector<u32> three_behs = glyph_indices(shaper, "\u0628\u0628\u0628");
    ASSERT_EQ(three_behs.size(), 3U);
    EXPECT_EQ(three_behs[0], glyph_indices(shaper, "\uFE90")[0]);
    EXPECT_EQ(three_behs[1], glyph_indices(shaper, "\uFE92")[0]);
    EXPECT_EQ(three_behs[2], glyph_indices(shaper, "\uFE91")[0]);
    EXPECT_EQ(glyph_indices(shaper, "\u0644\u0627"), glyph_indices(shaper, "\uFEFB"));
    EXPECT_EQ(glyph_indices(shaper, "fi"), glyph_indices(shaper, "\uFB01"));

    const auto ligature = shaper.shape("fi", 20);
    EXPECT_EQ(ligature->caret_at(1), ligature->width / 2);
    EXPECT_EQ(shaper.shape("q\u0301", 20)->width, shaper.shape("q", 20)->width);
    EXPECT_EQ(shaper.shape("fi", 20), ligature);
}

TEST(Shaping, OrdersMixedDirections) {
    Shaper shaper = ok(Shaper::load(share_folder() / "font.ttf"));
    const auto one_by_one = [&](std::initializer_list<const char*> characters) {
        std::vector<u32> indices;
        for (const char* each : characters) indices.push_back(glyph_indices(shaper, each)[0]);
        return indices;
    };
    EXPECT_EQ(glyph_indices(shaper, "a \u05D0\u05D1 12"), one_by_one({"a", " ", "1", "2", " ", "\u05D1", "\u05D0"}));
    EXPECT_EQ(glyph_indices(shaper, "\u05D0(ab)!"), one_by_one({"!", "(", "a", "b", ")", "\u05D0"}));

    const auto hebrew = shaper.shape("\u05D0\u05D1", 20);
    EXPECT_TRUE(hebrew->is_right_to_left);
    EXPECT_EQ(hebrew->caret_at(0), hebrew->width);
    EXPECT_EQ(hebrew->caret_at(4), 0);
    EXPECT_EQ(hebrew->offset_at(hebrew->caret_at(2) + 1), 2U);
    EXPECT_EQ(hebrew->offset_at(-5), 4U);
    EXPECT_EQ(shaper.shape("", 20)->offset_at(3), 0U);
    EXPECT_EQ(shaper.shape("\xff\u200D\u202Ex", 20)->graphemes.back().end, 8U);
}

}  // namespace unmoor::test

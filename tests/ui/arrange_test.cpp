#include "ui/arrange.hpp"

#include "support/basics.hpp"

namespace unmoor::test {
namespace {

/// Every byte is 10 wide, and a line breaks after as many as fit.
layout::Element arranged(layout::Element root, glm::vec2 room) {
    const auto width = [](const std::string& words, float /*letters*/) {
        size_t longest = 0;
        for (const std::string_view line : split(words, '\n')) longest = std::max(longest, line.size());
        return 10.0F * static_cast<float>(longest);
    };
    const auto wrap = [](const std::string& words, float most, float /*letters*/) {
        const auto length = static_cast<size_t>(most / 10.0F);
        return std::vector<std::string>((words.size() + length - 1) / length);
    };
    layout::arrange(root, room, {width, wrap});
    return root;
}

layout::Element fixed_box(float width, float height) {
    return layout::drawing({width, height}, {});
}

}  // namespace

TEST(Arranging, ARowGivesWhatIsLeftToThoseThatGrowAndCentresItsChildren) {
    const auto row =
        arranged(layout::row(fixed_box(50, 40), layout::spring(), fixed_box(30, 10)).sized(300), {900, 900});
    EXPECT_EQ(row.rect.size, glm::vec2(300, 40));
    EXPECT_EQ(row.children[1].rect.size.x, 200.0F);
    EXPECT_EQ(row.children[2].rect.corner, glm::vec2(270, 15));
}

TEST(Arranging, ALongerWordWidensItsColumnOfATable) {
    for (const std::string word : {"Volume", "Mausempfindlichkeit"}) {
        layout::Element table = layout::table(2);
        for (const std::string& title : {std::string("A"), word}) {
            table.add(layout::label(title));
            table.add(fixed_box(100, 30));
        }
        table = arranged(std::move(table), {900, 900});
        EXPECT_NEAR(table.children[1].rect.corner.x, 10.0F * static_cast<float>(word.size()) + 10.0F, 1.01F);
        EXPECT_EQ(table.children[3].rect.corner, glm::vec2(table.children[1].rect.corner.x, 40));
    }
}

TEST(Arranging, InASmallWindowTextWrapsAndOnlyTheBodyScrolls) {
    layout::Element body = layout::column(layout::label("one two three four five six ten", style::white, 10.0F));
    for (int index = 0; index < 10; ++index) body.add(fixed_box(20, 40));
    const auto page = arranged(layout::column(fixed_box(20, 30), std::move(body).scrolling()), {160, 300});
    EXPECT_EQ(page.rect.size, glm::vec2(160, 300));
    EXPECT_EQ(page.children[0].rect.size.y, 30.0F);
    // Two lines of 14, and ten boxes with their gaps, in the 260 that are left.
    EXPECT_NEAR(page.children[1].overflow, 28.0F + 500.0F - 260.0F, 0.01F);
}

}  // namespace unmoor::test

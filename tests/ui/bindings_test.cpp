#include "ui/bindings.hpp"

#include "support/basics.hpp"

namespace unmoor::test {

TEST(KeyBindings, SignsGoByTheCharacterOnAGermanKeyboard) {
    const Bindings keys;
    const KeyPress minus{"/", '-'};
    EXPECT_EQ(keys.action_in_game(minus), std::nullopt);
    EXPECT_EQ(keys.action_on_map(minus), Action::zoom_out);
    EXPECT_EQ(keys.action_on_map({"]", '+'}), Action::zoom_in);
    EXPECT_EQ(keys.action_on_map({"-"}), std::nullopt) << "ß";
    EXPECT_EQ(keys.action_in_game({"7", '/', true}), Action::command);
    EXPECT_EQ(keys.action_in_game({"7"}), static_cast<Action>(raw(Action::first_slot) + 6));
}

TEST(KeyBindings, AnUnshiftedSignTakesNoKeyFromAnotherAction) {
    const Bindings keys;
    const KeyPress french_minus{"6", '-'};
    EXPECT_EQ(keys.action_in_game(french_minus), static_cast<Action>(raw(Action::first_slot) + 5));
    EXPECT_EQ(keys.action_on_map(french_minus), Action::zoom_out);
    const KeyPress hebrew_slash{"Q", '/'};
    EXPECT_EQ(keys.action_in_game(hebrew_slash), Action::drop);
}

TEST(KeyBindings, AReboundActionGoesByItsPlaceUntilItIsGivenItsSignAgain) {
    Bindings keys;
    keys.bind_pressed(Action::zoom_out, {"K"});
    EXPECT_EQ(keys.action_on_map({"K"}), Action::zoom_out);
    EXPECT_EQ(keys.action_on_map({"/", '-'}), std::nullopt);
    keys.bind_pressed(Action::zoom_out, {"/", '-'});
    EXPECT_TRUE(keys == Bindings());
}

TEST(KeyBindings, KeysAreShownByTheirLabels) {
    const Bindings keys;
    const KeyLabels french{keys, [](const std::string& place) -> std::string {
                               return place == "W" ? "Z" : place == "/" ? "!" : place;
                           }};
    EXPECT_EQ(french[Action::forward], "Z");
    EXPECT_EQ(french[Action::command], "/");
    EXPECT_EQ(french[Action::zoom_in], "+");
}

}  // namespace unmoor::test

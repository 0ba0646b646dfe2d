#pragma once

#include "ui/pictures.hpp"
#include "ui/recipe_list.hpp"
#include "ui/slot_input.hpp"

namespace unmoor {

/// Shows the form that the server has open, a mod's or the game's own. Clicks and answers go to the server, which moves
/// the items and has the last word on the values.
class FormScreen {
public:
    /// The form's panel. Its elements point into this, and into the client's form. `hotbar_key` is the slot whose key
    /// has gone down, if any.
    layout::Element build(Gui& gui, Client& client, Layout& state, Pictures& pictures, std::optional<u8> hotbar_key);
    /// The stack to draw on the pointer.
    const ItemStack& carried() const { return slots_.shown().inventory.cursor; }

private:
    RecipeList recipes_;
    SlotInput slots_;
    /// By id, the texts that the fields edit.
    std::map<std::string, std::string> typed_;
};

float letters_of(TextSize size);

}  // namespace unmoor

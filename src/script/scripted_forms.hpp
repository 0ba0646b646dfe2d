#pragma once

#include "script/api.hpp"

// The forms of scripts while they are open: what players enter, and the callbacks that hear of it.
namespace unmoor::lua {

/// Gives blocks their forms, and listens for what players do with any script's.
void install_scripted_forms(SceneState& scene, Registry& registry);

/// Opens a form, bound to the block at `site` unless that is null. One with the name of the open form, and the same
/// block, replaces it in place.
void show_scripted_form(SceneState& scene, size_t stage, Actor& player, const FormDefinition& definition,
                        const Site* site);
/// Applies the table of changes at that index of the stack. False if no script's form is open.
bool change_scripted_form(SceneState& scene, World& world, Actor& player, lua_State* state, int index);
/// Closes any screen. Answers that its callbacks have not yet heard are dropped.
void close_scripted_form(World& world, Actor& player);
/// Null unless a script's form is open.
const FormDefinition* scripted_form_of(const Actor& player);

/// Throws unless the block has the slots that the form shows. `site` is null for no block.
void check_form_slots(const Form& form, const Site* site);
/// The value of an input or a bar, as Lua has it.
int give_widget_value(Call& call, const Widget& widget);

}  // namespace unmoor::lua

#pragma once

#include "model/form.hpp"
#include "script/interpreter.hpp"

// Forms as scripts describe them. `data/lua/screens.lua` documents the fields.
namespace unmoor::lua {

struct SceneState;

/// The functions of a form. They are let go when the last form or event that needs them is.
struct FormCallbacks {
    /// References that nothing needs any more. A tick frees them, since a world may outlive the interpreter.
    using Discarded = std::shared_ptr<std::vector<int>>;

    explicit FormCallbacks(Discarded list) : discarded(std::move(list)) {}
    ~FormCallbacks();
    FormCallbacks(const FormCallbacks&) = delete;
    FormCallbacks& operator=(const FormCallbacks&) = delete;

    Callback update;
    Callback on_close;
    /// By the id of the widget.
    std::map<std::string, Callback> on_press;
    std::map<std::string, Callback> on_change;
    Discarded discarded;
};

struct FormDefinition {
    std::shared_ptr<const Form> form;
    /// Empty if it has none.
    std::string name;
    u64 update_ticks = 0;
    /// The ids of the inputs whose `value` was given.
    std::set<std::string> given_values;
    std::shared_ptr<const FormCallbacks> callbacks;
};

/// What a scene or the mods of a world keep of forms.
struct FormDefinitions {
    /// By the name of the block.
    std::map<std::string, FormDefinition, std::less<>> of_blocks;
    FormCallbacks::Discarded discarded = std::make_shared<std::vector<int>>();
};

/// Reads the table at that index of the stack. The form passes `check_form`; its names are not checked.
FormDefinition read_form(SceneState& scene, lua_State* state, int index);
/// Applies a table of changes by id, and returns the ids of the inputs whose `value` it gave. The form is not checked.
std::set<std::string> read_form_changes(SceneState& scene, lua_State* state, int index, Form& form);
/// Throws if a block's form names something that the content lacks.
void check_block_forms(const FormDefinitions& forms, const Content& content);

/// Text, or a number as Lua writes it.
std::string caption_of(const Value& value);
/// "#rrggbb", as `Widget::colour`.
u32 screen_colour_of(const Value& value);
TextSize text_size_of(const Value& value);

}  // namespace unmoor::lua

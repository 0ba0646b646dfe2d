#pragma once

#include "script/happening.hpp"
#include "script/stage.hpp"

// What callbacks and hooks are handed. `data/lua/mods.lua` documents the fields.
namespace unmoor::lua {

/// `index` is the stage's own.
void give_event(Call& call, Stage& stage, size_t index, const Happening& happening);
void give_event(Call& call, Stage& stage, size_t index, const GroupEvent& event);

int give_player(Call& call, Stage& stage, size_t index, const std::string& name);

/// The facts of one state of a block.
void give_block(Call& call, const BlockState& block);

/// The properties of a state, by name.
int give_properties(Call& call, const BlockState& block);

/// Which of its block's states it is.
inline int state_number(const BlockState& block) {
    return static_cast<int>(block.geometry - block.type->shape->states.data());
}

}  // namespace unmoor::lua

#pragma once

#include "script/api.hpp"

namespace unmoor::lua {

/// Sets a hook of a group kind to a Lua function. False if no hook of that name takes one.
bool set_function_hook(SceneState& scene, GroupKind& kind, std::string_view key, const Value& function);

CellKind cell_kind_of(const Value& value);

/// With the fields that a table gives.
Thud changed_thud(Thud thud, const Value& changes);

}  // namespace unmoor::lua

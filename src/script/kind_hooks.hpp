#pragma once

#include "script/api.hpp"

namespace unmoor::lua {

/// Sets the hook of that name to a Lua value or function. It throws if there is no such hook, or the value does not
/// suit it.
void set_hook(SceneState& scene, GroupKind& kind, std::string_view key, const Value& value);

CellKind cell_kind_of(const Value& value);

/// With the fields that a table gives.
Thud changed_thud(Thud thud, const Value& changes);

}  // namespace unmoor::lua

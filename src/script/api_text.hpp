#pragma once

#include "script/binding.hpp"

namespace unmoor::lua {

/// `unmoor.translate` and its like.
std::span<const Function> text_functions();

}  // namespace unmoor::lua

#pragma once

#include "content/content.hpp"
#include "content/json.hpp"

// Implements `like` for a definition whose parent has already been read, so that the parent's JSON is gone.
namespace unmoor {

/// Each gives `child` what `parent` has for every key that `written` lacks. A null counts as written.
void inherit(FluidType& child, FluidId id, const FluidType& parent, const Json::Object& written);
void inherit(FluidEffect& child, FluidEffectId id, const FluidEffect& parent, const Json::Object& written);

}  // namespace unmoor

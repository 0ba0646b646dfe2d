#pragma once

#include "content/content.hpp"
#include "content/json.hpp"

// What `like` does for a definition whose parent has been read already, so that its JSON is gone.
namespace unmoor {

/// Each gives `child` what `parent` has for every key that `written` lacks. A null counts as written.
void inherit(FluidType& child, FluidId id, const FluidType& parent, const Json::Object& written);
void inherit(FluidEffect& child, FluidEffectId id, const FluidEffect& parent, const Json::Object& written);

}  // namespace unmoor

#pragma once

#include "content/content.hpp"
#include "content/json.hpp"

// Changing fluids and their effects while a world runs. A call that fails changes nothing, and none is saved.
namespace unmoor {

/// Adds or replaces the `fluids` and `fluid_effects` of a document in the form of a content file. It may use only
/// textures that the content has. A fluid keeps its light and opacity, since terrain is already lit by them.
Result<> define_fluids(const Content& content, const Json& document);
/// Removes a fluid that `define_fluids` added. What is left of it in the world dries up at its next update.
Result<> remove_fluid(const Content& content, std::string_view name);
/// Removes an effect. The fluids that had it are left with none.
Result<> remove_fluid_effect(const Content& content, std::string_view name);

}  // namespace unmoor

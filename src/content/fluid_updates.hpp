#pragma once

#include "content/content.hpp"
#include "content/json.hpp"

// Changing fluids and their effects while a world runs. A call that fails changes nothing, and none is saved.
namespace unmoor {

/// Adds or replaces the `fluids` and `fluid_effects` of a document in the form of a content file. Its textures must
/// be some that the content has, and a fluid keeps its light and opacity, by which terrain is lit already.
Result<> define_fluids(const Content& content, const Json& document);
/// Only one that `define_fluids` added. What is left of it in the world dries up when it is next stirred.
Result<> remove_fluid(const Content& content, std::string_view name);
/// The fluids that have it are left with none.
Result<> remove_fluid_effect(const Content& content, std::string_view name);

}  // namespace unmoor

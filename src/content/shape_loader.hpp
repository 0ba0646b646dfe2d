#pragma once

#include "content/json.hpp"
#include "content/shape.hpp"

namespace unmoor {

/// Builds a shape, with the geometry of all its states, from its definition.
Result<Shape> load_shape(const std::string& name, const Json& definition);

/// The list under "behaviours", or `fallback` if there is none.
std::vector<Behaviour> read_behaviours(Members& members, const std::vector<Behaviour>& fallback);

}  // namespace unmoor

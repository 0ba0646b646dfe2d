#pragma once

#include "content/json.hpp"
#include "content/shape.hpp"

namespace unmoor {

/// Builds a shape, with the geometry of all its states, from its definition.
Result<Shape> load_shape(const std::string& name, const Json& definition);

}  // namespace unmoor

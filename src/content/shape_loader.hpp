#pragma once

#include "content/json.hpp"
#include "content/shape.hpp"

namespace unmoor {

/// Builds a shape, with the geometry of all its states, from its definition.
Result<Shape> load_shape(const std::string& name, const Json& definition);

/// The list under "behaviours".
std::vector<Behaviour> read_behaviours(Members& members, std::string_view key = "behaviours");

/// For each state of a shape, whether it meets the condition under `key`.
std::vector<bool> read_states(Members& members, std::string_view key, const Shape& shape);

}  // namespace unmoor

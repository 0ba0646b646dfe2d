#pragma once

#include "content/content.hpp"
#include "content/json.hpp"

namespace unmoor {

/// Builds a shape, with the geometry of all its states, from its definition.
Result<Shape> load_shape(const std::string& name, const Json& definition, const Content& content);

/// The list under `key`, of behaviours that `content` declares.
std::vector<Behaviour> read_behaviours(Members& members, const Content& content, std::string_view key = "behaviours");

/// For each state of a shape, whether it meets the condition under `key`.
std::vector<bool> read_states(Members& members, std::string_view key, const Shape& shape);

}  // namespace unmoor

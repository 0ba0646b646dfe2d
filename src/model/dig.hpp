#pragma once

#include <optional>

#include "content/content.hpp"

namespace unmoor {

/// The ticks that a bare hand takes to break a block, or none if it cannot be broken.
std::optional<int> dig_ticks(const BlockType& block);

/// The ticks between two blocks while a button stays down.
constexpr int repeat_ticks = 5;

}  // namespace unmoor

#pragma once

#include <optional>

#include "content/content.hpp"

namespace unmoor {

/// The ticks that it takes to break a block with an item in the hand, or none if it cannot be broken.
std::optional<int> dig_ticks(const BlockType& block, const ItemType& held = {});
/// Whether the block drops anything when it is broken with `held`.
bool can_harvest(const BlockType& block, const ItemType& held);

/// The ticks between two blocks while a button stays down.
constexpr int repeat_ticks = 5;

}  // namespace unmoor

#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Blocks of the world have just gone. By the rule `falling_builds`, what they alone held becomes groups, and a tree
/// topples.
void drop_what_is_cut_off(World& world, std::span<const Cell> holes, RemovalCause cause);

}  // namespace unmoor

#pragma once

#include <array>
#include <string_view>

#include "base/types.hpp"

namespace unmoor {

/// In a peaceful world no hunter appears, and nobody goes hungry.
enum class Difficulty : u8 { peaceful, easy, normal, hard };
constexpr std::array<std::string_view, 4> difficulty_names{"peaceful", "easy", "normal", "hard"};

/// By `Difficulty`: what a creature's blow or shot costs a player, as a share of its points.
constexpr std::array creature_damage_shares{0.0, 0.5, 1.0, 1.5};

}  // namespace unmoor

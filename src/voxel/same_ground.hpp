#pragma once

#include <algorithm>

#include "content/content.hpp"

namespace unmoor {

/// Whether a block that has taken the place of another is still the same piece of ground: it is the same block in any
/// state, or one of the two turns into the other, as grass does when it dies, spreads or is tilled.
inline bool is_same_ground(const BlockState& was, const BlockState& is) {
    const auto turns_into = [](const BlockState& from, const BlockState& to) {
        return std::ranges::any_of(std::array{Change::hoe, Change::shovel, Change::age, Change::revert},
                                   [&](Change change) { return from.type->becomes[raw(change)] == to.block; });
    };
    // In `becomes`, air stands for no change.
    return was.block == is.block ||
           (was.block != BlockId::air && is.block != BlockId::air && (turns_into(was, is) || turns_into(is, was)));
}

}  // namespace unmoor

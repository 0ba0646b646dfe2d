#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "content/item.hpp"

#include "base/tagged.hpp"

namespace unmoor {

/// What one block keeps besides its state. It goes when the block is replaced by one of another type, and moves
/// with it between the world and a group.
struct BlockData {
    std::vector<ItemStack> slots;
    std::string text;
    /// Each behaviour gives these its own meaning.
    std::vector<i32> timers;
    /// When its scheduled tick comes; 0 for none.
    u64 due = 0;
    /// From blasts and blows. At 1 it breaks.
    float wear = 0.0F;
    /// On a group, how many times stronger than usual the bonds are that it rests by.
    float brace = 1.0F;
    /// What systems keep on the block, in order of name.
    std::vector<SavedComponent> components;

    bool operator==(const BlockData&) const = default;
    UNMOOR_FIELDS(slots, text, timers, due, wear, brace, components)
};

/// A fire in one open spot.
struct Flame {
    static constexpr int max_age = 15;

    u8 age = 0;
    /// The tick of its next turn; 0 if it has yet to be given one.
    u64 due = 0;

    UNMOOR_FIELDS(age, due)
};

/// The data of a section or a brick, by `index_in`. No entry is the default one.
using BlockDataMap = std::map<u16, BlockData>;

inline const BlockData* find_data(const BlockDataMap& all, int index) {
    const auto found = all.find(static_cast<u16>(index));
    return found == all.end() ? nullptr : &found->second;
}

inline void store_data(BlockDataMap& all, int index, BlockData data) {
    if (data == BlockData()) {
        all.erase(static_cast<u16>(index));
    } else {
        all[static_cast<u16>(index)] = std::move(data);
    }
}

}  // namespace unmoor

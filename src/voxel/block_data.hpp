#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "base/shared.hpp"
#include "base/tagged.hpp"
#include "content/item.hpp"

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

/// The data of a section or a brick, by `index_in`. No entry is the default one. Copies share their entries until one
/// is written to, so changing a block of a section that is being saved does not copy the data of all its others.
class BlockDataMap {
public:
    using Entries = std::map<u16, BlockData>;

    const Entries& entries() const {
        static const Entries none;
        return entries_ ? *entries_ : none;
    }
    Entries::const_iterator begin() const { return entries().begin(); }
    Entries::const_iterator end() const { return entries().end(); }
    bool empty() const { return !entries_ || entries_->empty(); }
    size_t size() const { return entries().size(); }
    bool operator==(const BlockDataMap& other) const { return entries() == other.entries(); }

    Entries& edit() {
        if (!entries_) entries_ = std::make_shared<Entries>();
        return unshared(entries_);
    }
    void erase(u16 index) {
        if (entries_ && entries_->contains(index)) edit().erase(index);
    }
    template <class Test>
    void erase_if(const Test& test) {
        if (!empty()) std::erase_if(edit(), test);
    }

private:
    std::shared_ptr<Entries> entries_;
};

inline const BlockData* find_data(const BlockDataMap& all, int index) {
    if (all.empty()) return nullptr;
    const auto found = all.entries().find(static_cast<u16>(index));
    return found == all.end() ? nullptr : &found->second;
}

inline void store_data(BlockDataMap& all, int index, BlockData data) {
    if (data == BlockData()) {
        all.erase(static_cast<u16>(index));
    } else {
        all.edit()[static_cast<u16>(index)] = std::move(data);
    }
}

}  // namespace unmoor

#pragma once

#include "world/site.hpp"

// The events by which machines hear of items.
namespace unmoor {

/// The items in a block's slots have changed. A listener must not change blocks or their data.
struct BlockItemsChanged {
    const Site& block;
};

/// A dropped item has had its turn to move, as one that lies still does now and then too. A listener may take from its
/// stack, and it ends if none is left.
struct DroppedItemOffered {
    Actor& item;
    /// The volumes near it.
    std::span<const NamedVolume> volumes;
};

}  // namespace unmoor

#pragma once

#include "world/site.hpp"

namespace unmoor {

/// Wears a block down. True if it is worn through, and the caller is to break it.
inline bool add_wear(Site site, double amount) {
    if (site.state() == StateId::air || site.type().digging.hardness < 0.0F) return false;
    BlockData data = site.data();
    data.wear += static_cast<float>(amount);
    if (data.wear >= 1.0F) return true;
    site.store(std::move(data));
    return false;
}

}  // namespace unmoor

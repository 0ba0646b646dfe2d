#pragma once

#include "terrain/nature.hpp"

namespace unmoor {

/// The `terrain` generator. Fails unless there are strata, and a biome for each zone.
Result<std::unique_ptr<const Generator>> make_landscape(const std::shared_ptr<const Nature>& nature, u64 seed);

}  // namespace unmoor

#pragma once

#include "terrain/relief.hpp"

namespace unmoor {

/// The generators `terrain` and `islands`. Fails unless there are strata, and a biome for each zone.
Result<std::unique_ptr<const Generator>> make_landscape(const std::shared_ptr<const Nature>& nature, u64 seed,
                                                        Landmass landmass);

/// True only where the sea is surely over 8 deep. It is false for much deep sea too, and costs a twentieth of
/// `surface`.
bool is_far_offshore(const Generator& generator, Cell line);

/// Whether it is the generator `islands`.
bool has_one_ocean(const Generator& generator);

}  // namespace unmoor

#pragma once

#include <functional>

#include "mesh/pockets.hpp"

namespace unmoor {

/// A section that may be seen, and the pockets of it into which the eye can look.
struct Sighting {
    SectionPos pos;
    Pockets::Set pockets = 0;
};

/// The sections that a straight line from the eye may reach, through the openings between their pockets. Each opening
/// narrows the part of the screen in which what lies beyond can show. `pockets_at` gives null for a section that is too
/// far. The matrix is for positions measured from the eye. In a wall, the eye sees into every pocket.
std::vector<Sighting> find_in_sight(const std::function<const Pockets*(SectionPos)>& pockets_at, WorldPos eye,
                                    bool in_wall, const glm::mat4& view_projection);

}  // namespace unmoor

#pragma once

#include <functional>

#include "mesh/pockets.hpp"

namespace unmoor {

/// A section that may be seen, and the pockets of it into which the eye can look.
struct VisibleSection {
    SectionPos pos;
    Pockets::Set pockets = 0;
};

/// Returns the sections that a straight line from the eye may reach through the openings between their pockets. Each
/// opening narrows the part of the screen in which what lies beyond can show. `pockets_at` must return null for a
/// section that is too far. `view_projection` takes positions relative to the eye. With `in_wall`, every pocket is
/// visible.
std::vector<VisibleSection> find_visible_sections(const std::function<const Pockets*(SectionPos)>& pockets_at,
                                                  WorldPos eye, bool in_wall, const glm::mat4& view_projection);

}  // namespace unmoor

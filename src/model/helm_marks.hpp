#pragma once

#include <optional>
#include "base/pose.hpp"
#include "base/tagged.hpp"

namespace unmoor {

/// A component of a player at the controls: the centres that their client draws on the craft, in its grid.
struct HelmMarks {
    static constexpr std::string_view component_name = "helm_marks";
    static constexpr bool is_shown = true;

    /// `VolumeId::world` while there is nothing to draw.
    VolumeId volume{};
    GridPos mass;
    std::optional<GridPos> lift;
    std::optional<GridPos> thrust;
    /// The direction of the thrust.
    Vec3 ahead{0.0};

    UNMOOR_TAGGED(1, volume, 2, mass, 3, lift, 4, thrust, 5, ahead)
};

/// The colours of the three marks, as red, green, blue and opacity.
constexpr glm::vec4 mass_mark_colour{1.0F, 0.85F, 0.2F, 0.95F};
constexpr glm::vec4 lift_mark_colour{0.3F, 0.75F, 1.0F, 0.95F};
constexpr glm::vec4 thrust_mark_colour{1.0F, 0.35F, 0.3F, 0.95F};

}  // namespace unmoor

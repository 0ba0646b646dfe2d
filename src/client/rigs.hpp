#pragma once

#include "client/replica.hpp"
#include "content/canvas.hpp"
#include "model/sail_view.hpp"

namespace unmoor {

// The form of a group's sails, as they are drawn and heard. The forces on them are in `systems/vehicles`.

/// Sail blocks that touch and lie in one plane. Its own coordinates are in cells: `across` counts strips of cloth, and
/// `down` runs along them, away from the spar that the sheet is furled to.
struct CanvasSheet {
    /// Blocks of one kind in a row along `down`, from `first` up to but not including `end`.
    struct Strip {
        int across = 0;
        int first = 0;
        int end = 0;
        TextureId texture{};
    };

    /// In the grid. `normal` is the cross product of `across` and `down`.
    GridPos origin;
    Vec3 across{0.0};
    Vec3 down{0.0};
    Vec3 normal{0.0};
    int width = 0;
    int depth = 0;
    std::vector<Strip> strips;
    /// For each line between two strips, and at both edges: where the cloth begins and ends along `down`.
    std::vector<glm::vec2> spans;
    /// Whether blocks hold the edge that is furthest down, and the two edges across.
    bool is_foot_held = false;
    std::array<bool, 2> is_side_held{};

    GridPos middle() const { return origin + across * (width / 2.0) + down * (depth / 2.0); }
};

std::vector<CanvasSheet> find_canvas_sheets(const Grid& grid);
/// Roughly where a grid's sails are; none if it has none. It looks only at palettes.
std::optional<GridPos> middle_of_canvas(const Grid& grid);

/// How the wind takes a group's sails.
struct SailFill {
    /// From 0 when they flap to 1 when they are full.
    double share = 0.0;
    /// The way that they are pressed, in the grid.
    Vec3 toward{0.0};
};
/// `flow` is the apparent wind in the grid, in m/s.
SailFill sail_fill(const SailView& view, Vec3 flow);

/// In m/s over the latest tick, in the world's axes.
Vec3 velocity_of(const GroupCopy& group);

/// How a sheet stands at one moment.
struct CanvasPose {
    /// From 0 when it is furled to 1.
    float spread = 1.0F;
    /// From -1 to 1: how far it is blown out along its normal.
    float belly = 0.0F;
    /// From 0 to 1: how hard it shakes.
    float flutter = 0.0F;
    /// Radians, which count up as the ripples run along.
    float phase = 0.0F;
};
/// Where a point of the cloth is, in metres from the sheet's origin along `across`, `down` and `normal`.
glm::vec3 canvas_point(const CanvasSheet& sheet, const CanvasPose& pose, glm::vec2 at);

}  // namespace unmoor

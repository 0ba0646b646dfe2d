#pragma once

#include "systems/pistons/stroke.hpp"

// What a piston's stroke does to the groups and actors in its way.
namespace unmoor {

/// Another volume that has a block where a stroke would put one.
struct StrokeObstacle {
    VolumeId volume{};
    Cell cell;
    /// The middle of the face of the stroke's block that meets it.
    WorldPos point;
};

std::vector<StrokeObstacle> obstacles_of(const Stroke& stroke);
/// One tick of pushing those that the piston's player may use, and of the piston's own group being pushed back.
void shove_obstacles(const Stroke& stroke, std::span<const StrokeObstacle> obstacles);
/// Moves the actors that the strokes are about to run into or to carry. The strokes are as for `write_strokes`.
void shove_actors(std::span<const Stroke* const> strokes);

}  // namespace unmoor

#pragma once

#include "render/renderer.hpp"

namespace unmoor {

/// Draws a made-up landscape off screen, with the game's shaders and about as many quads as a wooded view of that
/// distance (m) has, and returns the seconds that its quickest frame took. It stops as soon as it is clear whether a
/// frame fits in `budget` seconds. It leaves the window's framebuffer bound.
Result<double> time_probe_frame(glm::ivec2 size, int view_distance, const Quality& quality, double budget);

}  // namespace unmoor

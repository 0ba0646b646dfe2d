#pragma once

#include "physics/space.hpp"

namespace unmoor::physics {

/// A point of a line of rails, and the way that the line runs there, with a length of 1.
struct RailPoint {
    Vec3 at{0.0};
    Vec3 along{0.0, 0.0, -1.0};
};

/// Holds one point of a body on a line of rails. Speeds and forces along the line are positive the way that it runs.
struct RailGuide {
    /// The body that bears the rails, or none for the ground.
    std::optional<BodyId> carrier;
    /// In the carrier's grid: at least two points, as far as the body can get in a tick. It goes straight on from each
    /// end.
    std::vector<RailPoint> line;
    /// In the body's grid: the point, and the level direction that follows the line.
    GridPos point;
    Vec3 ahead{0.0, 0.0, -1.0};
    /// It keeps the body level from side to side, and pointing along the line.
    bool holds_roll = false;
    bool holds_heading = false;

    /// N: the most with which it holds the point sideways, on top of twice its load, and down. It bears any load.
    double side_force = 0.0;
    double down_force = 0.0;
    /// As shares of its load: the most that its motor or its brake can exert, and its rolling resistance.
    double grip = 0.0;
    double rolling = 0.0;
    /// The motor pushes toward this speed (m/s) with up to this force (N), and only the way of the force's sign.
    double motor_speed = 0.0;
    double motor_force = 0.0;
    /// The brake keeps the speed between these two, which have 0 between them.
    double least_speed = -max_speed;
    double most_speed = max_speed;
};

}  // namespace unmoor::physics

#pragma once

#include "client/client.hpp"

namespace unmoor {

/// A camera that flies while the player stays put. It goes along with the player, as on a ship under way.
///
/// Unless the player may use noclip, it keeps within `leash` and in sight of the player's eyes.
class FreeCamera {
public:
    /// Metres.
    static constexpr double leash = 32.0;

    /// It begins at the player's eyes. The client must outlive it.
    explicit FreeCamera(const Client& client) : client_(client), look_(client.walker().look) {}

    /// Radians, to the left and up.
    void turn(double yaw, double pitch);
    /// Call it in every frame, since a wall may also come between.
    void fly(const WalkInput& input, double seconds);
    Viewpoint viewpoint(double alpha) const { return {client_.viewpoint(alpha).eye + offset_, look_}; }

private:
    /// How far (m), up to `most`, the player can see that way.
    double sight_along(Vec3 direction, double most) const;

    const Client& client_;
    /// From the player's eyes.
    Vec3 offset_{0.0};
    Look look_;
};

}  // namespace unmoor

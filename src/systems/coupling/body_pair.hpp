#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Two volumes that act on each other at one point, with equal and opposite impulses. The world and driven groups do
/// not give way. All motions are those of the first against the second, in the world's axes.
class BodyPair {
public:
    BodyPair(World& world, VolumeId first, VolumeId second, WorldPos point);

    /// The calls below need this to be true.
    bool can_move() const { return sides_[0].inverse_mass + sides_[1].inverse_mass > 0.0; }

    Vec3 velocity() const;
    Vec3 spin() const { return sides_[0].velocity.spin - sides_[1].velocity.spin; }
    /// The N·s that change the velocity by so much, and the N·m·s that change the spin.
    Vec3 impulse_for(Vec3 change) const;
    Vec3 twist_for(Vec3 change) const;
    /// The N·s along a direction that change the speed along it by 1 m/s.
    double mass_along(Vec3 direction) const { return 1.0 / glm::dot(direction, response() * direction); }

    void push(Vec3 impulse);
    void twist(Vec3 impulse);
    /// Gives the groups their new velocities, and wakes them.
    void apply();

private:
    struct Side {
        VolumeId volume{};
        double inverse_mass = 0.0;
        Mat3 inverse_inertia{0.0};
        /// From the centre of mass to the point.
        Vec3 arm{0.0};
        Velocity velocity;
    };

    /// Turns an impulse into a change of velocity.
    Mat3 response() const;

    World& world_;
    std::array<Side, 2> sides_;
};

}  // namespace unmoor

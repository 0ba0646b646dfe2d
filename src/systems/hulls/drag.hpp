#pragma once

#include "systems/hulls/immersion.hpp"

namespace unmoor {

/// What resists a body's six velocities, as a symmetric matrix in blocks of three. A velocity v and a spin w meet the
/// force `linear * v + coupling * w`, and the torque `transpose(coupling) * v + angular * w`.
struct Resistance {
    Mat3 linear{0.0};
    Mat3 coupling{0.0};
    Mat3 angular{0.0};

    /// Points that resist any motion.
    void add(const Moments& points);
    /// Points that resist only motion along a direction.
    void add_along(Vec3 direction, const Moments& points);
    /// What a medium that moves so does to the body at rest.
    physics::Load load_in(const Velocity& flow) const;
};

/// How fluid drags a group in this tick, about its centre of mass and in the world's axes.
struct Drag {
    /// N per m/s. Drag that grows with the square of the speed is taken at the speed that the group has now.
    Resistance resistance;
    /// What the fluid's own motion would do to the group at rest.
    physics::Load at_rest;
    /// m/s: that motion, on the whole.
    Vec3 current{0.0};
};

/// The rigid motion that is nearest to that of the fluid at a group's wet blocks, about its centre of mass.
Velocity flow_around(const Group& group, const Immersion& wet);

/// By the mass of its wet blocks, or by its wetted shape if its kind says so.
Drag drag_on(const Group& group, const Immersion& wet);

}  // namespace unmoor

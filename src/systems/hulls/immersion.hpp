#pragma once

#include "systems/hulls/skin.hpp"
#include "systems/hulls/splash_ring.hpp"
#include "systems/hulls/swell.hpp"
#include "world/moments.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Above this many blocks, a brick that is wholly wet is taken as one sum, and one that is dry is passed over.
constexpr i64 summed_blocks = 512;

/// How a group lies in fluid. The moments are taken in its grid.
struct Immersion {
    /// kg: what its blocks and its air displace, and the part of that which is not made up for by fluid aboard.
    Moments displaced;
    Moments buoyant;
    /// kg: the fluid aboard.
    Moments carried;
    /// kg for each metre that it goes down.
    Moments waterplane;
    /// The same for the surfaces of its pools: those that are awash, and the spread of each of the others about its
    /// middle.
    Moments awash;
    Mat3 free_surface{0.0};
    /// N per m/s, by the mass of its blocks.
    Moments drag;
    /// For a kind that drags by its shape: the wet part of its skin, and what wets it.
    Skin skin;
    FluidId fluid{};
    /// What the fluid's motion would do to the group at rest, in N and N·m, in the world's axes.
    Vec3 force{0.0};
    Vec3 torque{0.0};
    /// At the ends of the part that goes in fast.
    std::vector<Splash> splashes;

    bool any() const { return displaced.total > 0.0 || drag.total > 0.0 || carried.total > 0.0; }
};

Immersion immerse(World& world, Group& group, const Swell& swell);

}  // namespace unmoor

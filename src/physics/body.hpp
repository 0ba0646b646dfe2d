#pragma once

#include "physics/shapes.hpp"
#include "physics/space.hpp"

namespace unmoor::physics {

class Region;

/// The ground is built near bodies only, in cubes of this size.
using Tiles = Cubes<4>;
using TilePos = GridPoint<Tiles>;
using TileBox = GridBox<Tiles>;

/// All that is known of a body. Jolt's copy can be destroyed and made again from this at any time.
struct Body {
    BodyId id{};
    /// Its velocity, load, mass and sleep are kept current.
    BodyDef def;
    Pose pose;
    GridShape parts;
    JPH::RefConst<JPH::Shape> shape;
    bool driven = false;
    bool may_sleep = false;

    /// Null while it waits for ground.
    Region* region = nullptr;
    JPH::BodyID handle;
    /// The tiles that it may touch. Bodies that share a tile are in the same region.
    TileBox tiles;

    WorldPos center() const { return pose.to_world(def.mass.center); }
    WorldBounds bounds() const { return pose.to_world(bounds_of(def.grid->bounds())); }
};

}  // namespace unmoor::physics

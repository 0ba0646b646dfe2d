#pragma once

#include <vector>

#include "base/fields.hpp"

namespace unmoor {

/// Saved by number.
enum class CellKind : u8 {
    /// It collides and weighs, and holds its neighbours.
    solid,
    /// It only weighs, as a felled tree's leaves do.
    soft,
    /// It does neither: torches, vines, flowers.
    loose,
};

/// What a group's kind makes of one block state.
struct CellTraits {
    /// kg/m³.
    float density = 0.0F;
    /// Of its own volume, the share that counts as displaced.
    float buoyancy = 1.0F;
    /// Of the usual drag in a fluid.
    float drag = 1.0F;
    CellKind kind = CellKind::loose;
};

/// What a client needs to know of a group's kind.
struct GroupTraits {
    bool solid_to_entities = true;
    bool soft_stops_entities = false;
    bool cull_soft_faces = false;
    bool casts_shade = true;
    /// As a multiple of the usual.
    float smoke = 1.0F;

    UNMOOR_FIELDS(solid_to_entities, soft_stops_entities, cull_soft_faces, casts_shade, smoke)
};

/// A kind's hooks, worked out for every block state.
struct GridRules {
    GroupTraits traits;
    /// By state. Empty for the blocks' own figures.
    std::vector<CellTraits> cells;
};

}  // namespace unmoor

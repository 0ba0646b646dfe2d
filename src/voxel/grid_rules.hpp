#pragma once

#include <vector>

#include "base/fields.hpp"

namespace unmoor {

/// The physical role of a block in a group. The values are saved as numbers.
enum class CellKind : u8 {
    /// It collides and weighs, and holds its neighbours.
    solid,
    /// It only weighs, as a felled tree's leaves do.
    soft,
    /// It does neither: torches, vines, flowers.
    loose,
};

/// The physical properties that a group's kind gives to one block state.
struct CellTraits {
    /// kg/m³.
    float density = 0.0F;
    /// The fraction of the block's volume that displaces fluid.
    float buoyancy = 1.0F;
    /// A multiple of the usual drag in a fluid.
    float drag = 1.0F;
    CellKind kind = CellKind::loose;
};

/// What a client needs to know of a group's kind.
struct GroupTraits {
    bool solid_to_entities = true;
    bool soft_stops_entities = false;
    bool cull_soft_faces = false;
    bool casts_shade = true;
    /// A multiple of the usual amount of smoke from the group's flames.
    float smoke = 1.0F;

    UNMOOR_FIELDS(solid_to_entities, soft_stops_entities, cull_soft_faces, casts_shade, smoke)
};

/// A kind's per-block hooks, evaluated for every block state.
struct GridRules {
    GroupTraits traits;
    /// Indexed by state. If it is empty, the blocks' own properties apply.
    std::vector<CellTraits> cells;
};

}  // namespace unmoor

#pragma once

#include "voxel/volume.hpp"

namespace unmoor {

// Light that shines from the lamps of one volume (the emitter) into another (the receiver). A cell gets the lesser of
// two lights: the light that the emitter has at that place, and the light that would reach the cell among the
// receiver's own blocks from a lamp standing there. Each is exact in its own grid, so at any tilt a wall of either
// volume keeps the light out and an opening lets it through.
//
// Only the client computes this. It is baked into a tile's mesh, so it costs a frame nothing, and the rules of the
// game, such as where hostile creatures spawn, do not see it.

/// The furthest that a lamp shines, in steps from cell to cell.
constexpr int lamp_reach = Light::max_level - 1;

struct Lamp {
    Cell cell;
    Light emission;

    bool operator==(const Lamp&) const = default;
};

/// A volume whose lamps shine into the receiver.
struct Emitter {
    /// A snapshot that covers at least `emitter_box`.
    std::shared_ptr<const Volume> volume;
    /// The pose of the emitter's grid within the receiver's.
    Pose pose;
    /// The emitter's lamps, at cells of the receiver's grid.
    std::vector<Lamp> lamps;
};

/// Returns the lamps that are not walled in. The outermost layer of `cells` is skipped.
std::vector<Lamp> find_lamps(const Content& content, const CellBlock& cells);

/// Returns the cells of the emitter's grid whose light can affect `box` of the receiver's grid.
CellBox emitter_box(const Emitter& emitter, const CellBox& box);

/// Adds the emitters' light to `cells`. `receiver` must cover all cells within `lamp_reach` of them.
void add_foreign_light(const Volume& receiver, std::span<const Emitter> emitters, CellBlock& cells);

}  // namespace unmoor

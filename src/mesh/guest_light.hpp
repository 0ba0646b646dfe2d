#pragma once

#include "voxel/volume.hpp"

namespace unmoor {

// Lamps that shine from one volume into another. A cell gets the lesser of two lights: that which the lamp's own volume
// has at that place, and that which would reach it among its own volume's blocks from a lamp that stood there. Each is
// exact in its own grid, so at any tilt a wall of either keeps the light out and an opening lets it through.

/// The furthest that a lamp lights, in steps.
constexpr int lamp_reach = Light::max_level - 1;

struct Lamp {
    Cell cell;
    Light emission;

    bool operator==(const Lamp&) const = default;
};

/// Another volume whose lamps are near.
struct Guest {
    /// It holds at least `guest_box`.
    std::shared_ptr<const Volume> volume;
    /// Where its grid lies in the host's.
    Pose pose;
    /// In the host's grid.
    std::vector<Lamp> lamps;
};

/// Those that are not walled in, of all but the outermost layer of `cells`.
std::vector<Lamp> find_lamps(const Content& content, const CellBlock& cells);

/// The cells of a guest's grid whose light bears on a box of the host's.
CellBox guest_box(const Guest& guest, const CellBox& box);

/// Brightens cells of a host, which holds all within `lamp_reach` of them.
void add_guest_light(const Volume& host, std::span<const Guest> guests, CellBlock& cells);

}  // namespace unmoor

#pragma once

#include "world/world.hpp"

// Exports. A capture is quick, and what it holds may be written out on any thread.
namespace unmoor {

struct Capture {
    struct Body {
        GroupRecord record;
        Grid grid;
    };

    /// Null for a machine.
    std::shared_ptr<const Volume> terrain;
    CellBox box;
    /// The largest first.
    std::vector<Body> bodies;
    std::vector<JointRecord> joints;
};

/// A box of the world, with the groups whose centres lie in it.
Result<Capture> capture_box(World& world, const CellBox& box);
/// A group, and all that is joined to it other than through the world.
Result<Capture> capture_machine(World& world, VolumeId group);

/// The bytes of a `.schem` file.
Result<Bytes> export_capture(const Capture& capture, const Content& content);

}  // namespace unmoor

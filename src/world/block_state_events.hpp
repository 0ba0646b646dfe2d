#pragma once

#include <vector>

#include "base/cell.hpp"

// The events of systems that keep an index of blocks, and change their states in bulk.
namespace unmoor {

/// Blocks have taken other states of the same body, as dust that lights up does. Only clients need to hear.
struct StatesSwapped {
    VolumeId volume{};
    SectionPos section;
    /// By `index_in<Sections>`, on a group too.
    std::vector<u16> cells;
};

/// A build has been laid over a box of the world, whose `CellsChanged` has gone out.
struct BuildPasted {
    CellBox box;
};

/// The world is about to be saved, hashed or exported, or terrain to leave memory. A system that defers writing to its
/// components writes now.
struct FlushRequest {};

/// The world's light is about to be read exactly. A system that defers telling of its lamps tells now.
struct ExactLightRequest {};

}  // namespace unmoor

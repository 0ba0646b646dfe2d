#pragma once

#include <variant>

#include "base/cell.hpp"

namespace unmoor {

/// Blocks or fluid changed somewhere in a box of a volume.
struct CellsChanged {
    VolumeId volume{};
    CellBox box;
};

/// The world's light changed somewhere in a box, which lies within one section.
struct LightChanged {
    CellBox box;
};

struct GroupAdded {
    VolumeId group{};
};

struct GroupRemoved {
    VolumeId group{};
};

/// What the simulation tells the outside. Events are plain data, in the order that they happened.
using Event = std::variant<CellsChanged, LightChanged, GroupAdded, GroupRemoved>;

}  // namespace unmoor
